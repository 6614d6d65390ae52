package main

import (
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/job"
)

// inputFlags say how inputs are read, and may give one claim themselves.
type inputFlags struct {
	WithPass     bool        `group:"Reading" xor:"pass" help:"The claim, or a record that does not say, is about the heap that carries the pass."`
	NoWithPass   bool        `group:"Reading" xor:"pass" help:"Records that do not say are about a plain heap, as a claim typed as flags is anyway."`
	PassRule     engine.Pass `group:"Reading" placeholder:"RULE" predictor:"pass-rule" help:"Which pass, for records that do not say: heap (Horrocks and Nowakowski's, the default) or one-time."`
	Outcomes     bool        `group:"Reading" help:"The claim, or a record that does not say, is about who wins: 0, P or L for a losing heap, and 1, N or W for a winning one."`
	Misere       bool        `group:"Reading" help:"The claim, or a record that does not say, is about who wins in misère play."`
	Terms        read.Terms  `group:"Reading" placeholder:"values|losing" predictor:"terms" help:"What the terms of a b-file, a list or an OEIS entry are: values (the default), or the losing heaps in order."`
	AnyPreperiod bool        `group:"Reading" help:"A record with a period and no e claims it for some e."`
	Column       []string    `group:"Reading" sep:"none" placeholder:"FIELD=HEADER" help:"Read a field from a column, or a JSON key, of another name. May be repeated."`
	Ignore       []string    `group:"Reading" sep:"none" placeholder:"NAME" help:"A column or a JSON key that is no part of the claim; '*' for all that name no field. May be repeated."`
	bracketsFlag
	claimFlags
}

func (f inputFlags) readOptions() (read.Options, error) {
	options := read.Options{PassRule: f.PassRule, Measure: job.Measure(f.Outcomes, f.Misere), Terms: f.Terms, AnyPreperiod: f.AnyPreperiod, Brackets: f.Brackets}
	if f.WithPass || f.NoWithPass {
		options.WithPass = new(f.WithPass)
	}
	options, err := job.WithColumns(options, f.Column, f.Ignore)
	if err != nil {
		return options, exitError{exitUsage, err}
	}
	return options, nil
}

// resolve gives the request the inputs that the arguments and flags name, and how to read them.
func (f inputFlags) resolve(env *environment, r *job.Request, args []string) (err error) {
	if r.Reading, err = f.readOptions(); err != nil {
		return err
	}
	found := r.Reading
	if games := f.claim()["game"]; games != nil {
		if f.isPassRuleIdle(len(args) > 0) {
			return errPassRuleAlone
		}
		found.BFile = map[string]string{"game": games[0]}
	}
	return f.resolveAs(env, r, args, found)
}

// isPassRuleIdle reports whether --pass-rule names a pass that a typed claim does not have. Beside files, it may be for those.
func (f inputFlags) isPassRuleIdle(hasFiles bool) bool {
	if f.PassRule == "" || f.WithPass || f.claim()["h"] != nil || hasFiles {
		return false
	}
	return !f.NoWithPass || f.PassRule == engine.OneTimePass
}

// resolveAs takes from a folder the files that hold a claim when they are read as found says.
func (f inputFlags) resolveAs(env *environment, r *job.Request, args []string, found read.Options) error {
	inputs, skipped, err := job.Resolve(args, env.Stdin, found)
	if err == nil {
		r.Inputs, r.Reading, err = job.WithFlags(f.claim(), inputs, r.Reading)
	}
	if err != nil {
		return exitError{exitUsage, err}
	}
	for _, name := range skipped {
		env.Note("skipped %s", name)
	}
	return nil
}
