package guess

import (
	"context"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
)

// Relation returns the one with the least p ≤ maxPeriod, and then the least e ≥ 0,
// that fits all the values, from heap 0 to N, and has 2(e+p) + k ≤ N.
func Relation(ctx context.Context, v engine.Values, k int, maxPeriod int64) (_ certificate.Relation, found bool, _ error) {
	return fit(ctx, v, (v.Last()-int64(k))/2, maxPeriod, fitTail)
}

// Periodic is [Relation] with s = 0, and with e + p ≤ room.
func Periodic(ctx context.Context, v engine.Values, room int64) (_ certificate.Relation, found bool, _ error) {
	return fit(ctx, v, room, room, func(v engine.Values, p int64) (r certificate.Relation, isRegular bool) {
		for r.E, r.P = v.Last()-p, p; r.E > 0 && v.At(r.E) == v.At(r.E+p); {
			r.E--
		}
		return r, true
	})
}

func fit(ctx context.Context, v engine.Values, room, maxPeriod int64, fitTail func(engine.Values, int64) (certificate.Relation, bool)) (r certificate.Relation, found bool, err error) {
	last := v.Last()
	maxPeriod = min(maxPeriod, room)
	// A multiple of a period has the same last exception, if the tail shows it.
	// Skipping those keeps the search linear on a long tail that starts too late.
	isTooLate := make([]bool, max(0, maxPeriod)+1)
	tried := 0
	var kinks []int64 // heaps at which the latest long walks ended
	for p := int64(1); p <= maxPeriod; p++ {
		if isTooLate[p] || breaksAt(kinks, v, p, room-p) {
			continue
		}
		r, isRegular := fitTail(v, p)
		if isRegular && r.E+p <= room {
			return withResidues(r, v), true, nil
		}
		if last-p-r.E > longWalk {
			kinks = append([]int64{r.E, r.E + p}, kinks[:min(len(kinks), mostKinks-2)]...)
		}
		for multiple := 2 * p; isRegular && multiple <= min(maxPeriod, last-r.E-2*p); multiple += p {
			isTooLate[multiple] = true
		}
		if tried++; tried%64 == 0 && ctx.Err() != nil {
			return r, false, ctx.Err()
		}
	}
	return r, false, nil
}

const longWalk, mostKinks = 256, 8

// breaksAt reports whether the steps beside one of the heaps rule out period p
// past e. Values that run straight for long, as in a set with a large member,
// would otherwise make every p walk back to the same kink.
func breaksAt(kinks []int64, v engine.Values, p, e int64) bool {
	last := v.Last() - p
	step := func(n int64) int64 { return int64(v.At(n+p)) - int64(v.At(n)) }
	var saltus int64
	for _, kink := range kinks {
		for _, n := range [...]int64{last, kink, kink + 1, kink - p, kink + 1 - p} {
			if n <= e || n > last {
				continue
			}
			d := step(n)
			if d < 0 || d > 0 && saltus > 0 && d != saltus || d != step(last-(last-n)%p) {
				return true
			}
			saltus = max(saltus, d)
		}
	}
	return false
}

// fitTail reads s off the last period of v, and walks back to the last exception.
func fitTail(v engine.Values, p int64) (_ certificate.Relation, isRegular bool) {
	last := v.Last() - p // the largest n that can be tested
	step := func(n int64) int64 { return int64(v.At(n+p)) - int64(v.At(n)) }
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
	return r, true
}

func withResidues(r certificate.Relation, v engine.Values) certificate.Relation {
	for n := r.E + 1; n <= r.E+r.P && r.Saltus > 0; n++ {
		if v.At(n+r.P) == v.At(n) {
			r.Residues = append(r.Residues, n%r.P)
		}
	}
	slices.Sort(r.Residues)
	return r.Normal()
}
