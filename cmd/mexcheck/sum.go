package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine/genus"
	"github.com/mexcheck/mexcheck/internal/nimsum"
	"github.com/mexcheck/mexcheck/internal/progress"
)

type sumCommand struct {
	Position []string `arg:"" help:"Heaps as GAME:HEAP, with + between them. The games may differ."`
	Misere   bool     `help:"Who cannot move wins. Large heaps must be of one game, whose quotient is then found."`
	JSON     bool     `help:"Print JSON."`
	workFlags
}

func (*sumCommand) Help() string {
	return `In normal play, who cannot move loses. A heap may be of any size up to 2^63 - 1 if its game can be solved; if it cannot, the exit status is 3.

    mexcheck sum '0.77:1000000000000 + nim:5'
    mexcheck sum '0.77:1000000000000 + 0.77:25' --misere`
}

func (c *sumCommand) Run(env *environment) error {
	position, err := genus.ParsePosition(strings.Join(c.Position, " "))
	if err == nil {
		err = nimsum.CheckSizes(position)
	}
	if err != nil {
		return exitError{exitUsage, err}
	}
	options, err := c.options()
	if err != nil {
		return err
	}
	if c.Misere {
		return c.runMisere(env, options, position)
	}
	display := progress.Start(env.stderr)
	options.Progress = display.Heaps
	sum, err := nimsum.Analyse(env.ctx, proof.NewVerifier(options), position)
	display.Close()
	if err != nil {
		return undecidedAtLimit(err)
	}
	for _, claim := range sum.Proved {
		noteProof(env, claim)
	}
	return printGenus(env, c.JSON, func(w io.Writer) { writeSum(w, sum) }, sum)
}

func writeSum(w io.Writer, sum nimsum.Sum) {
	fmt.Fprintf(w, "%v has the value %v.\n", positionName(sum.Position), sum.Value)
	if len(sum.Heaps) > 1 {
		for _, heap := range sum.Heaps {
			fmt.Fprintf(w, "  %v\thas the value %v\n", heapName(heap.Heap), heap.Value)
		}
	}
	if move := sum.Move; move != nil {
		fmt.Fprintf(w, "The first player wins.\n  %s.\n", describeMove(move.From, move.Takes, move.Leaves, move.To))
	} else {
		fmt.Fprintln(w, "The second player wins.")
	}
}

func describeMove(from genus.Heap, takes uint64, leaves []uint64, to genus.Position) string {
	action := fmt.Sprintf("Take %d from %v", takes, heapName(from))
	if len(leaves) > 1 {
		sizes := strings.ReplaceAll(strings.Trim(fmt.Sprint(leaves), "[]"), " ", " + ")
		if action += " and split the rest into " + sizes; takes == 0 {
			action = fmt.Sprintf("Split %v into %s", heapName(from), sizes)
		}
	}
	if len(to.Heaps()) == 0 {
		return action + ", leaving nothing"
	}
	return fmt.Sprintf("%s, leaving %s", action, positionName(to))
}
