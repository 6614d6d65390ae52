package window

import (
	"fmt"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
)

func corollary1Window(code engine.Code, r certificate.Relation) int64 {
	return Sum(Times(2, Sum(r.E, r.P)), int64(code.K()))
}

// Corollary1Heaps is the last heap that [Corollary1] reads.
func Corollary1Heaps(code engine.Code, r certificate.Relation) int64 {
	return Sum(corollary1Window(code, r), r.P)
}

// Corollary1 returns conditions which, if all hold, prove H(n+p) = H(n) for all n > e.
// The corollary has no h; one that is given must be what Theorem 1 would ask.
func Corollary1(code engine.Code, r certificate.Relation, h *int64, G, H []uint64) []Check {
	if !code.IsOctal() || r.Saltus != 0 || r.E < 0 {
		panic("Corollary 1 needs an octal game, s = 0 and e ≥ 0")
	}
	through := corollary1Window(code, r)
	statement := fmt.Sprintf("H(n+%d) = H(n) for %d < n ≤ %d", r.P, r.E, through)
	checks := []Check{
		GuySmith(code, r, G),
		relationCheck("condition 2", statement, "H", r, H, through, everyHeap),
	}
	if h != nil {
		mostG, _ := largest(G, r.E+r.P, everyHeap)
		mostH, _ := largest(H, r.E+r.P, everyHeap)
		maxima := fmt.Sprintf("max G(n) = %d and max H(n) = %d for n ≤ %d", mostG, mostH, r.E+r.P)
		checks = append(checks, leastPowerCheck("h", maxima, *h, max(mostG, mostH), r.E+r.P))
	}
	return checks
}
