package proof_test

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/testkit/bruteforce"
)

func solve(t testing.TB, v *proof.Verifier, s engine.Sequence) proof.Result {
	t.Helper()
	result, err := v.Solve(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// wantSolved also demands the very result that verifying the answer gives.
func wantSolved(t *testing.T, s engine.Sequence, want certificate.Relation) {
	t.Helper()
	result := solve(t, proof.NewVerifier(proof.Options{}), s)
	if result.Status != proof.Proved || !result.Certificate.Claim.(certificate.Regularity).Relation.Equal(want) {
		t.Fatalf("%s is %s as %v, want %s: %s", s, result.Status, result.Least(), want, result.Message)
	}
	solved, _ := json.Marshal(result)
	verified, _ := json.Marshal(verify(t, proof.NewVerifier(proof.Options{}), result.Certificate.Claim))
	if string(solved) != string(verified) {
		t.Errorf("solve gives  %s\nverify gives %s", solved, verified)
	}
}

func TestSolveFindsThePublishedPeriods(t *testing.T) {
	for _, claim := range fixture(t, "flammenkamp-solved.csv")[:18] {
		if claim.Relation.E < 1e7 || *proof.Records {
			wantSolved(t, claim.Sequence, claim.Relation)
		}
	}
	wantSolved(t, engine.Sequence{Game: bruteforce.Code(t, "allbut(4,9,26,30)")}, certificate.Relation{E: 242, P: 13014, Saltus: 4702})
	if got := solve(t, proof.NewVerifier(proof.Options{}), engine.Sequence{Game: bruteforce.Code(t, "subtraction(13,24,42,53,66)")}); got.Least() == nil || got.Least().P != 8265820 {
		t.Errorf("the subtraction game gives %v: %s", got.Least(), got.Message)
	}
}

func TestSolveFindsTheLeastFormsOfThePapersTables(t *testing.T) {
	claims := fixture(t, "horrocks-nowakowski-tables.csv")
	for _, claim := range claims {
		r := claim.Relation
		v := bruteforce.Values(t, claim.Game, true, max(300, 3*(r.E+r.P)))
		want, _ := bruteforce.Least(v, int64(len(v))/2, max(40, r.P))
		wantSolved(t, claim.Sequence, want)
	}
	if len(claims) != 149 {
		t.Errorf("%d games", len(claims))
	}
}

func TestSolveAgainstBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(23, 24))
	verifier := proof.NewVerifier(proof.Options{MaxHeaps: 256, MaxNodes: 20000})
	var tally proof.Tally
	for i := range 120 {
		s := engine.Sequence{Game: bruteforce.RandomCode(t, random, 8<<(i%2), 3), Pass: bruteforce.PassIf(i%4 < 2)}
		result := solve(t, verifier, s)
		tally.Add(result.Status)
		if result.Status == proof.Proved {
			v := bruteforce.Values(t, s.Game, s.WithPass(), 400)
			if want, _ := bruteforce.Least(v, result.Least().E+5, result.Least().P); !want.Equal(*result.Least()) {
				t.Errorf("%s is solved as %s, want %s", s, result.Least(), want)
			}
			continue
		}
		v := bruteforce.Values(t, s.Game, proof.Found[proof.Unsolved](result).Sequence == "H", result.Searched())
		if most := slices.Max(v); proof.Found[proof.Unsolved](result).Largest != most || proof.Found[proof.Unsolved](result).Heap != int64(slices.Index(v, most)) || !strings.Contains(result.Message, "raise --") {
			t.Errorf("%s: the largest is %+v, want %d: %s", s, proof.Found[proof.Unsolved](result), most, result.Message)
		}
	}
	if tally.Proved < 30 || tally.Undecided < 10 || tally.Proved+tally.Undecided != tally.Total() {
		t.Errorf("%+v", tally)
	}
}

func TestAnUnsettledGameSaysHowFarItLooked(t *testing.T) {
	result := solve(t, proof.NewVerifier(proof.Options{MaxHeaps: 2_000_000}), engine.Sequence{Game: bruteforce.Code(t, "officers")})
	if result.Status != proof.Undecided || result.Searched() != 2_000_000 || *proof.Found[proof.Unsolved](result) != (proof.Unsolved{Searched: 2_000_000, Sequence: "G", Largest: 319, Heap: 1274955}) {
		t.Errorf("%s after %d heaps, with %+v", result.Status, result.Searched(), proof.Found[proof.Unsolved](result))
	}
}

func TestATwinSharesOnlyASearchInWhichNothingFitted(t *testing.T) {
	verifier := proof.NewVerifier(proof.Options{MaxHeaps: 500, MaxNodes: 1})
	// 0.3F climbs by three, which only the automaton proves. Officers has no known period.
	for game, fits := range map[string]bool{"0.3F": true, "officers": false} {
		for _, pass := range []engine.Pass{engine.NoPass, engine.HeapPass} {
			s := engine.Sequence{Game: bruteforce.Code(t, game), Pass: pass}
			result := readBack(t, solve(t, verifier, s))
			result.Message = "in other words"
			found := proof.Found[proof.Unsolved](result)
			if _, isShared := (proof.Twin{}).Share(result, certificate.Mention{Sequence: s}); found.Fits != fits || found.Sequence != "G" || isShared == fits {
				t.Errorf("%s ends with %+v, and is shared: %t", s.Subject(), found, isShared)
			}
		}
	}
}
