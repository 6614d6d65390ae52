package main

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/engine"
)

// sequenceFlags choose G or H, for the commands that take games and not claims.
type sequenceFlags struct {
	WithPass   bool        `xor:"pass" help:"Take the values of the heap that carries the pass."`
	NoWithPass bool        `xor:"pass" help:"Take the values of a plain heap (the default)."`
	PassRule   engine.Pass `placeholder:"RULE" help:"Which pass: heap (Horrocks and Nowakowski's, the default) or one-time."`
}

func (f sequenceFlags) reading() (read.Options, error) {
	if err := f.PassRule.Check(engine.Code{}); err != nil {
		return read.Options{}, usageError("--pass-rule: %w", err)
	}
	if f.PassRule != "" && !f.WithPass {
		return read.Options{}, usageError("--pass-rule says which pass is meant, so it needs --with-pass")
	}
	if f.PassRule == engine.HeapPass {
		f.PassRule = ""
	}
	return read.Options{WithPass: &f.WithPass, PassRule: f.PassRule}, nil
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
	return certificate.NewSequence(game, f.WithPass, reading.PassRule)
}

// notePatterns warns of a pattern that another program would read as one game.
func notePatterns(env *environment, patterns []string) {
	for _, text := range patterns {
		if note := certificate.PatternNote(text); note != "" {
			env.note("%s", note)
		}
	}
}
