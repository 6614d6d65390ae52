package strategy

import (
	"fmt"
	"math"

	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/kernel/automaton"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/values"
)

// byAutomaton settles the relation by the carry automaton, on the least lift
// that suits the code and, with a pass, G's own relation.
func (q *inquiry) byAutomaton() error {
	s := q.sequence
	rule := plan.Automaton{E: max(0, q.claimed.E, automaton.LeastE(s.Game, s.PassRule)), P: q.claimed.P}
	rule.P = kernel.Times(rule.P, multiplier(rule.P, int64(max(1, s.Game.Block()))))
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
		own := underlying.fact.Relation()
		rule.E, rule.P = max(rule.E, own.E), kernel.Times(rule.P, multiplier(rule.P, own.P))
		rule.Underlying = &plan.Lemma{Relation: own, Plan: underlying.fact.Plan()}
	}
	heaps := kernel.Sum(rule.E, rule.P)
	if err := q.scan(heaps); err != nil || q.isSettled() {
		return err
	}
	// Listing the options visits every pair of heaps, at a nanosecond each or more.
	if seconds := math.Pow(float64(heaps), 2) * 1e-9; s.Game.MaxParts() >= 2 && seconds > q.session.Timeout.Seconds() {
		return values.Shortfall(fmt.Sprintf("the automaton needs at least %s to pair %d heaps; raise --timeout", values.RoughTime(seconds), heaps))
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

// confirm has an engine compute the automaton's counterexample, if it is within reach. The two must agree.
func (q *inquiry) confirm() error {
	// A tenth of the time allowed, since the estimate is a lower bound and the verdict is already known.
	byAutomaton := q.Fact
	found := byAutomaton.Counterexample()
	if !found.Heap.IsInt64() || q.session.Seconds(q.sequence, found.Heap.Int64()) >= q.session.Timeout.Seconds()/10 {
		return nil
	}
	q.Fact = kernel.Fact{}
	err := q.scan(found.Heap.Int64())
	if q.isShortfall(err) {
		q.Fact = byAutomaton
		return nil
	}
	if seen := q.Fact.Counterexample(); err == nil && (seen == nil || seen.Heap.Cmp(found.Heap) != 0 ||
		seen.Expected.Cmp(found.Expected) != 0 || seen.Actual.Cmp(found.Actual) != 0) {
		return fmt.Errorf("the automaton puts the least counterexample at heap %s, with value %s, and the engine disagrees", found.Heap, found.Actual)
	}
	return err
}
