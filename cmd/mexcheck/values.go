package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/fast"
	"github.com/mexcheck/mexcheck/engine/fast/outcome"
	"github.com/mexcheck/mexcheck/internal/progress"
	"github.com/mexcheck/mexcheck/internal/view"
)

type valuesCommand struct {
	Game string `arg:"" predictor:"game" help:"A game, such as 0.77, kayles or 'subtraction(2,5,7)'."`
	Last int64  `arg:"" name:"n" help:"The last heap."`
	sequenceFlags
	From      int64         `placeholder:"N" help:"The first heap to print (default: 0). Far heaps come from a proved regularity, if there is one."`
	Engine    proof.Engine  `enum:"auto,reference,fast" default:"auto" help:"What computes the values: ${enum}."`
	MaxMemory byteSize      `range:"positive" default:"${maxMemory}" help:"Memory for the values that must be kept."`
	Timeout   time.Duration `range:"positive" placeholder:"TIME" help:"Time for the whole run (default: no limit, but work of more than a week is refused)."`
}

const (
	// farHeap is where solving the game may be quicker than computing every heap before the first printed.
	farHeap = 1 << 16

	// solvingTime bounds that attempt, where --timeout does not.
	solvingTime = time.Minute

	// hopeless is the work that is refused, where --timeout does not allow it.
	hopeless = 7 * 24 * time.Hour
)

func (c *valuesCommand) Run(env *environment) error {
	code, err := engine.ParseCode(c.Game)
	switch {
	case err != nil:
		return exitError{exitUsage, err}
	case c.From < 0 || c.From > c.Last:
		return usageError("there is no heap from %d to %d", c.From, c.Last)
	}
	s, err := c.sequenceOf(code)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(env.ctx, cmp.Or(c.Timeout, math.MaxInt64))
	defer cancel()
	if err := c.refuse(float64(c.Last-c.From) * 1e-9); err != nil { // a nanosecond a line
		return err
	}
	if c.Engine == proof.AutoEngine && c.From > farHeap {
		table, err := c.solve(ctx, env, s)
		if err == nil {
			return c.printFar(ctx, env, table)
		}
		if _, isUnsolved := errors.AsType[proof.LimitError](err); !isUnsolved {
			return err
		}
	}
	if err := c.refuse(leastSeconds(s, c.Last)); err != nil {
		return err
	}
	return c.list(ctx, env, s)
}

// leastSeconds is a lower bound on the time to compute the heaps up to last.
func leastSeconds(s engine.Sequence, last int64) (seconds float64) {
	switch {
	case s.IsSelfContained():
		seconds, _ = outcome.Estimate(s.Game, last)
	case !s.IsMisere(): // which a quotient gives at once, or else a solver with limits of its own
		seconds, _ = fast.Estimate(s.Game, s.WithPass(), last)
	}
	return seconds
}

// refuse stops work that plainly cannot finish.
func (c *valuesCommand) refuse(seconds float64) error {
	if allowed := cmp.Or(c.Timeout, hopeless); seconds > allowed.Seconds() {
		return exitError{exitUndecided, fmt.Errorf("the heaps up to %d would take at least %s (probably many times that); ask for fewer, or raise --timeout. "+
			"With --from, the far heaps of a game that can be solved come at once", c.Last, proof.RoughTime(seconds))}
	}
	return nil
}

// solve spends only a part of what the engine would, since it may find nothing.
func (c *valuesCommand) solve(ctx context.Context, env *environment, s engine.Sequence) (*proof.Table, error) {
	display := progress.Start(env.Stderr)
	defer display.Close()
	options := proof.Options{MaxHeaps: min(c.From/4, proof.DefaultMaxHeaps), MaxMemory: int64(c.MaxMemory), Timeout: solvingTime, Progress: display.Heaps}
	if c.Timeout > 0 {
		options.Timeout = max(1, c.Timeout/2)
	}
	return proof.NewVerifier(options).Tabulate(ctx, s, c.Last)
}

func (c *valuesCommand) printFar(ctx context.Context, env *environment, table *proof.Table) error {
	if table.Proved != nil {
		noteProof(env, table.Proved)
	}
	out := bufio.NewWriter(env.Stdout)
	for n := c.From; ; n++ {
		if _, err := fmt.Fprintf(out, "%d %d\n", n, table.Value(n)); err != nil {
			return err
		}
		if n == c.Last || ctx.Err() != nil {
			return errors.Join(out.Flush(), ctx.Err())
		}
	}
}

func noteProof(env *environment, proved certificate.Claim) {
	claim := view.ClaimOf(proved)
	if claim.Sequence != nil && claim.Sequence.IsOutcomes() {
		env.Note("far %s come from their %s, which was proved: %s", claim.Title(), claim.Noun, claim.Numbers)
	} else {
		env.Note("far values of %s come from its %s, which was proved: %s", claim.Title(), claim.Noun, claim.Numbers)
	}
}

// list leaves the time to ctx, by which the verifier also gives up work that turns out hopeless.
func (c *valuesCommand) list(ctx context.Context, env *environment, s engine.Sequence) error {
	var display *progress.Display
	if !progress.IsTerminal(env.Stdout) {
		display = progress.Start(env.Stderr)
		defer display.Close()
	}
	out := &bFile{w: env.Stdout}
	verifier := proof.NewVerifier(proof.Options{Engine: c.Engine, MaxMemory: int64(c.MaxMemory), Timeout: math.MaxInt64, Progress: display.Heaps})
	return verifier.List(ctx, s, c.Last, func(v proof.Stretch) error { return out.print(max(c.From, v.First), v.Last, v.At) })
}
