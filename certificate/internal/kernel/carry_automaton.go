package kernel

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/automaton"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/engine"
)

// automaton decides any relation. A relation that holds up to its lift's e + p
// defines the same function f as the lift. With a pass, G's own is proved first.
func (k checker) automaton(c certificate.Regularity, p plan.Automaton) (Outcome, error) {
	if !liftsTo(c.Relation, p) {
		return Outcome{}, needs("an e and a p to which the claim lifts")
	}
	underlying, err := k.suitsAutomaton(c.Sequence, p)
	if err != nil {
		return Outcome{}, err
	}
	out, err := k.window(c, Sum(p.E, p.P))
	if err != nil || out.Fact.IsFalse() {
		return out, err
	}
	target, err := k.function(c.Sequence, c.Relation, p)
	if err != nil {
		return out, err
	}
	return k.search(out, c, c.Sequence, target, underlying, p)
}

// suitsAutomaton fails unless the plan's e and p suit the code and, with a pass, a proved relation of G, which it returns.
func (k checker) suitsAutomaton(s engine.Sequence, p plan.Automaton) (underlying certificate.Relation, _ error) {
	switch {
	case p.E < automaton.LeastE(s.Game, s.Pass) || !s.Game.IsFinite() && p.P%int64(s.Game.Block()) != 0:
		return underlying, needs("an e and a p to which the code lifts")
	case !s.WithPass():
		return underlying, nil
	case p.Underlying == nil:
		return underlying, needs("a lemma")
	}
	fact, err := k.lemma(s.Plain(), *p.Underlying)
	if underlying = fact.Relation(); err == nil && (!fact.IsTrue() || !liftsTo(underlying, p)) {
		err = needs("a true relation of G, which lifts to its e and p")
	}
	return underlying, err
}

// search completes an outcome by running the automaton on the function that a claim defines.
func (k checker) search(out Outcome, c certificate.Claim, s engine.Sequence, target automaton.Sequence, underlying certificate.Relation, p plan.Automaton) (_ Outcome, err error) {
	G, H := target, (*automaton.Sequence)(nil)
	if s.WithPass() {
		if G, err = k.function(s.Plain(), underlying, p); err != nil {
			return out, err
		}
		H = &target
	}
	ctx, limits := k.AutomatonLimits()
	if p.MaxNodes > 0 {
		limits.Nodes = min(limits.Nodes, p.MaxNodes)
	}
	searched, err := automaton.Decide(ctx, s.Game, G, H, limits)
	out.Nodes = searched.Nodes
	switch found := searched.Counterexample; {
	case err != nil:
		return out, err
	case found != nil:
		out.Fact = refuted(c, p, &Counterexample{Heap: found.Heap, Expected: found.Expected, Actual: found.Actual})
	default:
		p.Nodes = searched.Nodes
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
	return automaton.Sequence{Relation: r, Values: v, Pass: s.Pass}, err
}
