package proof

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
)

// letter is the name of the claim's sequence.
func (t *trial) letter() string {
	if t.claim.WithPass {
		return "H"
	}
	return "G"
}

// relationCheck reports on the claim's own relation. There is none if no heap
// of it was within reach, since a check that tested nothing has not passed.
func (t *trial) relationCheck() []Check {
	check := Check{Name: "relation", OK: t.counterexample == nil}
	if t.through > t.claim.Relation.E {
		check.Through = new(t.through)
	}
	switch {
	case t.counterexample != nil:
		check.Detail = t.describe(t.counterexample)
		if t.counterexample.Heap.IsInt64() {
			check.Heap = new(t.counterexample.Heap.Int64())
		}
	case t.holds:
		check.Detail = fmt.Sprintf("holds for every n > %d, by %s", t.claim.Relation.E, t.describeProof())
	case check.Through != nil:
		check.Detail = fmt.Sprintf("holds for %d < n ≤ %d; nothing is proved beyond", t.claim.Relation.E, t.through)
	default:
		return nil
	}
	return []Check{check}
}

func (t *trial) describeProof() string {
	rule := "Corollary 1"
	switch t.method {
	case certificate.GuySmith:
		if t.lemma != "" {
			return fmt.Sprintf("the lemma %q, since it holds through n = %d", t.lemma, t.through)
		}
		return fmt.Sprintf("Guy–Smith, since it holds through n = %d", t.through)
	case certificate.Automaton:
		return fmt.Sprintf("the carry automaton: %d nodes, from the heaps up to %d", t.search.Nodes, t.search.Heaps)
	case certificate.Theorem1:
		rule = "Theorem 1"
	}
	if t.lifted != nil && !t.lifted.Relation.Equal(t.relation.Normal()) {
		return fmt.Sprintf("%s for a lift, and directly through n = %d", rule, t.through)
	}
	return rule
}

// describe puts a counterexample, of the relation or of the printed values, into words.
func (t *trial) describe(c *Counterexample) string {
	v := t.letter()
	if c != t.counterexample {
		return fmt.Sprintf("%s(%s) is %s, but the values given have %s", v, c.Heap, c.Actual, c.Expected)
	}
	r := t.claim.Relation
	n := new(big.Int).Sub(c.Heap, big.NewInt(r.P))
	claimed := fmt.Sprintf("%s(%s)", v, n)
	if step := r.Step(new(big.Int).Mod(n, big.NewInt(r.P)).Int64()); step > 0 {
		claimed += fmt.Sprintf(" + %d", step)
	}
	text := fmt.Sprintf("%s(%s) is %s, but the claim makes it %s = %s", v, c.Heap, c.Actual, claimed, c.Expected)
	if !c.Confirmed {
		text += " (found by the automaton; the heap is past the engine's limits, so it was not recomputed)"
	}
	return text
}

func (t *trial) describeRejection(checks []Check, open shortfall) string {
	var failed []string
	for _, check := range checks {
		if !check.OK {
			failed = append(failed, check.Name)
		}
	}
	text := "the certificate fails " + strings.Join(failed, ", ")
	switch {
	case t.holds:
		return text + ", although its relation is true"
	case open != "":
		return text + "; no counterexample was found, and the relation is not settled: " + string(open)
	}
	return text + "; no counterexample was found"
}
