package certificate

import (
	"cmp"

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
	if err := s.Pass.Check(s.Game); err != nil {
		return fieldError("pass_rule", "%v", err)
	}
	return nil
}

// sequence leaves out the default rule, so that a claim has one spelling.
func (es entries) sequence(s engine.Sequence) entries {
	es = es.text(GameField, s.Game.String()).boolean(WithPassField, s.WithPass())
	if s.WithPass() && s.Pass != engine.HeapPass {
		es = es.text(PassRuleField, string(s.Pass))
	}
	return es
}

// sequence says which of its game's sequences a claim is about.
func (d *Draft) sequence() engine.Sequence {
	s, isSaid := d.sequenceIfSaid()
	if !isSaid {
		d.refuse(WithPassField, "is missing; say whether the heap carries the pass, in the record or with --with-pass or --no-with-pass")
	}
	return s
}

func (d *Draft) sequenceIfSaid() (_ engine.Sequence, isSaid bool) {
	var withPass bool
	switch {
	case d.has(WithPassField):
		withPass = required(d, WithPassField, Content.Boolean)
	case d.has(HField):
		withPass = true
	case d.WithPass == nil:
		return engine.Sequence{Game: d.game}, false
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
	return s, true
}
