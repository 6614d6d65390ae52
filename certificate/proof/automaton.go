package proof

import (
	"fmt"
	"math"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/kernel/automaton"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/window"
	"github.com/mexcheck/mexcheck/internal/search"
)

// runAutomaton settles the relation by the carry automaton.
func (t *trial) runAutomaton() error {
	t.method = certificate.Automaton
	if err := t.scan(window.Sum(t.relation.E, t.relation.P)); err != nil || t.isSettled() {
		return err
	}
	G, H, err := t.automatonSequences()
	if err != nil || t.isSettled() {
		return err
	}
	heaps := G.Relation.E + G.Relation.P
	// Listing the options visits every pair of heaps, at a nanosecond each or more.
	if seconds := math.Pow(float64(heaps), 2) * 1e-9; t.claim.Game.MaxParts() >= 2 && seconds > t.options.Timeout.Seconds() {
		return shortfall(fmt.Sprintf("the automaton needs at least %s to pair %d heaps; raise --timeout", roughTime(seconds), heaps))
	}
	limits := automaton.Limits{Nodes: t.options.MaxNodes, Bytes: t.options.MaxMemory}
	outcome, err := automaton.Decide(t.ctx, t.claim.Game, G, H, limits)
	t.search.Nodes, t.search.Heaps = outcome.Nodes, heaps
	if err != nil {
		return err
	}
	if found := outcome.Counterexample; found != nil {
		return t.confirm(&Counterexample{Heap: found.Heap, Expected: found.Expected, Actual: found.Actual})
	}
	t.holds = true
	return nil
}

// automatonSequences returns the claim as the automaton takes it. With a pass,
// G's own regularity is proved first, and both are lifted to one e and p. The
// lift defines the same function f as the claim if the claim holds up to the
// lifted e + p, which is scanned here.
func (t *trial) automatonSequences() (G automaton.Sequence, H *automaton.Sequence, err error) {
	r := t.relation.Normal()
	if !t.claim.WithPass {
		G.Relation = r
		G.Values, err = t.values(false, r.E+r.P)
		t.search = &Search{}
		return G, nil, err
	}
	underlying, err := t.underlying()
	if err != nil || t.isSettled() {
		return G, nil, err
	}
	own := underlying.relation
	e, m := max(r.E, own.E), search.CommonMultiple(r.P, own.P)
	p := window.Times(m, r.P)
	if err := t.scan(window.Sum(e, p)); err != nil || t.isSettled() {
		return G, nil, err
	}
	// If m > 1, the scan covered a whole period, so s is a difference of real values and ms fits.
	G.Relation, H = window.Lift(own, e, p/own.P), &automaton.Sequence{Relation: window.Lift(r, e, m)}
	G.Values, H.Values, err = t.both(e + p)
	t.search, t.usedFast = &Search{Underlying: &own}, t.usedFast || underlying.usedFast
	return G, H, err
}

// confirm records the automaton's counterexample, and has an engine compute
// the heap if it is within reach. The two must agree.
func (t *trial) confirm(found *Counterexample) error {
	// A tenth of the time allowed, since the estimate is a lower bound and the verdict is already known.
	heap, withPass := found.Heap.Int64(), t.claim.WithPass
	if found.Heap.IsInt64() && t.estimate(t.usesFast(withPass, heap), withPass, heap).seconds < t.options.Timeout.Seconds()/10 {
		err := t.scan(heap)
		if err == nil && found.Same(t.counterexample) {
			return nil
		}
		if err == nil {
			return fmt.Errorf("the automaton puts the least counterexample at heap %s, with value %s, and the engine disagrees", found.Heap, found.Actual)
		}
		if _, stoppedShort := t.options.asShortfall(err); !stoppedShort {
			return err
		}
	}
	t.counterexample = found
	return nil
}
