package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/testkit/bruteforce"
)

// exceptionsByHand steps back from the end of v, one period at a time.
func exceptionsByHand(r certificate.Relation, v []uint64) []int64 {
	continued, heaps := make([]int64, len(v)), []int64{}
	for n := int64(len(v)) - 1; n >= 1; n-- {
		if continued[n] = int64(v[n]); n+r.P < int64(len(v)) {
			continued[n] = continued[n+r.P] - int64(r.Step(n))
		}
		if continued[n] != int64(v[n]) {
			heaps = slices.Insert(heaps, 0, n)
		}
	}
	return heaps
}

func TestLeastFormsAndExceptionsAgainstBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	tried, withExceptions := 0, 0
	for i := range 400 {
		s := engine.Sequence{Game: bruteforce.RandomCode(t, random, 8, 3), Pass: []engine.Pass{engine.NoPass, engine.HeapPass}[min(1, i%4)]}
		source := trueValues(t, s, 600)
		want, found := bruteforce.Least(source.H, 40, 24)
		if !found {
			continue
		}
		tried++
		lifted, _ := Lift(want, want.E+random.Int64N(9), 1+random.Int64N(4))
		if !isTrue(lifted, source.H) {
			t.Fatalf("%s: (%s) does not follow from (%s)", s, lifted, want)
		}
		early := want
		if early.E--; isTrue(early, source.H) {
			want = early
		}
		claim := certificate.Bare(s, lifted)
		regular := Fact{origin: &testKernel, claim: claim, holds: true}
		if got := mustCheck(t, source, claim, plan.Least{}, regular).Least; !got.isAbout(certificate.Bare(s, want)) {
			t.Fatalf("%v, %s: the least form is %s, want %s", s, lifted, got.Relation(), want)
		}
		decide := func(listed []int64) Verdict {
			whole := claim
			whole.Exceptions = listed
			return mustDecide(t, Goal{Claim: whole}, regular, mustCheck(t, source, claim, plan.Exceptions{Most: len(listed)}, regular).Fact)
		}

		heaps := exceptionsByHand(want, source.H)
		wrong := map[int64][]int64{500: append(slices.Clone(heaps), 500)}
		if len(heaps) > 0 {
			withExceptions++
			wrong[heaps[0]], wrong[heaps[len(heaps)-1]] = heaps[1:], heaps[:len(heaps)-1]
		}
		if !decide(heaps).Passes() {
			t.Fatalf("%v, %s: the exceptions %v are not accepted", s, lifted, heaps)
		}
		for heap, list := range wrong {
			verdict := decide(list)
			if _, listed, _ := verdict.Exceptions(); !verdict.Refutes() || listed.WrongAt != heap {
				t.Fatalf("%v, %s: the list %v does not fail at %d", s, lifted, list, heap)
			}
		}
	}
	if tried < 100 || withExceptions < 50 {
		t.Errorf("only %d games were regular, %d with exceptions", tried, withExceptions)
	}
}

// Each period differs from a shorter one at a single heap, wherever that falls.
func TestLeastSeesEveryHeapOfThePeriod(t *testing.T) {
	r := certificate.Relation{E: 5, P: 12}.Normal()
	for heap := r.E + 1; heap <= r.E+r.P; heap++ {
		if got := least(r, spike(200, 1, heap)); got.P != r.P {
			t.Errorf("with one odd value at heap %d, the least period is %d", heap, got.P)
		}
	}
}

func TestLiftingReadsOneWholeLiftedPeriod(t *testing.T) {
	const last = 10 + 12 + 3
	claim := certificate.Bare(plain(t, "0.3"), certificate.Relation{E: 2, P: 3})
	lifting := plan.Lifting{E: 10, M: 4, Lift: plan.GuySmith{}} // whose own window ends at heap 23
	for heap, want := range map[int64]bool{last: false, last + 1: true} {
		if got := mustCheck(t, &listed{G: spike(200, 1, heap)}, claim, lifting).Fact.IsTrue(); got != want {
			t.Errorf("with an odd value at heap %d, proved is %t", heap, got)
		}
	}
}
