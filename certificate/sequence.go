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
	switch {
	case s.Pass == engine.NoPass || s.Pass == engine.HeapPass:
	case s.Pass != engine.OneTimePass:
		return fieldError("pass_rule", "%.40q is not heap or one-time", s.Pass)
	case s.Game.MaxParts() > 1:
		return fieldError("pass_rule", "one-time is defined only where no move splits a heap, and a move of %s does; the rule heap covers every game", s.Game)
	}
	return nil
}

// encodeSequence leaves out the default rule, so that a claim has one spelling.
func encodeSequence(s engine.Sequence) canonical {
	out := canonical{Game: s.Game.String(), WithPass: new(s.WithPass())}
	if s.Pass != engine.HeapPass {
		out.PassRule = s.Pass
	}
	return out
}

func decodeSequence(in canonical) (engine.Sequence, error) {
	game, err := engine.ParseCode(in.Game)
	switch {
	case err != nil:
		return engine.Sequence{}, err
	case in.WithPass == nil:
		return engine.Sequence{}, fieldError("with_pass", "is missing")
	}
	return NewSequence(game, *in.WithPass, in.PassRule)
}
