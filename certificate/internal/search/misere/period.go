package misere

import (
	"slices"

	"github.com/mexcheck/mexcheck/certificate/internal/kernel/monoid"
	"github.com/mexcheck/mexcheck/engine"
)

// period returns the least period of phi, and the least e for it, if phi goes
// as far as the periodicity theorem asks.
func period(game engine.Code, phi []element) (e, p int64, found bool) {
	// border[i] is the longest proper border of the last i+1 elements, read backwards.
	back := slices.Clone(phi[1:])
	slices.Reverse(back)
	border := make([]int, len(back))
	for i := range back {
		if i > 0 {
			b := border[i-1]
			for b > 0 && back[b] != back[i] {
				b = border[b-1]
			}
			if back[b] == back[i] {
				border[i] = b + 1
			}
		}
		e, p = int64(len(back)-i-1), int64(i+1-border[i])
		if monoid.LastHeap(game, e, p) <= int64(len(back)) {
			e, p = LeastPeriod(phi, e, p)
			return e, p, true
		}
	}
	return 0, 0, false
}

// LeastPeriod returns the least p, and then the least e, of elements that repeat with period p past heap e.
func LeastPeriod(phi []element, e, p int64) (leastE, leastP int64) {
	cycle := phi[e+1 : e+p+1]
	leastP = 1
	for p%leastP != 0 || !slices.Equal(cycle[leastP:], cycle[:p-leastP]) {
		leastP++
	}
	for e > 0 && phi[e] == phi[e+leastP] {
		e--
	}
	return e, leastP
}
