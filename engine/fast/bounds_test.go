package fast

import (
	"testing"

	"github.com/mexcheck/mexcheck/engine/fast/internal/simd"
)

// The reach rests on this bound, and so does the shorter window.
func TestSearchBoundsTheSmallerPartOfTheSplitThatItFinds(t *testing.T) {
	const n, taken = 2001, 1
	for level := range simd.Best() + 1 {
		r := newRun[uint8](cramped(parse(t, "0.4"), level, 1))
		r.g = make([]uint8, n)
		for a := 1; a <= (n-taken)/2-1; a++ {
			clear(r.g)
			r.g[a], r.g[n-taken-a] = 1, 2 // the only split of value 3
			for _, skip := range []int{0, a - 1} {
				if bound := r.search(n, 3, skip); bound < a {
					t.Fatalf("%s: a part of %d, past %d, is given the bound %d", level, a, skip, bound)
				}
			}
			if bound := r.search(n, 3, a); bound != 0 {
				t.Fatalf("%s: a part of %d is not skipped", level, a)
			}
		}
	}
}

// Heap n has every value as an option but one, which lies below its candidate.
func TestACandidateIsNotConfirmedIfAnyLowerRareValueIsMissing(t *testing.T) {
	const n, taken, top = 400, 1, 64
	for level := range simd.Best() + 1 {
		for missing := range uint8(top) {
			r := newRun[uint8](cramped(parse(t, "0.4"), level, 1))
			r.g, r.done = make([]uint8, n+1), n
			for a := 1; a <= (n-taken)/2; a++ { // each larger part has value 0
				if r.g[a] = uint8(a % top); r.g[a] == missing {
					r.g[a] ^= 1
				}
			}
			r.g[n] = top - 1
			r.listBacks()
			j := job{from: n, to: n + 1}
			(&confirmer[uint8]{run: r}).confirm(t.Context(), &j)
			if got, want := j.confirmed > n, missing == top-1; got != want {
				t.Errorf("%s: with %d missing, whether %d is confirmed is %t", level, missing, top-1, got)
			}
		}
	}
}
