package fast

import (
	"context"
	"math"
	"slices"

	"github.com/mexcheck/mexcheck/engine"
)

// Fewer nanoseconds than a step takes on any processor of today.
const (
	perTake   = 0.1   // a move that leaves one heap
	perListed = 0.015 // a split listed with vectors
	perScalar = 0.1   // a split listed without them
)

// Below firstProbed heaps even the hardest pass is quick, and an estimate
// computes no value. It computes at most mostProbed.
const firstProbed, mostProbed = 1 << 17, 1 << 16

// Estimate gives lower bounds on the time and memory that a new engine's
// Values(withPass, last) takes. It depends on nothing but its arguments.
//
// What a pass costs depends on how soon G is periodic. So for many heaps with a
// pass it computes the start of G, which takes a small share of what it estimates.
func Estimate(code engine.Code, withPass bool, last int64) (seconds float64, bytes int64) {
	heaps, sequences := float64(max(last, 0))+1, 1.0
	nanoseconds := heaps
	if withPass {
		nanoseconds, sequences = 5*heaps, 2
	}
	head, block := movesOf(code), blockOf(code)
	for _, u := range slices.Concat(head.one, block.one, barredOf(code)) {
		nanoseconds += sequences * perTake * max(0, heaps-float64(u))
	}
	splitting := max(0, heaps-float64(code.K()+code.Block())) // the heaps that have every kind of move
	switch {
	case !code.IsOctal():
		if nanoseconds += heaps * heaps / 8; withPass {
			nanoseconds += splitting * splitting / 4
		}
	case code.MaxParts() < 2:
	case !code.IsFinite():
		if nanoseconds += perListed * splitting * splitting / 4; withPass {
			nanoseconds += perListed * splitting * splitting * 3 / 4
		}
	case withPass && last >= firstProbed:
		// Heap n lists n splits, or by a period 2(e+p) for each splitting move.
		byPeriod := perScalar * 2 * float64(len(head.two)) * float64(leastSpan(code, last, len(head.two)))
		listed := min(splitting, byPeriod/perListed)
		nanoseconds += perListed*listed*listed/2 + byPeriod*(splitting-listed)
	}
	return nanoseconds / 1e9, leastBytes(code, withPass, last)
}

// leastSpan is a lower bound on e + p, for any period of G.
func leastSpan(code engine.Code, last int64, splittingMoves int) int {
	depth := int(float64(min(last/16, mostProbed)) / math.Sqrt(float64(splittingMoves)))
	probe := New(code, Options{Workers: 1})
	for n := min(4*firstLook, depth); ; n = min(4*n, depth) {
		g, err := probe.Values(context.Background(), false, n)
		if err != nil {
			return 0
		}
		if found := provePeriod(g, code.K()); found.p > 0 {
			return found.e + found.p
		}
		if n == depth {
			return max(0, n-code.K()) / 2
		}
	}
}

func leastBytes(code engine.Code, withPass bool, last int64) int64 {
	aHeap := 8.0
	if withPass {
		aHeap += 8
	}
	if !code.IsOctal() {
		aHeap += 8
	}
	if size := aHeap * (float64(max(last, 0)) + 1); size < math.MaxInt64 {
		return int64(size)
	}
	return math.MaxInt64
}
