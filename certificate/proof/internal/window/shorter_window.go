package window

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
)

// ShorterWindow is the name of a lemma for octal games with a sparse space.
//
// Let N be ShorterWindowHeaps for a number w. Suppose that every heap n with
// w < n ≤ N is common in one colouring, and that each value below G(n) is that
// of a move from n that leaves fewer than two heaps, or a heap of at most w
// beans. If G(n+p) = G(n) for e < n ≤ N - p, then it is so for all n > e.
const ShorterWindow = "shorter window"

// ShorterWindowHeaps is e + p + w + k + 1.
func ShorterWindowHeaps(code engine.Code, r certificate.Relation, w int64) int64 {
	return Sum(r.E, r.P, w, int64(code.K()), 1)
}
