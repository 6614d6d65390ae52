// Package search proposes relations and lifts. Nothing here is trusted: what
// it proposes counts only once a rule has checked it.
package search

import (
	"context"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
)

// Regularity returns the relation with the least p ≤ maxPeriod, and then the
// least e ≥ 0, that fits all of v(0..N) and has 2(e+p) + k ≤ N.
func Regularity(ctx context.Context, v []uint64, k int, maxPeriod int64) (r certificate.Relation, found bool, err error) {
	room := int64(len(v)-1-k) / 2 // for e + p
	for p := int64(1); p <= min(maxPeriod, room); p++ {
		if r, fits := fit(v, p, room-p); fits {
			return r, true, nil
		}
		if err := ctx.Err(); err != nil {
			return r, false, err
		}
	}
	return r, false, nil
}

// fit reads s and S off the last period of v, and walks back to the last
// exception, which must be at most maxE.
func fit(v []uint64, p, maxE int64) (certificate.Relation, bool) {
	last := int64(len(v)-1) - p // the largest n that can be tested
	step := func(n int64) int64 { return int64(v[n+p]) - int64(v[n]) }
	r := certificate.Relation{P: p}
	for r.E = last; r.E > last-p; r.E-- {
		switch d := step(r.E); {
		case d < 0, d > 0 && r.Saltus > 0 && d != r.Saltus:
			return r, false
		case d > 0:
			r.Saltus = d
		}
	}
	for r.E > 0 && step(r.E) == step(r.E+p) {
		r.E--
	}
	if r.E > maxE {
		return r, false
	}
	for n := last; n > last-p && r.Saltus > 0; n-- {
		if step(n) == 0 {
			r.Residues = append(r.Residues, n%p)
		}
	}
	slices.Sort(r.Residues)
	return r.Normal(), true
}
