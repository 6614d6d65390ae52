package search

import (
	"fmt"
	"math"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/automaton"
	"github.com/mexcheck/mexcheck/certificate/internal/values"
)

// byAutomaton settles the relation by the carry automaton, on the least lift
// that suits the code and, with a pass, G's own relation.
func (q *inquiry) byAutomaton() error {
	s := q.sequence
	rule := automatonFor(s, q.claimed.E, q.claimed.P)
	q.Rule = rule
	if err := q.scan(q.span(1)); err != nil || q.isSettled() {
		return err
	}
	var underlying regular
	if s.WithPass {
		var err error
		if underlying, err = q.underlying(); err != nil || q.isSettled() {
			return err
		}
		rule = underlying.beneath(rule)
	}
	if err := q.scan(kernel.Sum(rule.E, rule.P)); err != nil || q.isSettled() {
		return err
	}
	if err := affordPairing(q.session, s, rule); err != nil {
		return err
	}
	q.session.RelyOn(underlying.usedFast)
	through := q.Through
	out, err := q.try(rule, underlying.fact)
	q.Rule, q.Search, q.Through = rule, &Search{Plan: rule, Nodes: out.Nodes}, through
	if err != nil || !q.Fact.IsFalse() {
		return err
	}
	return q.confirm()
}

// automatonFor is the least lift of an e and a p that suits the code.
func automatonFor(s engine.Sequence, e, p int64) plan.Automaton {
	block := int64(max(1, s.Game.Block()))
	return plan.Automaton{E: max(0, e, automaton.LeastE(s.Game, s.PassRule)), P: kernel.Times(p, multiplier(p, block))}
}

// beneath lifts a plan for H to suit G's relation.
func (G regular) beneath(rule plan.Automaton) plan.Automaton {
	own := G.fact.Relation()
	return plan.Automaton{
		E: max(rule.E, own.E), P: kernel.Times(rule.P, multiplier(rule.P, own.P)),
		Underlying: &plan.Lemma{Relation: own, Plan: G.fact.Plan()},
	}
}

// affordPairing counts on a nanosecond or more for each pair of heaps, all of which the automaton lists.
func affordPairing(session *values.Session, s engine.Sequence, rule plan.Automaton) error {
	heaps := kernel.Sum(rule.E, rule.P)
	if seconds := math.Pow(float64(heaps), 2) * 1e-9; s.Game.MaxParts() >= 2 && seconds > session.Timeout.Seconds() {
		return values.Shortfall(fmt.Sprintf("the automaton needs at least %s to pair %d heaps; raise --timeout", values.RoughTime(seconds), heaps))
	}
	return nil
}

// isConfirmable allows a tenth of the time, since the estimate is a lower bound and the verdict is already known.
func isConfirmable(session *values.Session, s engine.Sequence, found *kernel.Counterexample) bool {
	return found.Heap.IsInt64() && session.Seconds(s, found.Heap.Int64()) < session.Timeout.Seconds()/10
}

// confirm has an engine compute the automaton's counterexample, if it is within reach. The two must agree.
func (q *inquiry) confirm() error {
	byAutomaton := q.Fact
	found := byAutomaton.Counterexample()
	if !isConfirmable(q.session, q.sequence, found) {
		return nil
	}
	q.Fact = kernel.Fact{}
	err := q.scan(found.Heap.Int64())
	if q.isShortfall(err) {
		q.Fact = byAutomaton
		return nil
	}
	if err != nil {
		return err
	}
	return agree(found, q.Fact.Counterexample())
}

func agree(found, seen *kernel.Counterexample) error {
	if seen == nil || seen.Heap.Cmp(found.Heap) != 0 || seen.Expected.Cmp(found.Expected) != 0 || seen.Actual.Cmp(found.Actual) != 0 {
		return fmt.Errorf("the automaton puts the least counterexample at heap %s, with value %s, and the engine disagrees", found.Heap, found.Actual)
	}
	return nil
}
