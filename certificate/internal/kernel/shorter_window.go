package kernel

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/engine"
)

// ShorterWindowHeaps is N = e + p + w + k + 1.
//
// Suppose that every heap n with w < n ≤ N is common in one colouring, and that
// each value below G(n) is that of a move from n that leaves fewer than two
// heaps, or a heap of at most w beans. That is what a stream's reach w says. If
// G(n+p) = G(n) for e < n ≤ N - p, then it is so for all n > e.
func ShorterWindowHeaps(code engine.Code, r certificate.Relation, w int64) int64 {
	return Sum(max(0, r.E), r.P, w, int64(code.K()), 1)
}

func (k checker) shorterWindow(c certificate.Regularity, p plan.ShorterWindow) (Outcome, error) {
	return k.onePass(c, p.RaiseTo, true)
}
