package kernel

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/kernel/automaton"
)

// automaton decides any relation. A relation that holds up to its lift's e + p
// defines the same function f as the lift. With a pass, G's own is proved first.
func (k checker) automaton(c certificate.Regularity, p plan.Automaton) (Outcome, error) {
	s := c.Sequence()
	if !liftsTo(c.Relation, p) || p.E < automaton.LeastE(s.Game, s.PassRule) || !s.Game.IsFinite() && p.P%int64(s.Game.Block()) != 0 {
		return Outcome{}, needs("an e and a p to which both the claim and the code lift")
	}
	if c.WithPass {
		if err := k.lemma(Plain(s), p.Underlying); err != nil {
			return Outcome{}, err
		}
		if !liftsTo(p.Underlying.Relation, p) {
			return Outcome{}, needs("an e and a p to which G's relation lifts")
		}
	}
	out, err := k.window(c, Sum(p.E, p.P))
	if err != nil || out.Fact.IsFalse() {
		return out, err
	}

	target, err := k.function(s, c.Relation, p)
	G, H := target, (*automaton.Sequence)(nil)
	if err == nil && c.WithPass {
		G, err = k.function(Plain(s), p.Underlying.Relation, p)
		H = &target
	}
	if err != nil {
		return out, err
	}
	ctx, limits := k.Budget()
	searched, err := automaton.Decide(ctx, s.Game, G, H, limits)
	out.Nodes = searched.Nodes
	switch found := searched.Counterexample; {
	case err != nil:
		return out, err
	case found != nil:
		out.Fact = refuted(c, p, &Counterexample{Heap: found.Heap, Expected: found.Expected, Actual: found.Actual})
	default:
		out.Fact = proved(c, p)
	}
	return out, nil
}

func liftsTo(r certificate.Relation, p plan.Automaton) bool {
	return p.E >= max(0, r.E) && p.P >= r.P && p.P%r.P == 0
}

// function is a sequence's true values up to the plan's e + p, and its lifted relation after.
func (k checker) function(s certificate.Sequence, r certificate.Relation, p plan.Automaton) (automaton.Sequence, error) {
	v, err := k.Values(s, Sum(p.E, p.P))
	if err == nil {
		r, err = Lift(r, p.E, p.P/r.P)
	}
	return automaton.Sequence{Relation: r, Values: v, PassRule: s.PassRule}, err
}
