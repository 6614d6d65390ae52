package proof_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/testkit/bruteforce"
)

// Aaron Siegel's MisereSolver gives these figures. A partial quotient's size of P is not known from it.
var knownQuotients = []struct {
	game         string
	heaps        int64
	order, pSize int
	e, p         int64
}{
	{"0.75", 0, 8, 2, 7, 2}, {"0.34", 0, 12, 3, 6, 8}, {"0.123", 0, 20, 5, 4, 5},
	{"0.71", 0, 36, 9, 2, 6}, {"0.77", 0, 40, 9, 70, 12}, {"0.15", 0, 42, 12, 65, 10},
	{game: "0.07", heaps: 24, order: 24}, {game: "0.07", heaps: 26, order: 144},
	{game: "0.07", heaps: 29, order: 176}, // as reported; not from that program
}

func solveMisere(t testing.TB, o proof.Options, game string, heaps int64) proof.Result {
	t.Helper()
	result, err := proof.NewVerifier(o).SolveMisere(t.Context(), bruteforce.Code(t, game), heaps)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestSolveMisereFindsTheKnownQuotients(t *testing.T) {
	for _, want := range knownQuotients {
		r := solveMisere(t, proof.Options{}, want.game, want.heaps)
		if r.Status != proof.Proved {
			t.Fatalf("%s: %s", want.game, r.Message)
		}
		claim := r.Certificate.Claim.(certificate.Quotient)
		if proof.Found[proof.Monoid](r).Order != want.order || want.pSize > 0 && proof.Found[proof.Monoid](r).PSize != want.pSize || claim.E != want.e || claim.P != want.p {
			t.Errorf("%+v: got %+v, e = %d, p = %d", want, proof.Found[proof.Monoid](r), claim.E, claim.P)
		}
		again := verify(t, proof.NewVerifier(proof.Options{}), records(t, "q.json", []byte(r.Certificate.Fingerprint()))[0].Certificate.Claim)
		if diff := cmp.Diff(r, again, cmp.Transformer("JSON", certificate.Certificate.Fingerprint), cmpopts.IgnoreUnexported(proof.Proof{})); diff != "" {
			t.Errorf("%s, read back: %s", want.game, diff)
		}
	}
}

func TestSolveMisereKeepsTheLastPartialQuotient(t *testing.T) {
	for _, c := range []struct {
		options proof.Options
		heaps   int64
		flag    string
	}{{proof.Options{MaxOrder: 100}, 24, "--max-order"}, {proof.Options{MaxHeaps: 20}, 20, "--max-heaps"}, {proof.Options{MaxMemory: 100_000}, 24, "--max-memory"}} {
		r := solveMisere(t, c.options, "0.07", 0)
		if r.Status != proof.Undecided || r.Verdict != proof.Fail || r.Searched() != c.heaps || proof.Found[proof.Monoid](r).Order != 24 || !strings.Contains(r.Message, c.flag) {
			t.Fatalf("%s: got %+v", c.flag, r)
		}
		if again := verify(t, proof.NewVerifier(c.options), r.Certificate.Claim); again.Status != proof.Proved {
			t.Errorf("%s: the partial quotient is %s", c.flag, again.Status)
		}
	}
	for game, options := range map[string]proof.Options{"nim": {}, "allbut(2)": {}, "0.77": {MaxOrder: 1}, "0.07": {Timeout: time.Nanosecond}} {
		if r := solveMisere(t, options, game, 0); r.Status != proof.Undecided || proof.Found[proof.Monoid](r) != nil {
			t.Errorf("%s: got %+v", game, r)
		}
	}
}

func TestPlayMisereAgreesWithPlainPlay(t *testing.T) {
	random, v := rand.New(rand.NewPCG(16, 3)), proof.NewVerifier(proof.Options{})
	for _, name := range []string{"0.75", "0.34", "0.123", "0.71", "0.77", "0.15", "0.07", "4.3", "0.B1", "0.B3", "0.0", "nim", "allbut(1,4)", "subtraction(2,5)"} {
		game := bruteforce.Code(t, name)
		plain := bruteforce.NewMisere(game)
		for range 40 {
			var heaps []int64
			for left := 1 + random.Int64N(map[bool]int64{true: 24, false: 20}[game.IsOctal()]); left > 0; left -= heaps[len(heaps)-1] {
				heaps = append(heaps, 1+random.Int64N(left))
			}
			play, err := v.PlayMisere(t.Context(), game, heaps)
			options := plain.Options(heaps)
			if err != nil || play.FirstWins == plain.IsP(heaps) || (play.Move != nil) != (play.FirstWins && len(options) > 0) {
				t.Fatalf("%s %v: got %+v, %v", name, heaps, play, err)
			}
			if play.Move != nil {
				at := slices.Index(heaps, play.Move.From)
				left := slices.Concat(heaps[:at], heaps[at+1:], play.Move.Leaves)
				if !plain.IsP(left) || !isMove(plain, play) {
					t.Errorf("%s %v: the move to %v does not win", name, heaps, left)
				}
			}
		}
	}
}

func isMove(plain bruteforce.Misere, play proof.MiserePlay) bool {
	return slices.ContainsFunc(plain.Options([]int64{play.Move.From}), func(o []int64) bool { return slices.Equal(o, play.Move.Leaves) })
}

func TestPlayMisereWithHugeHeaps(t *testing.T) {
	v, kayles := proof.NewVerifier(proof.Options{}), bruteforce.Code(t, "kayles")
	for _, heaps := range [][]int64{{math.MaxInt64}, {25, math.MaxInt64 - 5}, {1, 9, 1e18}} {
		play, err := v.PlayMisere(t.Context(), kayles, heaps)
		left := play.Move.Takes
		for _, heap := range play.Move.Leaves {
			left += heap
		}
		if err != nil || !play.FirstWins || left != play.Move.From || !kayles.Allows(int(play.Move.Takes), len(play.Move.Leaves)) {
			t.Fatalf("%v: got %+v, %v", heaps, play, err)
		}
		at := slices.Index(heaps, play.Move.From)
		if reply, err := v.PlayMisere(t.Context(), kayles, slices.Concat(heaps[:at], heaps[at+1:], play.Move.Leaves)); err != nil || reply.FirstWins {
			t.Errorf("%v: the move %+v does not win", heaps, play)
		}
	}
	if _, err := v.PlayMisere(t.Context(), bruteforce.Code(t, "nim"), []int64{1e18}); !errors.As(err, new(proof.LimitError)) {
		t.Errorf("a huge heap of nim gives %v", err)
	}
}

func quotientOf(t *testing.T, game, monoid, pSet, pretending string, e, p int64) certificate.Quotient {
	words, err := certificate.ParseWords(monoid, strings.Fields(pSet), strings.Fields(pretending))
	if err != nil {
		t.Fatal(err)
	}
	return certificate.Quotient{Game: bruteforce.Code(t, game), Words: words, E: e, P: p}
}

func TestARefutationCanBePlayedOut(t *testing.T) {
	for _, c := range []struct {
		claim   certificate.Quotient
		want    proof.Misjudged
		message string
	}{
		{quotientOf(t, "0.33", "<a,b | a2=1, b5=b>", "a b2", "a b", 0, 0), proof.Misjudged{Heaps: []int64{2, 2, 2, 2}, Claimed: "N", Actual: "P", Confirmed: true}, "the sum 2 + 2 + 2 + 2 outside P"},
		{quotientOf(t, "0.33", "<a,b | a2=1, b2=1>", "1", "a b", 0, 0), proof.Misjudged{Heaps: []int64{}, Claimed: "P", Actual: "N", Confirmed: true}, "it has no move"},
		{quotientOf(t, "0.33", "<a | a2=1>", "a", "a a", 0, 0), proof.Misjudged{Heaps: []int64{2}, Claimed: "P", Actual: "N", Confirmed: true}, "move to a heap of 1"},
		{quotientOf(t, "0.33", "<a,z | a2=1>", "a", "a a", 0, 0), proof.Misjudged{Heaps: []int64{2}, Claimed: "P", Actual: "N", Confirmed: true, MaybeNotLeast: true}, "move to a heap of 1"},
	} {
		r := verify(t, proof.NewVerifier(proof.Options{}), c.claim)
		if r.Status != proof.Refuted || !cmp.Equal(proof.Found[proof.Misjudged](r), &c.want) || !strings.Contains(r.Message, c.message) {
			t.Errorf("%s: got %s, %+v: %s", c.claim.Words.Monoid(), r.Status, proof.Found[proof.Misjudged](r), r.Message)
		}
	}
	r := verify(t, proof.NewVerifier(proof.Options{MaxPositions: 2}), quotientOf(t, "0.33", "<a,b | a2=1, b5=b>", "a b2", "a b", 0, 0))
	if r.Status != proof.Refuted || proof.Found[proof.Misjudged](r).Confirmed {
		t.Errorf("out of the solver's reach: got %s, %+v", r.Status, proof.Found[proof.Misjudged](r))
	}
}

// In 0.3 the true words are a 1 a 1 and so on.
func TestARefutationNamesAWordThatBreaksThePeriod(t *testing.T) {
	for _, c := range []struct {
		words  string
		e, p   int64
		ending string
	}{
		{"a 1", 0, 1, "gives heap 2 the word a, and not 1 as listed"},
		{"a 1 a a", 0, 2, "gives heap 4 the word 1, and not a as listed"},
		{"a 1", 1, 1, "each leaves a sum outside P"},
		{"a a a3", 0, 1, "move to a heap of 1"},
		{"a a", 0, 0, "move to a heap of 1"},
	} {
		r := verify(t, proof.NewVerifier(proof.Options{}), quotientOf(t, "0.3", "<a | a2=1>", "a", c.words, c.e, c.p))
		if r.Status != proof.Refuted || !strings.HasSuffix(r.Message, c.ending) {
			t.Errorf("%+v: got %s: %s", c, r.Status, r.Message)
		}
	}
}

func TestARejectedQuotientIsRepaired(t *testing.T) {
	const small = "<a,b | a2=1, b3=b>"
	v := proof.NewVerifier(proof.Options{RequireLeast: true})
	for _, c := range [][2]certificate.Quotient{
		{quotientOf(t, "0.33", "<a,b | a2=1, b5=b>", "a b2 b4", "a b", 0, 0), quotientOf(t, "0.33", small, "a b2", "a b", 0, 0)},
		{quotientOf(t, "0.33", small, "a b2", "a", 0, 0), quotientOf(t, "0.33", "<a | a2=1>", "a", "a", 0, 0)},
		{quotientOf(t, "0.33", small, "a b2", "a b 1 a b 1 a", 1, 6), quotientOf(t, "0.33", small, "a b2", "a b 1 a b 1 a", 0, 3)},
	} {
		r := verify(t, v, c[0])
		if r.Status != proof.Rejected || r.Repaired == nil || r.Repaired.Fingerprint() != (certificate.Certificate{Claim: c[1]}).Fingerprint() {
			t.Fatalf("%v: got %s, %v", c[0], r.Status, r.Repaired)
		}
		if again := verify(t, v, r.Repaired.Claim); again.Status != proof.Proved {
			t.Errorf("%v is %s", c[1], again.Status)
		}
	}
}
