package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/fast"
	"github.com/mexcheck/mexcheck/internal/search"
	"github.com/mexcheck/mexcheck/internal/show/progress"
	"github.com/mexcheck/mexcheck/internal/show/render"
)

type sweepCommand struct {
	Patterns   []string `arg:"" name:"pattern" help:"Games, such as 0.77, '0.??' or '0.[0-F][0-F]'."`
	Heaps      int64    `required:"" placeholder:"N" help:"Compute the heaps up to this one."`
	MaxPeriod  int64    `required:"" placeholder:"P" help:"Try the periods up to this one."`
	WithPass   bool     `xor:"pass" help:"Search the sequence of the heap that carries the pass."`
	NoWithPass bool     `xor:"pass" help:"Search the sequence of a plain heap (the default)."`
	Jobs       *int     `short:"j" placeholder:"N" help:"Cores to use (default: all)."`
}

func (*sweepCommand) Help() string {
	return `A sweep only proposes; verify proves. In a script, set pipefail, or a sweep that dies half-way passes.

    mexcheck sweep '0.[0-F][0-F]' --heaps 360 --max-period 60 | mexcheck verify -`
}

func (c *sweepCommand) Run(env *environment) error {
	jobs, err := jobCount(c.Jobs)
	switch {
	case err != nil:
		return err
	case c.Heaps < 1 || c.Heaps > search.MaxSweepHeaps:
		return usageError("--heaps must be from 1 to %d", search.MaxSweepHeaps)
	case c.MaxPeriod < 1:
		return usageError("--max-period must be at least 1")
	}
	sweep := search.Sweep{WithPass: c.WithPass, Heaps: c.Heaps, MaxPeriod: c.MaxPeriod, Jobs: jobs}
	var total int64
	for _, text := range c.Patterns {
		pattern, err := certificate.ParsePattern(text)
		if err != nil {
			return exitError{exitUsage, err}
		}
		// The last game of a pattern has its largest digits.
		slowest := pattern.Game(pattern.Len() - 1)
		if seconds, _ := fast.Estimate(slowest, c.WithPass, c.Heaps); seconds > time.Hour.Seconds() {
			return usageError("%d heaps of %s would take at least %.0f hours, and the limit is one hour a game; lower --heaps", c.Heaps, slowest, seconds/3600)
		}
		sweep.Patterns, total = append(sweep.Patterns, pattern), total+int64(pattern.Len())
	}

	display := progress.Start(env.stderr)
	defer display.Close()
	display.SetTotal(total)
	out := display.Above(env.stdout)
	var unsettled []string
	err = sweep.Do(env.ctx, func(game engine.Code, relation *certificate.Relation) error {
		display.Done()
		if relation == nil {
			unsettled = append(unsettled, game.String())
			return nil
		}
		claim := certificate.Regularity{Game: game, WithPass: c.WithPass, Relation: *relation}
		line, err := certificate.Certificate{Claim: claim}.MarshalJSON()
		if err == nil {
			_, err = fmt.Fprintf(out, "%s\n", line)
		}
		return err
	})
	display.Close()
	if err != nil {
		return err
	}
	if len(unsettled) > 0 {
		env.note("%s not settled within %d heaps and period %d: %s", render.Plural(int64(len(unsettled)), "game"), c.Heaps, c.MaxPeriod, strings.Join(unsettled, " "))
	}
	env.note("proposed %s for %s; none is proved until verify says so", render.Plural(total-int64(len(unsettled)), "certificate"), render.Plural(total, "game"))
	return nil
}
