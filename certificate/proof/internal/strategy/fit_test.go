package strategy

import (
	"math/rand/v2"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/internal/testkit/bruteforce"
)

func TestFitAgainstTryingEveryEAndP(t *testing.T) {
	const heaps, maxPeriod = 90, 20
	random := rand.New(rand.NewPCG(15, 16))
	sapp := 0
	for i := range 1500 {
		code := bruteforce.RandomCode(t, random, 8+8*(i%4/3), 3)
		v := bruteforce.Values(t, code, i%3 > 0, heaps)
		var want *certificate.Relation
		for p := int64(1); p <= maxPeriod && want == nil; p++ {
			for e := int64(0); 2*(e+p)+int64(code.K()) <= heaps && want == nil; e++ {
				if heap, _ := bruteforce.Counterexample(bruteforce.ReadOff(v, e, p), v); heap < 0 {
					want = new(bruteforce.ReadOff(v, e, p))
				}
			}
		}
		got, found, err := fitValues(t.Context(), v, code.K(), maxPeriod)
		if err != nil || found != (want != nil) || found && !got.Equal(*want) {
			t.Fatalf("%s: got %s, %v, %v; want %v", code, got, found, err, want)
		}
		if found && len(got.Residues) > 0 {
			sapp++
		}
	}
	if sapp == 0 {
		t.Error("no game was sapp regular")
	}
}
