package main

import (
	"time"

	"github.com/mexcheck/mexcheck/certificate/coq"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/output"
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
	RequireLeast   bool `help:"Reject a true claim that is not in its least form, and have each theorem say that its form is the least."`
	WholeLibrary   bool `help:"Write all of the library, for proofs of your own, and not only what the theorems need."`

	inputFlags
	workFlags
	MaxCoqTime   time.Duration `group:"Work and limits" range:"positive" default:"10m" help:"Refuse a claim for which Coq would need longer, by estimate."`
	MaxCoqMemory byteSize      `group:"Work and limits" range:"positive" default:"4GiB" help:"Refuse a claim for which Coq would need more memory, by estimate."`
}

func (*exportCoqCommand) Help() string {
	return `Covers every kind of claim, if it is small enough for Coq.

    mexcheck export coq --game 0.77 -e 70 -p 12 -o proof
    cd proof && coq_makefile -f _CoqProject -o CoqMakefile && make -f CoqMakefile

With Rocq 9, say rocq makefile for coq_makefile.

Exit status: 0 if every record became a theorem; otherwise 1 if any is refuted or rejected; 2 for wrong usage, an invalid record or no claim; 3 if any is too large, undecided or unclaimed. The other records are written all the same.`
}

func (c *exportCoqCommand) Run(env *environment) error {
	switch {
	case c.Output == "" || c.Output == "-":
		return usageError("-o must name a folder")
	case len(c.Inputs) == 0 && c.claim() == nil:
		return usageError("there is nothing to export; name a file, - for standard input, or a claim such as --game 0.77 -e 70 -p 12")
	}
	r := job.Request{Limits: c.options(), Task: job.Task{AllowUnclaimed: c.AllowUnclaimed, Refutations: c.Refutations, RequireLeast: c.RequireLeast}}
	r.Limits.RequireLeast = c.RequireLeast
	r.Judge = coq.Judge{Verifier: proof.NewVerifier(r.Limits), Refutations: c.Refutations, MaxTime: c.MaxCoqTime, MaxMemory: int64(c.MaxCoqMemory)}.Verify
	if err := c.resolve(env, &r, c.Inputs); err != nil {
		return err
	}
	files := env.Files(c.Force)
	if err := output.SpareInputs(files, &r); err != nil {
		return err
	}
	folder, err := env.Export(files, c.Output, coq.Project{WholeLibrary: c.WholeLibrary})
	if err != nil {
		return err
	}
	summary, err := job.Run(env.ctx, r, folder)
	if err != nil {
		return err
	}
	env.Conclude(summary, true)
	return exitWith(summary.ExitStatus())
}
