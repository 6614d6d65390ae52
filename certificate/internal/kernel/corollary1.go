package kernel

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/engine"
)

// Corollary1Heaps is the last heap that Corollary 1 reads: p past its window, 2(e+p) + k.
func Corollary1Heaps(code engine.Code, r certificate.Relation) int64 {
	return Sum(Times(2, Sum(max(0, r.E), r.P)), int64(code.K()), r.P)
}

// corollary1 evaluates every condition, even of a claim that it refutes.
func (k checker) corollary1(c certificate.Regularity, p plan.Corollary1) (Outcome, error) {
	if !IsCoveredByPaper(c.Sequence) || c.Relation.Saltus != 0 {
		return Outcome{}, needs("a finite octal code with Horrocks and Nowakowski's pass, and s = 0")
	}
	G, H, scanned, err := k.both(c, Corollary1Heaps(c.Game, c.Relation))
	if err != nil {
		return Outcome{}, err
	}
	return scanned.provedIf(c, p, corollary1Conditions(c.Game, c.Relation.FromZero(), p, G, H)...), nil
}

// The corollary has no h; one that is given must be what Theorem 1 would ask.
func corollary1Conditions(code engine.Code, r certificate.Relation, p plan.Corollary1, G, H []uint64) []Condition {
	conditions := []Condition{
		periodicG(code, r, G),
		follows("condition 2", r, H, Corollary1Heaps(code, r)-r.P, everyHeap),
	}
	if p.HasH {
		mostG, _ := largest(G, r.E+r.P, everyHeap)
		mostH, _ := largest(H, r.E+r.P, everyHeap)
		conditions = append(conditions, leastPower("h", p.H, r.E+r.P, mostG, mostH))
	}
	return conditions
}
