package search

import (
	"math/bits"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
)

// CommonMultiple returns the least m for which p0 divides mp.
func CommonMultiple(p, p0 int64) int64 { return p0 / gcd(p, p0) }

// Theorem1Lift proposes the multiple m and the h with which Theorem 1 accepts
// a true relation r, once its e is raised to e. The underlying game has period
// p0 from e on, and G and H reach heap e + max(p, p0). All numbers are heaps
// or values that were computed, so far below 2^31, and nothing overflows.
func Theorem1Lift(r certificate.Relation, e, p0 int64, k int, G, H []uint64) (m, h int64) {
	bounded := slices.Max(G[:e+p0+1])
	for n, value := range H[:e+r.P+1] {
		if int64(n) <= e || r.InS(int64(n)) {
			bounded = max(bounded, value)
		}
	}
	h = int64(bits.Len64(bounded))

	forPeriod, forSaltus := CommonMultiple(r.P, p0), CommonMultiple(r.Saltus, 1<<h)
	unit := forPeriod * CommonMultiple(forPeriod, forSaltus)
	// Condition 6 asks that most + (m-1)s < 5ms, at worst.
	most := int64(slices.Max(H[:e+r.P+1]))
	atLeast := max(1, (int64(k)+r.P-1)/r.P, (most/r.Saltus+3)/4)
	return (atLeast + unit - 1) / unit * unit, h
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
