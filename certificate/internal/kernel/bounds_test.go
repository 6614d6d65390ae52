package kernel

import (
	"math/bits"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/internal/testkit/bruteforce"
)

// A large value raises h at the last heap of its range, and not at the next.
func TestRangesOfTheMaximaForH(t *testing.T) {
	const large = 8
	code, zeros := bruteforce.Code(t, "0.26"), spike(200, 0)
	r := certificate.Relation{E: 5, P: 4}
	allInS := certificate.Relation{E: 5, P: 4, Residues: []int64{0, 1, 2, 3}}
	noneInS := certificate.Relation{E: 5, P: 4, Saltus: 16}
	corollary := func(h int64, G, H []uint64) Condition {
		return corollary1Conditions(code, r, plan.Corollary1{H: h, HasH: true}, G, H)[2]
	}
	for _, c := range []struct {
		name  string
		last  int64
		check func(h int64, v []uint64) Condition
	}{
		{"Corollary 1, G", 5 + 4, func(h int64, v []uint64) Condition { return corollary(h, v, zeros) }},
		{"Corollary 1, H", 5 + 4, func(h int64, v []uint64) Condition { return corollary(h, zeros, v) }},
		{"Theorem 1, G", 5 + 4, func(h int64, v []uint64) Condition { return condition2(noneInS, h, v, zeros) }},
		{"Theorem 1, H outside S", 5, func(h int64, v []uint64) Condition { return condition2(noneInS, h, zeros, v) }},
		{"Theorem 1, H in S", 2*5 + 6*4, func(h int64, v []uint64) Condition { return condition2(allInS, h, zeros, v) }},
	} {
		if check := c.check(int64(bits.Len(large)), spike(200, large, c.last)); !check.OK {
			t.Errorf("%s: heap %d is not read", c.name, c.last)
		}
		if check := c.check(0, spike(200, large, c.last+1)); !check.OK {
			t.Errorf("%s: heap %d is read", c.name, c.last+1)
		}
	}
}

func TestTheShorterWindowIsTheLemmas(t *testing.T) {
	const e, p, w, k = 1000, 200, 30, 4
	if got := ShorterWindowHeaps(bruteforce.Code(t, "0.4004"), certificate.Relation{E: e, P: p}, w); got != e+p+w+k+1 {
		t.Errorf("the window ends at heap %d", got)
	}
}
