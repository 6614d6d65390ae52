package explain

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/search"
)

// Relation reports on a claim's own relation. There is no check if no heap of
// it was within reach, since a check that tested nothing has not passed.
func Relation(c certificate.Regularity, found strategy.Relation) []Check {
	check := Check{Name: "relation", OK: !found.Fact.IsFalse()}
	if found.Through > c.Relation.E {
		check.Through = &found.Through
	}
	switch at := found.Fact.Counterexample(); {
	case at != nil:
		check.Detail = Break(c, at)
		if at.Heap.IsInt64() {
			check.Heap = new(at.Heap.Int64())
		}
	case found.Fact.IsTrue():
		check.Detail = fmt.Sprintf("holds for every n > %d, by %s", c.Relation.E, proof(c.Relation, found))
	case check.Through != nil:
		check.Detail = fmt.Sprintf("holds for %d < n ≤ %d; nothing is proved beyond", c.Relation.E, found.Through)
	default:
		return nil
	}
	return []Check{check}
}

// Eventually reports on a relation that is claimed for some e, given the sequence's least one.
func Eventually(c certificate.Regularity, found strategy.Relation) []Check {
	if !found.Fact.IsTrue() {
		return nil
	}
	least, claimed := found.Fact.Relation(), c.Relation
	claimed.E = least.E
	check := Check{Name: "relation", OK: least.Implies(claimed)}
	check.Detail = fmt.Sprintf("%s: the least form is %s, by %s",
		choose(check.OK, fmt.Sprintf("holds for every n > %d", least.E), "holds for no e"), least, proof(least, found))
	if !check.OK {
		check.Detail += ", and the claim is not a multiple of it"
	}
	return []Check{check}
}

func proof(r certificate.Relation, found strategy.Relation) string {
	switch rule := found.Fact.Plan().(type) {
	case plan.GuySmith, plan.AllButWindow:
		return fmt.Sprintf("%s, since it holds through n = %d", ruleName(rule), found.Through)
	case plan.ShorterWindow:
		return fmt.Sprintf("the lemma %q, since it holds through n = %d", ruleName(rule), found.Through)
	case plan.Automaton:
		return fmt.Sprintf("the carry automaton: %d nodes, from the heaps up to %d", found.Search.Nodes, rule.E+rule.P)
	case plan.Lifting:
		if rule.M > 1 || rule.E > max(0, r.E) {
			return fmt.Sprintf("%s for a lift, and directly through n = %d", ruleName(rule.Lift), found.Through)
		}
		return ruleName(rule.Lift)
	default:
		return ruleName(rule)
	}
}

// ShorterWindow is the name of that lemma in results.
const ShorterWindow = "shorter window"

func ruleName(rule plan.Plan) string {
	switch rule.(type) {
	case plan.GuySmith:
		return "Guy–Smith"
	case plan.ShorterWindow:
		return ShorterWindow
	case plan.AllButWindow:
		return "the all-but window"
	case plan.OneTimeWindow:
		return "the one-time window"
	case plan.Theorem1:
		return "Theorem 1"
	}
	return "Corollary 1"
}

// Break puts a relation's counterexample into words.
func Break(c certificate.Regularity, at *kernel.Counterexample) string {
	v, r := Letter(c.Sequence()), c.Relation
	n := new(big.Int).Sub(at.Heap, big.NewInt(r.P))
	claimed := fmt.Sprintf("%s(%s)", v, n)
	if step := r.Step(new(big.Int).Mod(n, big.NewInt(r.P)).Int64()); step > 0 {
		claimed += fmt.Sprintf(" + %d", step)
	}
	return fmt.Sprintf("%s(%s) is %s, but the claim makes it %s = %s", v, at.Heap, at.Actual, claimed, at.Expected) + Unconfirmed(at)
}

// Unconfirmed is what to add to the words for a counterexample that no engine computed.
func Unconfirmed(at *kernel.Counterexample) string {
	return choose(at.Computed, "", " (found by the automaton; the heap is past the engine's limits, so it was not recomputed)")
}

// Least is the check that a true claim is in its least form.
func Least(stated, least certificate.Relation) Check {
	if stated = kernel.FromZero(stated); stated.Saltus == 0 {
		stated = stated.Normal()
	}
	if stated.Equal(least) {
		return Check{Name: "least", OK: true, Detail: "the claim is in its least form"}
	}
	return Check{Name: "least", Detail: "the least form is " + least.String()}
}

// Rejection says why a certificate that is not known to be false does not pass.
func Rejection(checks []Check, relationHolds bool, open string) string {
	var failed []string
	for _, check := range checks {
		if !check.OK {
			failed = append(failed, check.Name)
		}
	}
	text := "the certificate fails " + strings.Join(failed, ", ")
	switch {
	case relationHolds:
		return text + ", although its relation is true"
	case open != "":
		return text + "; no counterexample was found, and the relation is not settled: " + open
	}
	return text + "; no counterexample was found"
}
