package window

import (
	"math/bits"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/internal/testkit/bruteforce"
)

// spike returns zeros, but for one value at one heap.
func spike(heap int64, value uint64) []uint64 {
	v := make([]uint64, 200)
	v[heap] = value
	return v
}

// A large value raises h at the last heap of its range, and not at the next.
func TestRangesOfTheMaximaForH(t *testing.T) {
	const large = 8
	code, zeros := bruteforce.Code(t, "0.26"), spike(0, 0)
	r := certificate.Relation{E: 5, P: 4}
	allInS := certificate.Relation{E: 5, P: 4, Residues: []int64{0, 1, 2, 3}}
	noneInS := certificate.Relation{E: 5, P: 4, Saltus: 16}
	corollary := func(h int64, G, H []uint64) Check { return Corollary1(code, r, &h, G, H)[2] }
	for _, c := range []struct {
		name  string
		last  int64
		check func(h int64, v []uint64) Check
	}{
		{"Corollary 1, G", 5 + 4, func(h int64, v []uint64) Check { return corollary(h, v, zeros) }},
		{"Corollary 1, H", 5 + 4, func(h int64, v []uint64) Check { return corollary(h, zeros, v) }},
		{"Theorem 1, G", 5 + 4, func(h int64, v []uint64) Check { return condition2(noneInS, h, v, zeros) }},
		{"Theorem 1, H outside S", 5, func(h int64, v []uint64) Check { return condition2(noneInS, h, zeros, v) }},
		{"Theorem 1, H in S", 2*5 + 6*4, func(h int64, v []uint64) Check { return condition2(allInS, h, zeros, v) }},
	} {
		if check := c.check(int64(bits.Len(large)), spike(c.last, large)); !check.OK {
			t.Errorf("%s: heap %d is not read: %s", c.name, c.last, check.Detail)
		}
		if check := c.check(0, spike(c.last+1, large)); !check.OK {
			t.Errorf("%s: heap %d is read: %s", c.name, c.last+1, check.Detail)
		}
	}
}

func TestLoweringReadsOneWholeLiftedPeriod(t *testing.T) {
	r := certificate.Relation{E: 2, P: 3}.Normal()
	lifted := Lift(r, 10, 4)
	const last = 10 + 12 + 3
	if Lowers(r, lifted, spike(last, 1)) || !Lowers(r, lifted, spike(last+1, 1)) {
		t.Errorf("the last heap read is not %d", last)
	}
}

// Each period differs from a shorter one at a single heap, wherever that falls.
func TestLeastSeesEveryHeapOfThePeriod(t *testing.T) {
	r := certificate.Relation{E: 5, P: 12}.Normal()
	for heap := r.E + 1; heap <= r.E+r.P; heap++ {
		if least := Least(r, spike(heap, 1)); least.P != r.P {
			t.Errorf("with one odd value at heap %d, the least period is %d", heap, least.P)
		}
	}
}

func TestTheShorterWindowIsTheLemmas(t *testing.T) {
	const e, p, w, k = 1000, 200, 30, 4
	if got := ShorterWindowHeaps(bruteforce.Code(t, "0.4004"), certificate.Relation{E: e, P: p}, w); got != e+p+w+k+1 {
		t.Errorf("the window ends at heap %d", got)
	}
}
