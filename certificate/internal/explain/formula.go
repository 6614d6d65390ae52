package explain

import (
	"fmt"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/search"
)

// Formula reports on a claim's formula. There is no check if no heap of it was within reach.
func Formula(c certificate.Formula, found *strategy.FormulaFindings) []Check {
	check := Check{Name: "formula", OK: !found.Fact.IsFalse()}
	if found.Through > c.E {
		check.Through = &found.Through
	}
	switch at := found.Fact.Counterexample(); {
	case at != nil:
		check.Detail = WrongFormula(c, at)
		if at.Heap.IsInt64() {
			check.Heap = new(at.Heap.Int64())
		}
	case found.Fact.IsTrue():
		check.Detail = fmt.Sprintf("holds for every n > %d, %s", c.E, formulaProof(found))
	case check.Through != nil:
		check.Detail = fmt.Sprintf("holds for %d < n ≤ %d; nothing is proved beyond", c.E, found.Through)
	default:
		return nil
	}
	return []Check{check}
}

func formulaProof(found *strategy.FormulaFindings) string {
	if rule, ok := found.Fact.Plan().(plan.Automaton); ok {
		return fmt.Sprintf("by the carry automaton: %d nodes, with a machine for each n mod %d past heap %d", found.Search.Nodes, rule.P, rule.E)
	}
	r := found.Fact.Plan().(plan.AsRelation).Relation
	return fmt.Sprintf("since it is right for one period and obeys a relation with p = %d, which holds by %s", r.P, proof(r, found.ByRelation))
}

// WrongFormula puts a formula's counterexample into words.
func WrongFormula(c certificate.Formula, at *kernel.Counterexample) string {
	return fmt.Sprintf("%s(%s) is %s, but the formula gives %s", Letter(c.Sequence()), at.Heap, at.Actual, at.Expected) + Unconfirmed(at)
}

// LeastFormula is the check that a true formula is claimed with the least e ≥ 0.
func LeastFormula(c certificate.Formula, lastWrong int64) Check {
	if least := max(0, lastWrong); least < c.E {
		return Check{Name: "least", Detail: fmt.Sprintf("the formula holds for every n > %d", least)}
	}
	return Check{Name: "least", OK: true, Detail: "the formula is claimed with its least e"}
}
