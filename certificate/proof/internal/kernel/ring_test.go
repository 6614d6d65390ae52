package kernel

import (
	"math/rand/v2"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine/fast"
)

func TestRingMatchesAList(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for range 2000 {
		r := ring{p: 1 + random.IntN(24)}
		d := 1 + random.IntN(r.p)
		var all []uint64
		for planes := 1; len(all) < 120; planes = min(2, planes+random.IntN(4)/3) {
			b := fast.Block{First: int64(len(all)), Bytes: make([][]uint8, planes)}
			want := -1
			for i := range 1 + random.IntN(40) {
				n, value := len(all), uint64(random.IntN(2))<<(8*random.IntN(planes))
				if n >= d && random.IntN(30) > 0 {
					value = all[n-d]
				}
				if all = append(all, value); n >= r.p && value != all[n-r.p] {
					want = i
				}
				for j := range b.Bytes {
					b.Bytes[j] = append(b.Bytes[j], uint8(value>>(8*j)))
				}
			}
			r.widen(r.p, planes)
			if got := r.lastChange(b); got != want && (want >= 0 || int(b.First)+got >= r.p) {
				t.Fatalf("p = %d, %v: the last change is at %d, want %d", r.p, all, got, want)
			}
			for n := max(r.p, int(b.First)); n < len(all); n++ {
				if got := r.before(b, n-int(b.First)); got != all[n-r.p] {
					t.Fatalf("p = %d, %v: before heap %d came %d", r.p, all, n, got)
				}
			}
			r.push(b)
		}
		lastPeriod := append([]uint64{0}, all[len(all)-r.p:]...)
		if want := least(certificate.Relation{P: int64(r.p)}, lastPeriod).P; r.leastPeriod() != want {
			t.Fatalf("%v: the least period is %d, want %d", lastPeriod, r.leastPeriod(), want)
		}
	}
}
