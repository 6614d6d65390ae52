package main

import (
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/progress"
)

type verifyCommand struct {
	Inputs []string `arg:"" optional:"" name:"input" help:"Files (JSON, tables, OEIS b-files), folders of them, or - for standard input."`

	inputFlags
	judgingFlags

	AllowUnclaimed bool `group:"Gating" help:"Rows that claim nothing do not fail the run."`
	RequireLeast   bool `group:"Gating" help:"Reject a true claim that is not in its least form."`
}

func (*verifyCommand) Help() string {
	return `Type one claim as flags, or name files that hold claims.

    mexcheck verify --game kayles -e 70 -p 12
    mexcheck verify b002187.txt --game 0.137
    mexcheck verify table.csv --with-pass --report report.json

Exit status: 0 if every claim is proved; 1 if any is refuted or rejected; 2 for wrong usage, an invalid record or no claim; 3 if any is undecided or unclaimed, or a table has a column that is not a field, a usual label or ignored.`
}

func (c *verifyCommand) Run(env *environment) error {
	r := job.Request{Task: job.Task{AllowUnclaimed: c.AllowUnclaimed, RequireLeast: c.RequireLeast}}
	args := c.Inputs
	if len(args) == 0 && c.claim() == nil {
		if progress.IsTerminal(env.Stdin) {
			return usageError("there is nothing to verify; name a file, or give a claim such as --game 0.77 -e 70 -p 12")
		}
		args = []string{"-"}
	}
	if err := c.resolve(env, &r, args); err != nil {
		return err
	}
	return c.run(env, r, nil)
}
