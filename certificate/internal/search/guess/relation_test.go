package guess

import (
	"context"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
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
		got, found, err := Relation(t.Context(), engine.ReadOnly(0, v), code.K(), maxPeriod)
		if err != nil || found != (want != nil) || found && !got.Equal(*want) {
			t.Fatalf("%s: got %s, %v, %v; want %v", code, got, found, err, want)
		}
		for kink := int64(0); found && kink <= heaps; kink++ {
			if breaksAt([]int64{kink}, engine.ReadOnly(0, v), got.P, got.E) {
				t.Fatalf("%s: heap %d rules out %s", code, kink, got)
			}
		}
		if found && got.E > 0 && !breaksAt([]int64{got.E}, engine.ReadOnly(0, v), got.P, got.E-1) {
			t.Fatalf("%s: its last exception does not rule out a lower e than %s", code, got)
		}
		if found && len(got.Residues) > 0 {
			sapp++
		}
	}
	if sapp == 0 {
		t.Error("no game was sapp regular")
	}
}

// counting is a context that counts how often it is asked, which is once in 64 walks.
type counting struct {
	context.Context
	asks int
}

func (c *counting) Err() error { c.asks++; return nil }

// With one barred number a, the values rise by 1 and drop back once in 2a heaps.
func TestFitWalksFewPeriodsOfValuesThatRunStraight(t *testing.T) {
	const a = 20_000
	v := make([]uint64, 5*a+a/3)
	for n := range v {
		v[n] = uint64(n/(2*a)*a + n%a)
	}
	ctx := &counting{Context: t.Context()}
	got, found, err := Relation(ctx, engine.ReadOnly(0, v), a, math.MaxInt64)
	if want := (certificate.Relation{P: 2 * a, Saltus: a}); err != nil || !found || !got.Equal(want) || ctx.asks > 10 {
		t.Errorf("got %s, %v, %v after %d walks; want %s", got, found, err, 64*ctx.asks, want)
	}
}
