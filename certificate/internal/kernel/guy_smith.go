package kernel

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/engine"
)

// GuySmithHeaps is m(e+p) + k, where m ≥ 1 bounds the heaps that a move leaves.
func GuySmithHeaps(code engine.Code, r certificate.Relation) int64 {
	m := int64(max(1, code.MaxParts()))
	return Sum(Times(m, Sum(max(0, r.E), r.P)), int64(code.K()))
}

// guySmith decides a periodic claim: its one condition is the relation itself, through its window.
func (k checker) guySmith(c certificate.Regularity, p plan.GuySmith) (Outcome, error) {
	switch {
	case c.WithPass() || !c.Game.IsFinite() || !c.Relation.IsPeriodic():
		return Outcome{}, needs("a periodic claim about a finite code without a pass")
	case p.OnePass:
		return k.onePass(c, p.RaiseTo, false)
	}
	scanned, err := k.window(c, GuySmithHeaps(c.Game, c.Relation))
	if err != nil {
		return Outcome{}, err
	}
	return scanned.provedIf(c, p), nil
}

// periodicG is condition 1 of the rules for a pass. It holds exactly when
// G(n+p) = G(n) for all n > e, by Guy–Smith.
func periodicG(code engine.Code, r certificate.Relation, G []uint64) Condition {
	return follows("condition 1", certificate.Relation{E: r.E, P: r.P}, G, GuySmithHeaps(code, r)-r.P, everyHeap)
}
