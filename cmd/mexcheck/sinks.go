package main

import (
	"io"
	"os"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/internal/run/outfile"
	"github.com/mexcheck/mexcheck/internal/show/account"
	"github.com/mexcheck/mexcheck/internal/show/render"
)

// sinks take each result to everywhere that it was asked for.
type sinks struct {
	asJSON  bool
	printer render.Printer
	encoder *jsontext.Encoder

	files     []outfile.File
	documents []draftedDocument

	report *report.Report // nil if none was asked for
	signer signer
}

type draftedDocument struct {
	document
	draft *outfile.Draft
}

// openOutputs finds whatever is wrong with the outputs, and changes none of them.
func (f judgingFlags) openOutputs(env *environment, t task, asked report.Options) (*sinks, error) {
	s := &sinks{asJSON: f.JSON, signer: f.signer(anyReport, anyBundle)}
	s.files = s.signer.files()
	for _, o := range slices.Concat(t.outputs, f.documents(env, asked.MaxHeaps)) {
		if o.path != nil {
			file := outfile.File{Path: *o.path, Kind: o.kind}
			draft := file.Draft()
			s.files, s.documents = append(s.files, file), append(s.documents, draftedDocument{o.start(draft), draft})
		}
	}
	signs := len(s.signer.files()) > 0
	if f.Key != nil && !signs {
		return nil, usageError("--key signs a report, so it needs --report FILE")
	}
	command := outfile.Command{Reading: t.reading, Sources: []outfile.Source{{Name: f.keyPath()}}}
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
	for _, input := range t.inputs {
		if input.Info == nil {
			continue
		}
		if input.Info.Mode().IsRegular() && stdout != nil && os.SameFile(input.Info, stdout) {
			return nil, usageError("%s is both an input and the output; send the output somewhere else", input.Name)
		}
		command.Sources = append(command.Sources, outfile.Source{Name: input.Name, Info: input.Info})
	}
	err := env.checkOutputs(command, s.files...)
	if err != nil || !signs {
		return s, err
	}
	s.report = &report.Report{Version: version(), Options: asked}
	if s.report.Build, err = build(); err != nil {
		return nil, err
	}
	if f.Shard.Count > 0 {
		s.report.Shard = &report.Shard{Index: f.Shard.Index, Count: f.Shard.Count, Segments: f.Waypoints != nil}
	}
	s.signer.key, err = f.signingKey(env)
	return s, err
}

// checkOutputs gives wrong outputs the status of wrong usage.
func (env *environment) checkOutputs(command outfile.Command, files ...outfile.File) error {
	command.Stdout = statStream(env.stdout)
	if err := command.Check(files...); err != nil {
		return exitError{exitUsage, err}
	}
	return nil
}

// statStream describes a standard stream, or is nil.
func statStream(stream any) os.FileInfo {
	if file, ok := stream.(*os.File); ok {
		if info, err := file.Stat(); err == nil {
			return info
		}
	}
	return nil
}

func (s *sinks) discardEarlier() error { return outfile.Discard(s.files...) }

func (s *sinks) abandon() {
	for _, d := range s.documents {
		d.draft.Abandon()
	}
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
func (s *sinks) finish(env *environment, run account.Run) error {
	if !s.asJSON {
		if err := s.printer.Finish(run.Summary, run.Verdict); err != nil {
			return err
		}
	} else if run.Summary.Total() > 1 {
		io.WriteString(env.stderr, render.Totals(run.Summary, run.Verdict))
	}
	for _, d := range s.documents {
		err := d.Finish(env.ctx, run)
		if err == nil {
			err = d.draft.Commit()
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
