package main

import (
	"io"
	"strings"

	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/genus"
	"github.com/mexcheck/mexcheck/internal/run/census"
)

type genusTableCommand struct {
	Game string `arg:"" help:"A game, such as 0.77, nim or 'subtraction(2,5)'."`
	Last int64  `arg:"" name:"n" help:"The last heap."`
	genusFlags
}

func (*genusTableCommand) Help() string {
	return `With --json each heap from 0 to N is a line, and each line is a certificate for verify.

    mexcheck genus table 0.77 20`
}

func (c *genusTableCommand) Run(env *environment) error {
	game, err := engine.ParseCode(strings.TrimSpace(c.Game))
	if err != nil {
		return exitError{exitUsage, err}
	}
	if c.Last < 0 {
		return usageError("there is no heap %d", c.Last)
	}
	rows, err := census.Table(env.ctx, genus.NewSolver(c.MaxPositions), game, uint64(c.Last))
	if err != nil {
		return genusFailure(err)
	}
	return printGenus(env, c.JSON, func(w io.Writer) { writeGenusTable(w, game, rows) }, rows...)
}
