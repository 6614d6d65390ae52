package main

import (
	"context"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine/genus"
	"github.com/mexcheck/mexcheck/internal/progress"
	"github.com/mexcheck/mexcheck/internal/sums"
	"github.com/mexcheck/mexcheck/internal/view"
)

type sumCommand struct {
	Position []string `arg:"" help:"Heaps as GAME:HEAP, with + between them. The games may differ."`
	Misere   bool     `help:"Who cannot move wins. Large heaps must be of one game, whose quotient is then found."`
	JSON     bool     `help:"Print JSON."`
	workFlags
}

func (*sumCommand) Help() string {
	return `In normal play, who cannot move loses. A heap may be of any size up to 2^63 - 1 if its game can be solved.

    mexcheck sum '0.77:1000000000000 + nim:5'
    mexcheck sum '0.77:1000000000000 + 0.77:25' --misere

Exit status: 0 whoever wins; 2 for wrong usage; 3 if a large heap's game cannot be solved.`
}

func (c *sumCommand) Run(env *environment) error {
	position, err := genus.ParsePosition(strings.Join(c.Position, " "))
	if err == nil {
		err = sums.CheckSizes(position)
	}
	if err != nil {
		return exitError{exitUsage, err}
	}
	options := c.options()
	if c.Misere {
		return c.runMisere(env, options, position)
	}
	display := progress.Start(env.Stderr)
	options.Progress = display.Heaps
	sum, err := sums.PlayNormal(env.ctx, proof.NewVerifier(options), position)
	display.Close()
	if err != nil {
		return err
	}
	for _, claim := range sum.Proved {
		noteProof(env, claim)
	}
	return printAs(env, c.JSON, withSetsAsTyped(position, c.Position, sum.WriteText), sum)
}

func (c *sumCommand) runMisere(env *environment, options proof.Options, position genus.Position) error {
	ctx, cancel := context.WithTimeout(env.ctx, options.Timeout)
	defer cancel()
	sum, err := sums.PlayMisere(ctx, options, position)
	if err != nil {
		return err
	}
	if sum.Proved != nil {
		proved := view.ClaimOf(sum.Proved)
		env.Note("this comes from what was proved of %s: %s", proved.Title(), proved.Numbers)
	}
	return printAs(env, c.JSON, withSetsAsTyped(position, c.Position, sum.WriteText), sum)
}
