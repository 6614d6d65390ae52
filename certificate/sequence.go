package certificate

import (
	"cmp"
	"errors"

	"github.com/mexcheck/mexcheck/engine"
)

// SequenceOf returns the sequence that a claim is about, if it is about one.
func SequenceOf(claim Claim) (_ engine.Sequence, ok bool) {
	embedded, ok := claim.(interface{ About() engine.Sequence })
	if !ok {
		return engine.Sequence{}, false
	}
	return embedded.About(), true
}

// NewSequence is the sequence that the fields game, with_pass and pass_rule name.
func NewSequence(game engine.Code, withPass bool, rule engine.Pass) (engine.Sequence, error) {
	s := engine.Sequence{Game: game, Pass: cmp.Or(rule, engine.HeapPass)}
	switch {
	case withPass:
		return s, nil
	case s.Pass == engine.OneTimePass:
		return s, fieldError("pass_rule", "names the one-time pass, but with_pass is false; leave one of them out")
	}
	return s.Plain(), validateSequence(s)
}

func validateSequence(s engine.Sequence) error {
	switch err := s.Pass.Check(s.Game); {
	case err != nil:
		return fieldError("pass_rule", "%v", err)
	case s.IsOutcomes() && s.Measure != engine.Outcomes && !s.IsMisere():
		return fieldError("outcomes", "%.40q is not a measure", s.Measure)
	case s.IsMisere() && s.WithPass():
		return fieldError("misere", "is true, but misère play is defined only without a pass")
	}
	return nil
}

// sequence leaves out the default rule, so that a claim has one spelling.
func (es entries) sequence(s engine.Sequence) entries {
	es = es.text(GameField, s.Game.String()).boolean(WithPassField, s.WithPass())
	if s.WithPass() && s.Pass != engine.HeapPass {
		es = es.text(PassRuleField, string(s.Pass))
	}
	return es.measure(s)
}

func (es entries) measure(s engine.Sequence) entries {
	if s.IsOutcomes() {
		es = es.boolean(OutcomesField, true)
	}
	if s.IsMisere() {
		es = es.boolean(MisereField, true)
	}
	return es
}

const passUnsaid = "is missing; say whether the heap carries the pass, in the record or with --with-pass or --no-with-pass"

// LacksPass reports whether the fault of a record is that it does not say whether it has a pass.
func LacksPass(err error) bool {
	fault, ok := errors.AsType[*FieldError](err)
	return ok && fault.Cause == passUnsaid
}

// sequence says which of its game's sequences a claim is about.
func (d *Draft) sequence() engine.Sequence {
	s, isSaid := d.sequenceIfSaid()
	if !isSaid {
		d.refuse(WithPassField, passUnsaid)
	}
	return s
}

func (d *Draft) sequenceIfSaid() (_ engine.Sequence, isSaid bool) {
	var withPass bool
	measure := d.measure()
	switch {
	case d.has(WithPassField):
		withPass = required(d, WithPassField, Content.Boolean)
	case d.has(HField):
		withPass = true
	case d.WithPass == nil && (measure != engine.MisereOutcomes || d.has(PassRuleField)):
		return engine.Sequence{Game: d.game, Measure: measure}, false
	case d.WithPass == nil: // misère play has no pass
	case *d.WithPass:
		withPass = true
	case d.has(PassRuleField):
		d.refuse(PassRuleField, "names a pass, but --no-with-pass says that there is none; give with_pass in the record")
	}
	var rule engine.Pass
	if withPass {
		rule = d.PassRule
	}
	s, err := NewSequence(d.game, withPass, engine.Pass(withDefault(d, PassRuleField, Content.Keyword, string(rule))))
	d.Note(err)
	s.Measure = measure
	return s, true
}

// measure reads the fields outcomes and misere. What mexcheck wrote says all that it means, so no default applies to it.
func (d *Draft) measure() engine.Measure {
	var usual engine.Sequence
	if !d.Ours {
		usual.Measure = d.Measure
	}
	isSaidMisere := withDefault(d, MisereField, Content.Boolean, false)
	isImplied := isSaidMisere || d.has(LosingField)
	switch isOutcomes := withDefault(d, OutcomesField, Content.Boolean, isImplied || usual.IsOutcomes()); {
	case isSaidMisere && !isOutcomes:
		d.refuse(OutcomesField, "is false, but misère play has only outcomes; a genus or a quotient says more")
	case isImplied && !isOutcomes:
		d.refuse(OutcomesField, "is false, but losing heaps are outcomes; leave it out")
	case isSaidMisere, isOutcomes && usual.IsMisere() && !d.has(MisereField):
		return engine.MisereOutcomes
	case isOutcomes:
		return engine.Outcomes
	}
	return engine.NimValues
}
