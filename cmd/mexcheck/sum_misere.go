package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine/genus"
	"github.com/mexcheck/mexcheck/internal/census"
	"github.com/mexcheck/mexcheck/internal/nimsum"
	"github.com/mexcheck/mexcheck/internal/view"
)

func (c *sumCommand) runMisere(env *environment, options proof.Options, position genus.Position) error {
	ctx, cancel := context.WithTimeout(env.ctx, options.Timeout)
	defer cancel()
	sum, err := nimsum.AnalyseMisere(ctx, options, position)
	if errors.Is(err, context.DeadlineExceeded) {
		err = proof.LimitError("the time allowed ran out; raise --timeout")
	}
	if err != nil {
		return undecidedAtLimit(err)
	}
	if sum.Proved != nil {
		env.note("this comes from what was proved of %s", view.ClaimOf(sum.Proved))
	}
	return printGenus(env, c.JSON, func(w io.Writer) { writeMisereSum(w, sum) }, sum)
}

func writeMisereSum(w io.Writer, sum nimsum.MisereSum) {
	fmt.Fprintf(w, "In misère play of %v, the %s player wins", positionName(sum.Position), sum.Winner)
	switch move := sum.Move; {
	case move != nil:
		fmt.Fprintf(w, ".\n  %s.\n", describeMove(move.From, move.Takes, move.Leaves, move.To))
	case sum.Winner == census.First:
		fmt.Fprintln(w, ", by having no move.")
	default:
		fmt.Fprintln(w, ".")
	}
}
