package job

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
)

var kayles = must(engine.ParseCode("0.77"))

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func periodic(e, p int64) certificate.Regularity {
	return certificate.Regularity{Sequence: engine.Sequence{Game: kayles}, Relation: certificate.Relation{E: e, P: p}, Method: certificate.Auto}
}

func regressions(then, now []certificate.Claim) []string {
	proved := func(claim certificate.Claim) proof.Result {
		return proof.Result{Status: proof.Proved, Verdict: proof.Pass, Certificate: &certificate.Certificate{Claim: claim}}
	}
	var text bytes.Buffer
	for _, claim := range then {
		text.Write(must(json.Marshal(proved(claim))))
	}
	baseline := must(ReadBaseline("baseline", &text, func(c certificate.Claim) string { return certificate.Certificate{Claim: c}.Fingerprint() }))
	for _, claim := range now {
		baseline.add(proved(claim), false)
	}
	return baseline.regressions()
}

func TestTheIndexAgreesWithComparingEveryPair(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	claims := func() (claims []certificate.Claim) {
		for range 1 + random.IntN(8) {
			claims = append(claims, periodic(70+random.Int64N(3), 12*(1+random.Int64N(1+random.Int64N(60)))))
		}
		return claims
	}
	for range 1000 {
		then, now := claims(), claims()
		var want []string
		for _, claim := range then {
			earlier := claim.(certificate.Regularity).Relation
			if !slices.ContainsFunc(now, func(c certificate.Claim) bool {
				later := c.(certificate.Regularity).Relation
				return later.E <= earlier.E && earlier.P%later.P == 0
			}) {
				want = append(want, certificate.Certificate{Claim: claim}.Fingerprint()+" was proved in the baseline, and follows from no claim proved now")
			}
		}
		if got := regressions(then, now); !slices.Equal(got, want) {
			t.Fatalf("from %v to %v gives %q", then, now, got)
		}
	}
}

func TestWhatFollowsFromWhat(t *testing.T) {
	values := func(first, last int64) certificate.Claim {
		return certificate.Values{Sequence: engine.Sequence{Game: kayles}, ValuesFrom: first, Values: make([]uint64, last-first+1)}
	}
	plain, eventual, listed, printed := periodic(70, 12), periodic(0, 12), periodic(70, 12), periodic(70, 12)
	eventual.AnyPreperiod, listed.Exceptions, printed.Values, printed.ValuesFrom = true, []int64{70}, []uint64{1, 2, 3}, 1
	type claims = []certificate.Claim
	for i, c := range []struct {
		then    certificate.Claim
		now     claims
		follows bool
	}{
		{eventual, claims{plain}, true},
		{eventual, claims{eventual}, true},
		{plain, claims{eventual}, false},
		{plain, claims{listed}, true},
		{listed, claims{listed}, true},
		{listed, claims{plain}, false},
		{plain, claims{values(1, 200)}, false},
		{values(1, 3), claims{plain}, false},
		{values(1, 3), claims{printed}, true},
		{values(5, 9), claims{values(5, 9)}, true},
		{values(5, 9), claims{values(6, 9)}, false},
		{values(5, 9), claims{values(5, 8)}, false},
		{values(5, 9), claims{values(8, 9), values(1, 7), values(2, 3)}, true},
		{values(5, 9), claims{values(8, 9), values(1, 6)}, false},
	} {
		if got := regressions(claims{c.then}, c.now); (len(got) == 0) != c.follows {
			t.Errorf("case %d gives %q", i, got)
		}
	}
}

// Each row has its own period, and none follows from a row of the other run.
func BenchmarkBaselineOfOneGame(b *testing.B) {
	for _, rows := range []int64{10_000, 100_000} {
		var then, now []certificate.Claim
		for k := range rows {
			then, now = append(then, periodic(70, 12*(k+1))), append(now, periodic(71, 12*(k+1)))
		}
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			for b.Loop() {
				regressions(then, now)
			}
		})
	}
}
