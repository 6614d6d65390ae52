package search

import (
	"fmt"
	"math"

	"github.com/mexcheck/mexcheck/certificate/internal/budget"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/automaton"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/engine"
)

// byAutomaton settles a relation by the carry automaton, on the least lift
// that suits the code and, with a pass, G's own relation.
func (q *inquiry) byAutomaton() error {
	rule := AutomatonFor(q.sequence, q.claimed.E, q.claimed.P)
	q.Rule = rule
	if err := q.scan(q.span(1)); err != nil || q.isSettled() {
		return err
	}
	var underlying kernel.Fact
	if q.sequence.WithPass() {
		var err error
		if underlying, err = q.underlying(); err != nil || q.isSettled() {
			return err
		}
		rule = over(underlying, rule)
	}
	if err := q.scan(kernel.Sum(rule.E, rule.P)); err != nil || q.isSettled() {
		return err
	}
	return q.run(rule, underlying)
}

// AutomatonFor is the least lift of an e and a p that suits the code.
func AutomatonFor(s engine.Sequence, e, p int64) plan.Automaton {
	block := int64(max(1, s.Game.Block()))
	return plan.Automaton{E: max(0, e, automaton.LeastE(s.Game, s.Pass)), P: kernel.Times(p, kernel.Multiplier(p, block))}
}

// over lifts a plan for H to suit G's relation.
func over(underlying kernel.Fact, rule plan.Automaton) plan.Automaton {
	own := underlying.Relation()
	return plan.Automaton{
		E: max(rule.E, own.E), P: kernel.Times(rule.P, kernel.Multiplier(rule.P, own.P)),
		Underlying: &plan.Lemma{Relation: own, Plan: underlying.Plan()},
	}
}

// run applies the automaton, to a relation or a formula.
func (q *inquiry) run(rule plan.Automaton, underlying kernel.Fact) error {
	// It lists every pair of heaps, and each takes a nanosecond or more.
	heaps := kernel.Sum(rule.E, rule.P)
	if seconds := math.Pow(float64(heaps), 2) * 1e-9; q.sequence.Game.MaxParts() >= 2 && seconds > q.limits().Timeout.Seconds() {
		return budget.Shortfall(fmt.Sprintf("the automaton needs at least %s to pair %d heaps; raise --timeout", budget.RoughTime(seconds), heaps))
	}
	rule.MaxNodes = q.maxNodes
	out, err := q.try(rule, underlying)
	q.Rule, q.Run = rule, &Run{Plan: rule, Nodes: out.Nodes}
	if found := q.Fact.Counterexample(); err == nil && found != nil && !found.Computed {
		return q.confirm(found)
	}
	return err
}

// confirm has an engine compute the automaton's counterexample, and the two must agree. It
// allows a tenth of the time, since the estimate is a lower bound and the verdict is already known.
func (q *inquiry) confirm(found *kernel.Counterexample) error {
	heap := found.Heap.Int64()
	if !found.Heap.IsInt64() || q.cost().Kept(heap).Seconds >= q.limits().Timeout.Seconds()/10 || q.claimed.P == 0 && heap-maxEvaluations > q.claimed.E {
		return nil
	}
	out, err := q.try(plan.Scan{Last: heap})
	if q.isShortfall(err) {
		return nil
	}
	seen := out.Fact.Counterexample()
	if err == nil && (seen == nil || seen.Heap.Cmp(found.Heap) != 0 || seen.Expected.Cmp(found.Expected) != 0 || seen.Actual.Cmp(found.Actual) != 0) {
		return fmt.Errorf("the automaton puts the least counterexample at heap %s, with value %s, and the engine disagrees", found.Heap, found.Actual)
	}
	return err
}
