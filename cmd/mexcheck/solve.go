package main

import (
	"time"

	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/job"
)

type solveCommand struct {
	Games []string `arg:"" name:"game" predictor:"game" help:"Games or patterns, such as kayles, 0.516, 'subtraction(2,5,7)' or '0.[0-7][0-7]'."`

	sequenceFlags
	bracketsFlag
	For    string        `placeholder:"LOOPS" help:"Solve a family, such as 'c=8..' or 'a=2..9, k=1..'. The sets may then be formulas in those parameters."`
	Where  string        `placeholder:"EXPR" help:"With --for: only the members for which this is true."`
	Heaps  int64         `range:"misere" placeholder:"N" help:"With --misere, find only the partial quotient, of the heaps up to N."`
	Budget time.Duration `group:"Work and limits" range:"positive" placeholder:"TIME" help:"One limit of time for the whole run, shared among its games."`
	Output *string       `group:"Output" short:"o" placeholder:"FILE" help:"Save the certificates that were proved, as JSON Lines. Those that an earlier solve saved there are kept."`
	judgingFlags
}

func (*solveCommand) Help() string {
	return `It prints the values, and proves how they go on for ever.

    mexcheck solve kayles
    mexcheck solve kayles --misere
    mexcheck solve 'subtraction(2,5,7,c)' --for 'c=8..'
    mexcheck solve 'S(1,4,10)' --outcomes
    mexcheck solve 'subtraction(2,12,14)' --with-pass --pass-rule one-time
    mexcheck solve '0.[0-7][0-7]' --max-heaps 100000 --latex table.tex

Exit status: 0 if every game is solved; 2 for wrong usage or an invalid game; 3 if any is undecided.

It searches deeper until a limit, and an unsettled game uses all that it is allowed. So give a pattern a --budget, or a lower --max-heaps, which gives the same results on every machine. The easy games are settled first, and Ctrl-C gives those, and how far the rest got.`
}

func (c *solveCommand) Run(env *environment) error {
	reading, err := c.reading()
	switch {
	case err != nil:
		return err
	case c.Where != "" && c.For == "":
		return usageError("--where chooses among the members of a family, so it needs --for")
	case c.Heaps > 0 && c.Outcomes:
		return usageError("--heaps asks for a partial misère quotient, so it cannot be used with --outcomes; --max-heaps limits any search")
	case c.Heaps > 0 && !c.Misere:
		return usageError("--heaps asks for a partial misère quotient, so it needs --misere; --max-heaps limits any search")
	}
	if err := refuseSplitSet(c.Games, c.For != ""); err != nil {
		return err
	}
	if reading.Brackets = c.Brackets; c.For == "" { // a family's game is never a pattern
		c.notePatterns(env, c.Games)
	}
	task := job.Task{Command: job.Solve, Misere: c.Misere && !c.Outcomes, Heaps: c.Heaps}
	if task.Misere {
		reading.Measure = engine.NimValues // a quotient is of no one sequence
	}
	games := job.Games(job.Families(c.Games, c.For, c.Where))
	return c.run(env, job.Request{Inputs: []job.Input{games}, Reading: reading, Task: task, Budget: c.Budget}, c.Output)
}
