package main

import (
	"cmp"
	"context"
	"io"
	"math"
	"strings"
	"time"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/progress"
	"github.com/mexcheck/mexcheck/internal/view"
)

type sweepCommand struct {
	Patterns  []string `arg:"" name:"pattern" predictor:"game" help:"Games, such as 0.77, '0.??' or '0.[0-F][0-F]'."`
	Heaps     int64    `required:"" range:"sweep" placeholder:"N" help:"Compute the heaps up to this one."`
	MaxPeriod int64    `required:"" range:"positive" placeholder:"P" help:"Try the periods up to this one."`
	sequenceFlags
	bracketsFlag
	Jobs        int      `short:"j" range:"jobs" placeholder:"N" help:"Cores to use (default: all)."`
	MaxMemory   byteSize `range:"positive" placeholder:"SIZE" help:"Memory for one game's values (default: no limit)."`
	TotalMemory byteSize `range:"positive" default:"${totalMemory}" help:"Memory for all games in hand, past which the newer ones wait."`
}

func (*sweepCommand) Help() string {
	return `A sweep only proposes, at one depth; verify proves, and solve does both.

    mexcheck sweep '0.[0-F][0-F]' --heaps 360 --max-period 60 | mexcheck verify -`
}

func (c *sweepCommand) Run(env *environment) error {
	total, err := c.check()
	if err != nil {
		return err
	}
	reading, _ := c.reading() // check has seen to it
	reading.Brackets = c.Brackets
	c.notePatterns(env, c.Patterns)

	display := progress.Start(env.Stderr)
	defer display.Close()
	display.SetTotal(total)
	out := proposals{w: display.Above(env.Stdout), onTerminal: progress.IsTerminal(env.Stdout)}
	var unsettled []string
	r := job.Request{Inputs: []job.Input{job.Games(c.Patterns)}, Reading: reading, Limits: proof.Options{Workers: jobCount(c.Jobs)}, Judge: c.proposer()}
	_, err = job.Run(env.ctx, r, job.Each(func(result proof.Result) error {
		display.Done()
		if game, isUnsettled := result.Certificate.Claim.(certificate.Mention); isUnsettled {
			unsettled = append(unsettled, game.Game.Name())
			return nil
		}
		return out.add(*result.Certificate)
	}))
	display.Close()
	if err == nil {
		_, err = io.WriteString(out.w, out.held)
	}
	if err != nil {
		return err
	}
	if len(unsettled) > 0 {
		env.Note("%s not settled within %d heaps and period %d: %s", view.Plural(int64(len(unsettled)), "game"), c.Heaps, c.MaxPeriod, strings.Join(unsettled, " "))
	}
	env.Note("proposed %s for %s; none is proved until verify says so", view.Plural(total-int64(len(unsettled)), "certificate"), view.Plural(total, "game"))
	return nil
}

// proposals holds back the end of each line until the next begins, or the sweep is finished.
// So however a sweep dies, what it has written ends in a broken record, which verify does not pass.
type proposals struct {
	w          io.Writer
	onTerminal bool // where only a person reads it
	held       string
}

func (p *proposals) add(c certificate.Certificate) error {
	text, err := c.MarshalJSON()
	if err != nil {
		return err
	}
	// One short write closes a record and opens the next, since a pipe may cut a long one anywhere.
	if _, err := io.WriteString(p.w, p.held+"{"); err != nil {
		return err
	}
	rest := string(text[1:]) + "\n"
	if !p.onTerminal {
		p.held = "}\n"
	}
	_, err = io.WriteString(p.w, strings.TrimSuffix(rest, p.held))
	return err
}

// check returns the number of games, if the sweep can be done.
func (c *sweepCommand) check() (games int64, _ error) {
	if err := refuseSplitSet(c.Patterns, false); err != nil {
		return 0, err
	}
	for _, text := range c.Patterns {
		pattern, err := c.Brackets.Parse(text)
		if err != nil {
			return 0, exitError{exitUsage, err}
		}
		slowest, err := c.sequenceOf(pattern.Widest())
		if err != nil {
			return 0, err
		}
		if slowest.IsMisere() && !slowest.IsSelfContained() {
			return 0, usageError("a move of %s splits a heap, so its misère outcomes need its quotient; use solve --outcomes --misere", slowest.Game.Name())
		}
		if seconds := leastSeconds(slowest, c.Heaps); seconds > time.Hour.Seconds() {
			return 0, usageError("%d heaps of %s would take at least %.0f hours, and the limit is one hour a game; lower --heaps", c.Heaps, slowest.Game, seconds/3600)
		}
		games += int64(pattern.Len())
	}
	return games, nil
}

// proposer gives each game a result that holds nothing but the certificate proposed, or else the game.
func (c *sweepCommand) proposer() job.Judge {
	memory := cmp.Or(int64(c.MaxMemory), math.MaxInt64)
	verifier := proof.NewVerifier(proof.Options{Workers: 1, Timeout: math.MaxInt64, MaxMemory: memory, TotalMemory: int64(c.TotalMemory)})
	return func(ctx context.Context, game certificate.Certificate) (proof.Result, error) {
		s, _ := certificate.SequenceOf(game.Claim)
		relation, err := verifier.Propose(ctx, s, c.Heaps, c.MaxPeriod)
		if relation != nil {
			game.Claim = certificate.Regularity{Sequence: s, Relation: *relation}
		}
		return proof.Result{Certificate: &game}, err
	}
}
