package main

import (
	"io"
	"strings"

	"github.com/mexcheck/mexcheck/engine/genus"
	"github.com/mexcheck/mexcheck/internal/census"
)

type genusSumCommand struct {
	Position []string `arg:"" help:"Heaps as GAME:HEAP, with + between them. The games may differ."`
	genusFlags
}

func (*genusSumCommand) Help() string {
	return `The genus comes from the moves of the whole sum, not from the genera of its heaps.

    mexcheck genus sum 0.77:5 + 0.137:9 + nim:2
    mexcheck genus sum 'subtraction(2,5):10 + kayles:7'`
}

func (c *genusSumCommand) Run(env *environment) error {
	position, err := genus.ParsePosition(strings.Join(c.Position, " "))
	if err != nil {
		return exitError{exitUsage, err}
	}
	sum, err := census.Analyse(env.ctx, genus.NewSolver(c.MaxPositions), position)
	if err != nil {
		return genusFailure(err)
	}
	return printGenus(env, c.JSON, func(w io.Writer) { writeGenusSum(w, sum) }, sum)
}
