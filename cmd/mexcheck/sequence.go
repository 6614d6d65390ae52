package main

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/job"
)

// sequenceFlags choose G, H or W, for the commands that take games and not claims.
type sequenceFlags struct {
	WithPass   bool        `xor:"pass" help:"Take the values of the heap that carries the pass."`
	NoWithPass bool        `xor:"pass" help:"Take the values of a plain heap (the default)."`
	PassRule   engine.Pass `placeholder:"RULE" predictor:"pass-rule" help:"Which pass: heap (Horrocks and Nowakowski's, the default) or one-time."`
	Outcomes   bool        `help:"Take who wins instead: 0 where the player to move loses, and 1 elsewhere."`
	Misere     bool        `help:"Take outcomes in misère play, where who cannot move wins. Without --outcomes, solve finds the misère quotient."`
}

var errPassRuleAlone = usageError("--pass-rule says which pass is meant, so it needs --with-pass")

func (f sequenceFlags) reading() (read.Options, error) {
	if err := f.PassRule.Check(engine.Code{}); err != nil {
		return read.Options{}, usageError("--pass-rule: %w", err)
	}
	if f.PassRule != "" && !f.WithPass {
		return read.Options{}, errPassRuleAlone
	}
	if f.Misere && f.WithPass {
		return read.Options{}, usageError("--misere is about plain heaps, so it cannot be used with --with-pass")
	}
	if f.PassRule == engine.HeapPass {
		f.PassRule = ""
	}
	return read.Options{WithPass: &f.WithPass, PassRule: f.PassRule, Measure: job.Measure(f.Outcomes, f.Misere)}, nil
}

// sequenceOf checks the flags against one game.
func (f sequenceFlags) sequenceOf(game engine.Code) (engine.Sequence, error) {
	reading, err := f.reading()
	if err != nil {
		return engine.Sequence{}, err
	}
	if err := reading.PassRule.Check(game); err != nil {
		return engine.Sequence{}, exitError{exitUsage, err}
	}
	s, err := certificate.NewSequence(game, f.WithPass, reading.PassRule)
	s.Measure = reading.Measure
	return s, err
}

type bracketsFlag struct {
	Brackets certificate.Brackets `group:"Reading" placeholder:"pattern|repeat" predictor:"brackets" help:"What 0.[37] is: the games 0.3 and 0.7, or CGSuite's 0.(37). 0.[3,7] is always a pattern."`
}

// notePatterns says how doubtful brackets are read. It is for commands that claim nothing, and name each game that they take.
func (f bracketsFlag) notePatterns(env *environment, patterns []string) {
	for _, text := range patterns {
		if doubt := f.Brackets.Doubt(text); doubt != "" {
			env.Note("%s; it is read as a pattern", doubt)
		}
	}
}
