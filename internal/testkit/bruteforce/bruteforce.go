// Package bruteforce is what the tests hold the rules against: plain loops over
// many heaps, sharing no code with the rules.
package bruteforce

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
)

// Code parses a game.
func Code(t testing.TB, text string) engine.Code {
	t.Helper()
	code, err := engine.ParseCode(text)
	if err != nil {
		t.Fatal(err)
	}
	return code
}

// RandomCode has up to so many places, with digits below base, which is 8 or 16.
func RandomCode(t testing.TB, random *rand.Rand, base, places int) engine.Code {
	text := fmt.Sprintf("%X.", 4*random.IntN(base/4))
	for range 1 + random.IntN(places) {
		text += fmt.Sprintf("%X", random.IntN(base))
	}
	return Code(t, text)
}

// Values are the reference engine's.
func Values(t testing.TB, code engine.Code, withPass bool, last int64) []uint64 {
	t.Helper()
	v, err := engine.NewReference(code, engine.HeapPass).Values(t.Context(), withPass, int(last))
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// Counterexample is the least heap of v at which the relation is wrong, with
// the value that the relation gives it, or -1.
func Counterexample(r certificate.Relation, v []uint64) (heap int64, expected uint64) {
	for heap = r.E + 1 + r.P; heap < int64(len(v)); heap++ {
		if expected = v[heap-r.P]; !slices.Contains(r.Residues, heap%r.P) {
			expected += uint64(r.Saltus)
		}
		if v[heap] != expected {
			return heap, expected
		}
	}
	return -1, 0
}

// ReadOff is the relation with this e and p that the first period after e
// suggests. It reads v up to heap e + 2p.
func ReadOff(v []uint64, e, p int64) certificate.Relation {
	r := certificate.Relation{E: e, P: p, Residues: []int64{}}
	for n := e + 1; n <= e+p; n++ {
		if v[n+p] <= v[n] {
			r.Residues = append(r.Residues, n%p)
		} else if r.Saltus == 0 {
			r.Saltus = int64(v[n+p] - v[n])
		}
	}
	if slices.Sort(r.Residues); r.Saltus == 0 {
		r.Residues = []int64{}
	}
	return r
}

// Least is the relation that fits all of v with the least p ≤ maxP, and then the least e ≤ maxE.
func Least(v []uint64, maxE, maxP int64) (certificate.Relation, bool) {
	for p := int64(1); p <= maxP; p++ {
		if heap, _ := Counterexample(ReadOff(v, maxE, p), v); heap >= 0 {
			continue
		}
		for e := int64(0); ; e++ {
			if heap, _ := Counterexample(ReadOff(v, e, p), v); heap < 0 {
				return ReadOff(v, e, p), true
			}
		}
	}
	return certificate.Relation{}, false
}

// Mistakes are the relation with a wrong saltus, and with one residue moved into or out of S.
func Mistakes(r certificate.Relation, residue int64) []certificate.Relation {
	steeper, moved := r, r
	steeper.Saltus++
	if i, found := slices.BinarySearch(r.Residues, residue); found {
		moved.Residues = slices.Delete(slices.Clone(r.Residues), i, i+1)
	} else {
		moved.Residues = slices.Insert(slices.Clone(r.Residues), i, residue)
	}
	if r.Saltus == 0 { // then the residue is the only one that climbs
		moved.Saltus, moved.Residues = 1, nil
		for other := range r.P {
			if other != residue {
				moved.Residues = append(moved.Residues, other)
			}
		}
	}
	return []certificate.Relation{steeper, moved}
}

// PassIf is Horrocks and Nowakowski's pass, or none.
func PassIf(withPass bool) engine.Pass {
	if withPass {
		return engine.HeapPass
	}
	return engine.NoPass
}
