package proof

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/window"
)

// trial gathers what is learnt about one regularity claim. Its steps return a
// shortfall when a limit stops them, and any other error on a fault.
type trial struct {
	*sequences
	claim certificate.Regularity

	// relation is the claim's with e ≥ 0, as every rule needs. A claim with
	// e = -1 also covers n = 0, which scan and longScan test on the claim itself.
	relation certificate.Relation

	holds          bool               // the relation is proved for every heap
	counterexample *Counterexample    // the least, of the relation
	through        int64              // the values satisfy the relation for e < n ≤ through
	method         certificate.Method // the last rule that was applied
	lemma          string
	conditions     []Check                 // of Theorem 1 or Corollary 1
	lifted         *certificate.Regularity // what they were conditions of, if auto chose it
	search         *Search

	// Filled in early by a rule that does not keep its values.
	least    *certificate.Relation
	repaired *certificate.Relation // proved, and in its least form
}

func newTrial(s *sequences, claim certificate.Regularity) *trial {
	t := &trial{sequences: s, claim: claim, relation: claim.Relation, through: claim.Relation.E, method: Scan}
	t.relation.E = max(0, t.relation.E)
	return t
}

func (t *trial) isSettled() bool { return t.holds || t.counterexample != nil }

// applyMethod applies the certificate's method literally, to the numbers given.
func (t *trial) applyMethod() error {
	switch t.claim.Method {
	case certificate.Theorem1, certificate.Corollary1:
		return t.applyPaper()
	case certificate.GuySmith:
		return t.guySmith()
	case certificate.Automaton:
		return t.runAutomaton()
	}
	return t.decide()
}

// decide settles the relation in any sound way. It prefers a window rule to
// the automaton, as the smaller thing to trust.
func (t *trial) decide() error {
	if !t.claim.WithPass && t.relation.IsPeriodic() {
		return t.guySmith()
	}
	// Most false claims fail early, which is far cheaper to find directly.
	firstPeriod := window.Sum(t.relation.E, t.relation.P, t.relation.P)
	if t.reach(t.claim.WithPass, firstPeriod) == nil {
		early := min(window.Times(4, t.relation.E+t.relation.P), t.affordable(t.claim.WithPass))
		if err := t.scan(max(firstPeriod, early)); err != nil || t.isSettled() {
			return err
		}
		if t.claim.WithPass && t.claim.Game.IsOctal() {
			err := t.liftToPaper()
			if _, stoppedShort := t.options.asShortfall(err); t.isSettled() || err != nil && !stoppedShort {
				return err
			}
		}
	}
	return t.runAutomaton()
}

// scan compares the values up to heap last with the claim's relation, and
// computes little past the first failure. Each round starts again from e, since
// its values may come from the other engine.
func (t *trial) scan(last int64) error {
	r := t.claim.Relation
	if err := t.reach(t.claim.WithPass, last); err != nil {
		return err
	}
	for t.counterexample == nil && last-r.P > t.through {
		heaps := min(last, max(window.Sum(t.relation.E, r.P, r.P), window.Times(2, max(0, t.through)+r.P)))
		v, err := t.values(t.claim.WithPass, heaps)
		if err != nil {
			return err
		}
		t.through = heaps - r.P
		if n, failed := window.FirstFailure(r, v, t.through); failed {
			t.through, t.counterexample = n, computedCounterexample(n+r.P, v[n]+r.Step(n), v[n+r.P])
		}
	}
	return nil
}

// scanOn looks for a counterexample to a claim that no rule settled: to 2,000
// heaps or four times the window, or as far as is cheap if that is out of reach.
func (t *trial) scanOn() error {
	heaps := window.GuySmithHeaps(t.claim.Game, t.relation)
	if t.claim.Method == certificate.Theorem1 || t.claim.Method == certificate.Corollary1 {
		heaps = paperHeaps(t.claim.Game, t.claim.Method, t.relation)
	}
	heaps = max(2000, window.Times(4, heaps))
	if t.reach(t.claim.WithPass, heaps) != nil {
		heaps = min(heaps, t.affordable(t.claim.WithPass))
	}
	return t.scan(heaps)
}

// leastForm is that of a relation that holds.
func (t *trial) leastForm() (certificate.Relation, error) {
	if t.least == nil {
		v, err := t.values(t.claim.WithPass, t.relation.E+t.relation.P)
		if err != nil {
			return certificate.Relation{}, err
		}
		t.least = new(window.Least(t.relation, v))
	}
	return *t.least, nil
}
