package certificate

import "github.com/mexcheck/mexcheck/engine"

// Sequence names the values of a game's heaps: G, or H under one rule for the pass.
// As a claim's Sequence method returns them, two are == exactly when they name the same values.
type Sequence struct {
	Game     engine.Code
	WithPass bool
	PassRule engine.PassRule // empty unless it is the one-time pass
}

// SequenceOf returns the sequence that a claim is about, if it is about one.
func SequenceOf(claim Claim) (_ Sequence, ok bool) {
	about, ok := claim.(interface{ Sequence() Sequence })
	if !ok {
		return Sequence{}, false
	}
	return about.Sequence(), true
}

func (s Sequence) String() string {
	switch {
	case !s.WithPass:
		return s.Game.Name()
	case s.PassRule == engine.OneTimePass:
		return s.Game.Name() + " with a one-time pass"
	}
	return s.Game.Name() + " with a pass"
}

func (s Sequence) normal() Sequence {
	if !s.WithPass || s.PassRule == engine.HeapPass {
		s.PassRule = ""
	}
	return s
}

func (s Sequence) validate() error {
	switch {
	case s.PassRule == "" || s.PassRule == engine.HeapPass:
		return nil
	case s.PassRule != engine.OneTimePass:
		return fieldError("pass_rule", "%.40q is not heap or one-time", s.PassRule)
	case !s.WithPass:
		return fieldError("pass_rule", "names the one-time pass, but with_pass is false; leave one of them out")
	case s.Game.MaxParts() > 1:
		return fieldError("pass_rule", "one-time is defined only where no move splits a heap, and a move of %s does; the rule heap covers every game", s.Game)
	}
	return nil
}

// encode leaves out the default rule, so that a claim has one spelling.
func (s Sequence) encode() canonical {
	return canonical{Game: s.Game.String(), WithPass: &s.WithPass, PassRule: s.normal().PassRule}
}

func decodeSequence(in canonical) (Sequence, error) {
	game, err := engine.ParseCode(in.Game)
	switch {
	case err != nil:
		return Sequence{}, err
	case in.WithPass == nil:
		return Sequence{}, fieldError("with_pass", "is missing")
	}
	return Sequence{Game: game, WithPass: *in.WithPass, PassRule: in.PassRule}, nil
}
