package proof

import (
	"context"
	"encoding/csv"
	"errors"
	"flag"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/budget"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/fast"
	"github.com/mexcheck/mexcheck/internal/testkit/bruteforce"
)

// Records is exported for the tests outside the package.
var Records = flag.Bool("records", false, "also prove the published periods that need hundreds of millions of heaps")

func longClaim(t *testing.T, game string, e, p int64) certificate.Regularity {
	t.Helper()
	code, err := engine.ParseCode(game)
	if err != nil {
		t.Fatal(err)
	}
	return certificate.Regularity{Sequence: engine.Sequence{Game: code}, Relation: certificate.Relation{E: e, P: p}.Normal(), Method: certificate.Auto}
}

func verifyLong(t *testing.T, options Options, claim certificate.Regularity, want Status) Result {
	t.Helper()
	result, err := NewVerifier(options).Verify(t.Context(), certificate.Certificate{Claim: claim})
	if err != nil || result.Status != want {
		t.Fatalf("%s, %s: got %s (%s), error %v; want %s", claim.Game, claim.Relation, result.Status, result.Message, err, want)
	}
	return result
}

func wrongAt(heap int64, expected, actual uint64) *Counterexample {
	return &Counterexample{Heap: big.NewInt(heap), Expected: new(big.Int).SetUint64(expected), Actual: new(big.Int).SetUint64(actual)}
}

func repairedRelation(r Result) certificate.Relation {
	if r.Repaired == nil {
		return certificate.Relation{}
	}
	return r.Repaired.Claim.(certificate.Regularity).Relation
}

func TestPublishedPeriodsAreProvedAndLeast(t *testing.T) {
	file, err := os.Open("../../fixtures/flammenkamp-solved.csv")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows[1:19] {
		t.Run(row[0], func(t *testing.T) {
			preperiod, errE := strconv.ParseInt(row[2], 10, 64)
			p, errP := strconv.ParseInt(row[3], 10, 64)
			if err := errors.Join(errE, errP); err != nil {
				t.Fatal(err)
			}
			if preperiod > 1e8 && !*Records {
				t.Skip("needs -records")
			}
			claim := longClaim(t, row[0], preperiod-1, p)
			published := claim.Relation
			if least := verifyLong(t, Options{}, claim, Proved).Least(); !least.Equal(published) {
				t.Errorf("the least form is %s", least)
			}
			claim.Relation.E--
			result := verifyLong(t, Options{}, claim, Refuted)
			if heap := result.Counterexample().Heap.Int64(); heap != published.E+p {
				t.Errorf("with e lowered, refuted at heap %d", heap)
			}
			if preperiod > budget.LongWork && !repairedRelation(result).Equal(published) {
				t.Errorf("with e lowered, repaired to %s", repairedRelation(result))
			}
		})
	}
}

// The trail must agree with the plain rules on stored values.
func TestLongClaimsMatchThePlainRules(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, game := range []struct {
		code string
		e, p int64
	}{
		{"0.127", 46577, 4}, {"4.064", 94271, 16132}, {"0.77", 70, 12}, {"0.4", 53, 34}, {"0.33", 0, 3},
		{"0." + strings.Repeat("3", 300), 0, 301}, // values past one byte
	} {
		stored := fast.New(longClaim(t, game.code, 0, 1).Game, fast.Options{})
		for trial := range 24 {
			e := []int64{-1, 0, game.e - 1, game.e, game.e + 1, random.Int64N(150000)}[trial%6]
			p := game.p * (1 + random.Int64N(1+[]int64{0, 90000}[trial/6%2]/game.p))
			if trial%5 == 4 {
				p++
			}
			claim := longClaim(t, game.code, max(e, -1), p)
			if trial >= 12 {
				claim.Method = certificate.GuySmith
			}
			r := claim.Relation
			r.E = max(0, r.E)
			heaps := kernel.GuySmithHeaps(claim.Game, r)
			G, err := stored.Values(t.Context(), false, int(heaps))
			if err != nil {
				t.Fatal(err)
			}
			options := Options{Engine: FastEngine}
			if heap, expected := bruteforce.Counterexample(claim.Relation, G); heap >= 0 {
				result := verifyLong(t, options, claim, Refuted)
				if want := wrongAt(heap, expected, G[heap]); !isSame(want, result.Counterexample()) {
					t.Errorf("%.9s, %s: got %v, want %v", game.code, r, result.Counterexample(), want)
				}
				if got := repairedRelation(result); result.Repaired != nil && (got.E != game.e || got.P != game.p) {
					t.Errorf("%.9s, %s: repaired to %s", game.code, r, got)
				}
				continue
			}
			result := verifyLong(t, options, claim, Proved)
			if want := (certificate.Relation{E: game.e, P: game.p}); !want.Equal(*result.Least()) {
				t.Errorf("%.9s, %s: the least form is %s, want %s", game.code, r, result.Least(), want)
			}
			if through := *result.Checks[0].Through; claim.Method == certificate.GuySmith && (through != heaps-p || result.Lemma != "") {
				t.Errorf("%.9s, %s: Guy–Smith went through %d, with the lemma %q", game.code, r, through, result.Lemma)
			}
		}
	}
}

// 0.376 keeps period 4 for long stretches well before it does so for good.
func TestLongStretchIsNotAProof(t *testing.T) {
	claim := longClaim(t, "0.376", 0, 4)
	G, err := fast.New(claim.Game, fast.Options{}).Values(t.Context(), false, 2268247+4)
	if err != nil {
		t.Fatal(err)
	}
	var previous, start, end int64
	for n := int64(budget.LongWork); n <= 2268247; n++ {
		if G[n] != G[n+4] {
			if previous > 0 && n-previous > end-start {
				start, end = previous, n
			}
			previous = n
		}
	}
	claim.Relation.E = start
	if heap := verifyLong(t, Options{}, claim, Refuted).Counterexample().Heap.Int64(); heap != end+4 || end-start < 100 {
		t.Errorf("the stretch from %d to %d was refuted at heap %d", start, end, heap)
	}
}

func TestLongResultsDoNotDependOnWorkers(t *testing.T) {
	claim := longClaim(t, "0.56", 326639, 144)
	want := verifyLong(t, Options{Workers: 1}, claim, Proved)
	if want.Lemma != "shorter window" || want.Engine != FastEngine {
		t.Errorf("the lemma is %q, and the engine %s", want.Lemma, want.Engine)
	}
	for _, workers := range []int{2, 7} {
		got := verifyLong(t, Options{Workers: workers}, claim, Proved)
		if diff := cmp.Diff(want.Checks, got.Checks); diff != "" {
			t.Errorf("%d workers:\n%s", workers, diff)
		}
	}
}

func TestLongLimits(t *testing.T) {
	claim := longClaim(t, "0.56", 326639, 144)
	last := *verifyLong(t, Options{}, claim, Proved).Checks[0].Through + 144
	verifyLong(t, Options{MaxHeaps: last}, claim, Proved)
	named := claim
	named.Method = certificate.GuySmith
	verifyLong(t, Options{MaxHeaps: 2*(326639+144) + 2}, named, Proved)
	for _, limited := range []struct {
		options Options
		claim   certificate.Regularity
		flag    string
	}{
		{Options{MaxHeaps: last - 1}, claim, "--max-heaps"},
		{Options{MaxHeaps: 2*(326639+144) + 1}, named, "--max-heaps"},
		{Options{MaxMemory: 100000}, claim, "--max-memory"},
		{Options{MaxMemory: 100000}, longClaim(t, "0.104", 197769597, 11770282), "--max-memory"},
		{Options{MaxHeaps: 1 << 60}, longClaim(t, "0.104", 0, 1<<55), "--timeout"},
		{Options{Timeout: 50 * time.Millisecond}, longClaim(t, "0.007", 1e7, 5), "--timeout"},
		{Options{}, longClaim(t, "0.106", 465384263796, 328226140474), "--max-heaps"},
		{Options{MaxHeaps: 1<<63 - 1}, longClaim(t, "0.106", 1<<63-1, 1<<63-1), "--max-heaps"},
	} {
		if message := verifyLong(t, limited.options, limited.claim, Undecided).Message; !strings.Contains(message, limited.flag) {
			t.Errorf("%+v: the message %q does not name %s", limited.options, message, limited.flag)
		}
	}

	// A limit that stops the repair leaves the refutation.
	claim.Relation.E = 326637
	if result := verifyLong(t, Options{MaxHeaps: 326800}, claim, Refuted); result.Repaired != nil {
		t.Errorf("repaired to %s from too few heaps", repairedRelation(result))
	}
}

func TestLongPrintedValues(t *testing.T) {
	claim := longClaim(t, "0.77", 100000, 12)
	G, err := engine.NewReference(claim.Game, engine.HeapPass).Values(t.Context(), false, 200)
	if err != nil {
		t.Fatal(err)
	}
	options := Options{MaxMemory: 8 << 20} // too little to keep the values
	claim.ValuesFrom, claim.Values = 100+12*500000, slices.Clone(G[100:130])
	verifyLong(t, options, claim, Proved)
	claim.Values[7]++
	result := verifyLong(t, options, claim, Refuted)
	if want := wrongAt(claim.ValuesFrom+7, G[107]+1, G[107]); !isSame(want, result.Counterexample()) {
		t.Errorf("got %v, want %v", result.Counterexample(), want)
	}
	if diff := cmp.Diff(G[100:130], result.Repaired.Claim.(certificate.Regularity).Values); diff != "" {
		t.Errorf("the repaired values:\n%s", diff)
	}
}

func TestLongRunShowsProgressAndStops(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var latest Progress
	verifier := NewVerifier(Options{Progress: func(p Progress) {
		if latest = p; p.Heap > 1e6 {
			stop()
		}
	}})
	_, err := verifier.Verify(ctx, certificate.Certificate{Claim: longClaim(t, "0.454", 160949018, 60620715)})
	if !errors.Is(err, context.Canceled) || latest.Heap > 2e6 || latest.Last < 160949018+60620715 || latest.Fraction <= 0 {
		t.Errorf("got %v after %+v", err, latest)
	}
}

func isSame(want, got *Counterexample) bool {
	return got != nil && fmt.Sprint(want.Heap, want.Expected, want.Actual) == fmt.Sprint(got.Heap, got.Expected, got.Actual)
}
