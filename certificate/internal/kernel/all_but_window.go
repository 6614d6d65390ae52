package kernel

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
)

// AllButHeaps is e + p + 2a + 1, where a is the largest barred number.
func AllButHeaps(largestBarred int, r certificate.Relation) int64 {
	return Sum(max(0, r.E), r.P, 2*int64(largestBarred), 1)
}

// allButWindow decides G(n+p) = G(n) + s from 2a + 1 consecutive n. A value is
// fixed by the 2a + 1 before it, in a way that commutes with adding s.
func (k checker) allButWindow(c certificate.Regularity, p plan.AllButWindow) (Outcome, error) {
	a, isAllBut := c.Game.AllBut()
	if !isAllBut || c.WithPass() || len(c.Relation.Residues) > 0 {
		return Outcome{}, needs("an all-but game without a pass, and S empty")
	}
	scanned, err := k.window(c, AllButHeaps(a, c.Relation))
	if err != nil {
		return Outcome{}, err
	}
	return scanned.provedIf(c, p), nil
}
