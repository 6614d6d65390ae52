package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"time"

	"github.com/mexcheck/mexcheck/certificate/coq"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/format"
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/outfile"
	"github.com/mexcheck/mexcheck/internal/view"
)

type exportCommand struct {
	Coq exportCoqCommand `cmd:"" help:"Write certificates as theorems that Coq checks."`
}

type exportCoqCommand struct {
	Inputs []string `arg:"" optional:"" name:"input" help:"Files (.json, .jsonl, .csv, .tsv), folders of them, or - for standard input."`
	Output string   `short:"o" required:"" placeholder:"DIR" help:"The folder to write. An earlier export in it is replaced; other files are kept."`
	forceFlag

	AllowUnclaimed bool `help:"Rows that claim nothing do not fail the run."`
	Refutations    bool `help:"Write a false claim as a theorem that it is false. It then does not fail the run."`

	inputFlags
	workFlags
	MaxCoqTime   time.Duration `group:"Work and limits" default:"10m" help:"Refuse a claim for which Coq would need longer, by estimate."`
	MaxCoqMemory byteSize      `group:"Work and limits" default:"4GiB" help:"Refuse a claim for which Coq would need more memory, by estimate."`
}

func (*exportCoqCommand) Help() string {
	return `Covers claims about the nim-values of any game, with or without a pass; misère quotients; and the genus of a small position. Exit status: 0 if every record became a theorem; otherwise 1 if any is refuted or rejected; 2 for wrong usage, an invalid record or no claim; 3 if any is too large, undecided or unclaimed. The other records are written all the same.

    mexcheck export coq --game 0.77 --no-with-pass -e 70 -p 12 -o proof
    cd proof && coq_makefile -f _CoqProject -o CoqMakefile && make -f CoqMakefile

With Rocq 9, say rocq makefile for coq_makefile.`
}

func (c *exportCoqCommand) Run(env *environment) error {
	run, judge, err := c.plan(env)
	if err != nil {
		return err
	}
	if err := outfile.CheckFolder(c.Output); err != nil {
		return exitError{exitUsage, err}
	}
	var inputs []fs.FileInfo
	for _, input := range run.Inputs {
		if input.Info != nil {
			inputs = append(inputs, input.Info)
		}
	}
	project, err := coq.NewProject(c.Output, c.Force, inputs...)
	if err != nil {
		return exitError{exitUsage, err}
	}
	defer env.noteAside(outfile.File{Path: filepath.Join(c.Output, coq.ClaimsFile)})
	run.Verify = judge.Verify
	run.Stranded = func(result proof.Result) error {
		_, err := io.WriteString(env.stdout, format.Brief(result))
		return err
	}

	var summary job.Summary // where Proved counts the theorems
	coverage, err := run.Do(env.ctx, func(result proof.Result) error {
		theorem := project.Add(result)
		if theorem != "" {
			summary.Proved++
		} else {
			summary.Add(result)
		}
		_, err := io.WriteString(env.stdout, describeExport(theorem, result))
		return err
	})
	if err != nil {
		return err
	}
	status := coverage.ExitStatus(summary.Tally, c.AllowUnclaimed)
	explainRun(env, run.Shard, summary, coverage, status)
	if err := project.Write(); errors.Is(err, coq.ErrInTheWay) {
		return exitError{exitUsage, err}
	} else if err != nil {
		return err
	}
	if _, err := io.WriteString(env.stdout, c.conclusion(summary.Tally, project.Time())); err != nil {
		return err
	}
	adviseOnColumns(env, coverage.Inputs, true)
	return exitWith(status)
}

func (c *exportCoqCommand) plan(env *environment) (run job.Run, judge coq.Judge, err error) {
	switch {
	case c.Output == "" || c.Output == "-":
		return run, judge, usageError("-o must name a folder")
	case c.MaxCoqTime <= 0:
		return run, judge, usageError("--max-coq-time must be more than 0")
	case c.MaxCoqMemory <= 0:
		return run, judge, usageError("--max-coq-memory must be more than 0")
	case len(c.Inputs) == 0 && c.claim() == nil:
		return run, judge, usageError("there is nothing to export; name a file, - for standard input, or a claim such as --game 0.77 --no-with-pass -e 70 -p 12")
	}
	options, err := c.options()
	if err != nil {
		return run, judge, err
	}
	run.Jobs = options.Workers
	judge = coq.Judge{Verifier: proof.NewVerifier(options), Refutations: c.Refutations, MaxTime: c.MaxCoqTime, MaxMemory: int64(c.MaxCoqMemory)}
	run.Inputs, run.Read, err = c.resolve(env, c.Inputs)
	return run, judge, err
}

// describeExport gives a record's theorem, or the reason why it has none.
func describeExport(theorem string, r proof.Result) string {
	heading, by := theorem, "; by "+r.Method.Title()
	if r.Status == proof.Undecided {
		heading, by = "REFUSED", ""
	} else if theorem == "" {
		return format.Brief(r)
	} else if r.Status == proof.Refuted {
		by = "; FALSE"
	}
	claim := r.Certificate.Claim
	text := view.Plain(fmt.Sprintf("%-9s  %s: %s%s  (%s)", heading, claim.Subject(), view.Numbers(claim), by, view.Labels(r))) + "\n"
	if r.Message != "" {
		text += fmt.Sprintf("%-9s  %s.\n", "", view.Plain(r.Message))
	}
	return text
}

func (c *exportCoqCommand) conclusion(tally proof.Tally, estimate time.Duration) string {
	if tally.Proved == 0 {
		return "Nothing was exported.\n"
	}
	text := view.Plain(fmt.Sprintf("Wrote %s to %s.", view.Plural(tally.Proved, "theorem"), filepath.Join(c.Output, coq.ClaimsFile)))
	if refused := tally.Total() - tally.Proved; refused > 0 {
		text += fmt.Sprintf(" NOT written: %s of the %s, for the reasons above.", view.Count(refused), view.Plural(tally.Total(), "record"))
	}
	text += "\nCoq has checked nothing yet. In that folder, run:\n\n    coq_makefile -f _CoqProject -o CoqMakefile && make -f CoqMakefile\n" +
		"\nWith Rocq 9, say rocq makefile for coq_makefile.\n"
	if estimate >= time.Minute {
		text += fmt.Sprintf("\nThat will take about %s on one core; make -j uses more.\n", view.Plural(int64(estimate.Round(time.Minute).Minutes()), "minute"))
	}
	return text
}
