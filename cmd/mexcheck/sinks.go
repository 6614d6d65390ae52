package main

import (
	"io"
	"os"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/internal/format"
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/outfile"
	"github.com/mexcheck/mexcheck/internal/view"
)

// sinks take each result to everywhere that it was asked for.
type sinks struct {
	asJSON  bool
	printer format.Printer
	encoder *jsontext.Encoder

	documents []draftedDocument
	solutions *solutions // the one among them that outlives an interrupt, or nil

	report *report.Report // nil if none was asked for
	signer signer
}

type draftedDocument struct {
	output
	document
	draft *outfile.Draft
}

// withoutOutputs leaves out the files found in a folder that the same command wrote there, and will replace.
func withoutOutputs(env *environment, inputs []job.Input, named []string, files []outfile.File) []job.Input {
	for _, file := range files {
		info, err := os.Stat(file.Path)
		isIt := func(input job.Input) bool { return input.Info != nil && os.SameFile(input.Info, info) }
		isNamed := func(path string) bool {
			argument, err := os.Stat(path)
			return err == nil && os.SameFile(argument, info)
		}
		if err != nil || !slices.ContainsFunc(inputs, isIt) || slices.ContainsFunc(named, isNamed) {
			continue
		}
		if lost, err := file.Loss(); lost == "" && err == nil {
			env.note("skipped %s, which is this command's output", file.Path)
			inputs = slices.DeleteFunc(slices.Clone(inputs), isIt)
		}
	}
	return inputs
}

// openOutputs finds whatever is wrong with the outputs before it changes any. It takes them out of the run's inputs.
func (f judgingFlags) openOutputs(env *environment, run *job.Run, t task, asked report.Options) (*sinks, error) {
	s := &sinks{asJSON: f.JSON, signer: f.signer(true)}
	for _, o := range t.outputs {
		if o.path != nil {
			s.documents = append(s.documents, draftedDocument{output: o, draft: outfile.File{Path: *o.path, Kind: o.kind}.Draft()})
		}
	}
	files, signs := filesOf(s.drafts()), len(s.signer.drafts) > 0
	run.Inputs = withoutOutputs(env, run.Inputs, t.named, files)
	if f.Key != nil && !signs {
		return nil, usageError("--key signs a report, so it needs --report FILE")
	}
	command := outfile.Command{Force: f.Force, Sources: []outfile.Source{{Name: f.keyPath()}}}
	if f.Resume != nil {
		command.Folder = *f.Resume
	}
	if f.Baseline != nil {
		command.Sources = append(command.Sources, outfile.Source{Name: *f.Baseline})
	}
	if f.Waypoints != nil {
		command.Sources = append(command.Sources, outfile.Source{Name: *f.Waypoints})
	}
	if stdin := statStream(env.stdin); stdin != nil {
		command.Sources = append(command.Sources, outfile.Source{Name: "standard input", Info: stdin})
	}
	stdout := statStream(env.stdout)
	for _, input := range run.Inputs {
		if input.Info == nil {
			continue
		}
		if input.Info.Mode().IsRegular() && stdout != nil && os.SameFile(input.Info, stdout) {
			return nil, usageError("%s is both an input and the output; send the output somewhere else", input.Name)
		}
		command.Sources = append(command.Sources, outfile.Source{Name: input.Name, Info: input.Info})
	}
	err := env.claimOutputs(command, files...)
	if err != nil {
		return nil, err
	}
	for i := range s.documents {
		d := &s.documents[i]
		d.document = d.start(d.draft)
		if saved, ok := d.document.(*solutions); ok {
			s.solutions = saved
		}
	}
	if !signs {
		return s, nil
	}
	s.report = &report.Report{Version: version(), Options: asked}
	if f.Shard.Count > 0 {
		s.report.Shard = &report.Shard{Index: f.Shard.Index, Count: f.Shard.Count, Segments: f.Waypoints != nil}
	}
	if s.report.Build, err = build(); err == nil {
		s.signer.key, err = f.signingKey(env)
	}
	if err != nil {
		s.close(env)
	}
	return s, err
}

func (s *sinks) drafts() []*outfile.Draft {
	drafts := slices.Clone(s.signer.drafts)
	for _, d := range s.documents {
		drafts = append(drafts, d.draft)
	}
	return drafts
}

// close ends the run's outputs, however the run ended.
func (s *sinks) close(env *environment) {
	if s.solutions != nil {
		s.solutions.salvage()
	}
	env.abandon(s.drafts()...)
}

func (s *sinks) printTo(stdout io.Writer) {
	s.printer.Out, s.encoder = stdout, jsontext.NewEncoder(stdout, jsontext.AllowInvalidUTF8(true))
}

func (s *sinks) print(result proof.Result) error {
	if s.asJSON {
		return json.MarshalEncode(s.encoder, result)
	}
	return s.printer.Print(result)
}

// addStranded takes a result that was waiting behind an unfinished one at an interrupt.
func (s *sinks) addStranded(result proof.Result) error {
	if s.solutions != nil {
		if err := s.solutions.Add(result); err != nil {
			return err
		}
	}
	return s.print(result)
}

func (s *sinks) add(result proof.Result) error {
	for _, d := range s.documents {
		if err := d.Add(result); err != nil {
			return err
		}
	}
	if s.report != nil {
		if err := s.report.Add(result); err != nil {
			return err
		}
	}
	return s.print(result)
}

// finish writes the report last, so that no other failure can leave a passing one.
func (s *sinks) finish(env *environment, run view.Run) error {
	if !s.asJSON {
		if err := s.printer.Finish(run.Summary, run.Verdict); err != nil {
			return err
		}
	} else if run.Summary.Total() > 1 {
		io.WriteString(env.stderr, format.Totals(run.Summary, run.Verdict))
	}
	for _, draft := range s.drafts() {
		draft.IsEmpty = run.Coverage.Claims == 0 && run.Summary.Total() == run.Summary.Invalid // which always fails the run
	}
	for _, d := range s.documents {
		err := d.Finish(env.ctx, run)
		if err == nil {
			err = outfile.Commit(d.draft)
		}
		if err != nil {
			return err
		}
	}
	if s.report == nil {
		return env.ctx.Err()
	}
	if s.report.Inputs = run.Coverage.Inputs; s.report.Shard != nil {
		s.report.Shard.Records, s.report.Shard.Claims = run.Coverage.Records, run.Coverage.Claims
	}
	return s.signer.write(env, s.report)
}
