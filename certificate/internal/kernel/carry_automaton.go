package kernel

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/automaton"
)

// automaton decides any relation. A relation that holds up to its lift's e + p
// defines the same function f as the lift. With a pass, G's own is proved first.
func (k checker) automaton(c certificate.Regularity, p plan.Automaton) (Outcome, error) {
	s := c.Sequence()
	if !liftsTo(c.Relation, p) {
		return Outcome{}, needs("an e and a p to which the claim lifts")
	}
	if err := k.suitsAutomaton(s, p); err != nil {
		return Outcome{}, err
	}
	out, err := k.window(c, Sum(p.E, p.P))
	if err != nil || out.Fact.IsFalse() {
		return out, err
	}
	target, err := k.function(s, c.Relation, p)
	if err != nil {
		return out, err
	}
	return k.search(out, c, s, target, p)
}

// suitsAutomaton returns nil only if the plan's e and p suit the code and, with a pass, a proved relation of G.
func (k checker) suitsAutomaton(s engine.Sequence, p plan.Automaton) error {
	if p.E < automaton.LeastE(s.Game, s.PassRule) || !s.Game.IsFinite() && p.P%int64(s.Game.Block()) != 0 {
		return needs("an e and a p to which the code lifts")
	}
	if !s.WithPass {
		return nil
	}
	err := k.lemma(Plain(s), p.Underlying)
	if err == nil && !liftsTo(p.Underlying.Relation, p) {
		return needs("an e and a p to which G's relation lifts")
	}
	return err
}

// search completes an outcome by running the automaton on the function that a claim defines.
func (k checker) search(out Outcome, c certificate.Claim, s engine.Sequence, target automaton.Sequence, p plan.Automaton) (_ Outcome, err error) {
	G, H := target, (*automaton.Sequence)(nil)
	if s.WithPass {
		if G, err = k.function(Plain(s), p.Underlying.Relation, p); err != nil {
			return out, err
		}
		H = &target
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
func (k checker) function(s engine.Sequence, r certificate.Relation, p plan.Automaton) (automaton.Sequence, error) {
	v, err := k.Values(s, Sum(p.E, p.P))
	if err == nil {
		r, err = Lift(r, p.E, p.P/r.P)
	}
	return automaton.Sequence{Relation: r, Values: v, PassRule: s.PassRule}, err
}
