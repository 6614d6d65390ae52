package coq

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/testkit/bruteforce"
)

// reversible is a claim, a part of its proof, and a change to its statement that reverses its truth.
type reversible struct{ certificate, uses, old, new string }

func mustProveOnlyAsStated(t *testing.T, cases []reversible) {
	var theorems []numbered
	var opposites string
	for _, c := range cases {
		n := theoremsOf(t, parse(t, c.certificate))[0]
		if !strings.Contains(n.tactic, c.uses) {
			t.Errorf("%s is proved by %s, without %s", c.certificate, n.tactic, c.uses)
		}
		theorems, opposites = append(theorems, n), opposites+refusedText(t, n, c.old, c.new)
	}
	mustProveAll(t, theorems, opposites)
}

func TestAnEqualityIsStatedAsClaimed(t *testing.T) {
	for claim, want := range map[string]string{
		`{"game":"0.6","with_pass":false,"same_as":"0.37","shift":1}`:  "are_equal (is_sequence_of (Code [0; 6]) No_pass) (is_sequence_of (Code [0; 3; 7]) No_pass) 1",
		`{"game":"0.37","with_pass":false,"same_as":"0.6","shift":-1}`: "are_equal (is_sequence_of (Code [0; 3; 7]) No_pass) (is_sequence_of (Code [0; 6]) No_pass) (-1)",
		`{"game":"grundy","with_pass":true,"same_as":"4.0"}`:           "~ are_equal (is_sequence_of Grundy Heap_pass) (is_sequence_of (Code [4]) Heap_pass) 0",
		`{"game":"0.3","misere":true,"same_as":"0.303"}`:               "are_equal (Misere.is_outcomes_of (Subtraction [1])) (Misere.is_outcomes_of (Subtraction [1; 3])) 0",
	} {
		if got := strings.Join(strings.Fields(theoremsOf(t, parse(t, claim))[0].statement), " "); got != want {
			t.Errorf("%s is stated as %s", claim, got)
		}
	}
}

func TestCoqAcceptsEachRuleForEqualGamesAndRefusesItsOpposite(t *testing.T) {
	mustProveOnlyAsStated(t, []reversible{
		{`{"game":"0.6","with_pass":false,"same_as":"0.37","shift":1}`, "IdleMoves.by_lemma", ") 1", ") 0"},
		{`{"game":"0.37","with_pass":false,"same_as":"0.6","shift":-1}`, "IdleMoves.by_lemma", "[0; 6]", "[0; 6; 0; 0; 0; 0; 0; 0; 0; 2]"},
		{`{"game":"0.04","with_pass":false,"same_as":"0.007","shift":1}`, "IdleMoves.by_lemma", "Code [0; 0; 4]", "Repeating [0; 0; 4] [0; 0; 0; 0; 0; 0; 0; 0; 0; 0; 0; 0; 2]"},
		{`{"game":"0.6","with_pass":false,"outcomes":true,"same_as":"0.37","shift":1}`, "Equal.outcomes", ") 1", ") 2"},
		{`{"game":"0.36","with_pass":true,"same_as":"0.36"}`, "Equal.itself", ") 0", ") 1"},
		{`{"game":"grundy","misere":true,"same_as":"grundy"}`, "Equal.itself", ") 0", ") (-1)"},
		{`{"game":"0.33","with_pass":false,"same_as":"0.33","shift":-3}`, "(Transfer.equal", "(-3)", "(-2)"},
		{`{"game":"0.3","with_pass":true,"pass_rule":"one-time","same_as":"0.2","shift":-1}`, "(Transfer.equal", "(-1)", "0"},
		{`{"game":"allbut(3,10)","with_pass":true,"same_as":"allbut(3,9)"}`, "Carry.automaton", "Heap_pass) 0", "Heap_pass) 1"},
		{`{"game":"0.3","misere":true,"same_as":"0.303","shift":2}`, "(Transfer.equal", ") 2", ") 1"},
		{`{"game":"0.123456789","with_pass":false,"same_as":"0.1234567B33B"}`, "FormulaTransfer.equal", ") 0", ") 2"},

		{`{"game":"0.161","with_pass":false,"same_as":"0.36"}`, "Equal.wrong_heap", "[0; 1; 6; 1]", "[0; 3; 6]"},
		{`{"game":"0.6","with_pass":false,"same_as":"0.37"}`, "Equal.wrong_heap", ") 0", ") 1"},
		{`{"game":"subtraction(1,2000)","with_pass":false,"same_as":"0.3"}`, "Transfer.unequal", "2000", "2001"},
	})
}

// No known pair parts so late that mexcheck would choose this proof, so it is put together here.
// Heaps 16 and 14 of the game have the values 7 and 4.
func TestCoqRefutesAnEqualityByAFormula(t *testing.T) {
	c := parse(t, `{"game":"0.123456789","with_pass":false,"same_as":"0.1234567B33B"}`)[0]
	r, err := verifier.Verify(t.Context(), c)
	must(t, err)
	claim, how := c.Claim.(certificate.Same), r.Proof.Plan.(plan.Transfer)
	claim.Shift, how.Moved = 2, plan.Scan{Last: 16}
	r.Finding = &proof.Counterexample{Heap: big.NewInt(16), Expected: big.NewInt(4), Actual: big.NewInt(7)}
	far, err := statedSame{claim}.refuteLaw(how, r)
	must(t, err)
	n := numbered{1, new(refutation(statedSame{claim}.statement(), far))}
	mustProveAll(t, []numbered{n}, refusedText(t, n, ") 2", ") 0"))
}

// mustProveEqualities has Coq accept each verdict, and refuse any change of shift that the definition shows to be false.
func mustProveEqualities(t *testing.T, v *proof.Verifier, claims []certificate.Certificate) {
	theorems := theoremsBy(t, v, claims)
	var opposites string
	for i, n := range theorems {
		c := claims[i].Claim.(certificate.Same)
		own, other := bruteforce.Sequence(t, c.Sequence, 16), bruteforce.Sequence(t, c.Other(), 16)
		if strings.HasPrefix(n.statement, "~ ") { // no game differs from itself
			itself := fmt.Sprintf("~ are_equal %s %[1]s 0", definitionTerm(c.Sequence))
			opposites += refusedText(t, n, n.statement, itself)
		} else if bruteforce.Difference(own, other, c.Shift+1) >= 0 {
			opposites += refusedText(t, n, n.statement, strings.TrimSuffix(n.statement, integerTerm(c.Shift))+integerTerm(c.Shift+1))
		}
	}
	mustProveAll(t, theorems, opposites)
}

func TestCoqAcceptsTheSharedEqualities(t *testing.T) {
	var claims []certificate.Certificate
	for line := range strings.Lines(contents(t, "../../fixtures/cases/same.jsonl")) {
		var shared struct{ Certificate json.RawMessage }
		must(t, json.Unmarshal([]byte(line), &shared))
		claims = append(claims, parse(t, string(shared.Certificate))...)
	}
	classes := fixture(t, "equal-games.csv") // BenchmarkEqualGames has Coq accept them all
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(len(classes))[:10] {
		claims = append(claims, classes[i])
	}
	mustProveEqualities(t, verifier, claims)
}

// randomEqualities draws pairs of games that start alike, so that many are equal.
func randomEqualities(t testing.TB, random *rand.Rand, count int) (claims []certificate.Certificate) {
	plays := []string{`"with_pass":false`, `"with_pass":true`, `"with_pass":true,"pass_rule":"one-time"`,
		`"with_pass":false,"outcomes":true`, `"with_pass":true,"outcomes":true`, `"with_pass":false,"misere":true`}
	for len(claims) < count {
		play, seen, before := plays[random.IntN(len(plays))], map[string]string{}, len(claims)
		for len(claims) < before+2 {
			game := bruteforce.RandomCode(t, random, []int{4, 8, 16}[random.IntN(3)], 1+random.IntN(3)).String()
			switch random.IntN(6) {
			case 0:
				game = fmt.Sprintf("subtraction(%d,%d,%d)", 1+random.IntN(2), 3+random.IntN(4), 7+random.IntN(90))
			case 1:
				game = fmt.Sprintf("allbut(%d,%d)", 1+random.IntN(3), 4+random.IntN(9))
			}
			if strings.Contains(play, "one-time") && bruteforce.Code(t, game).MaxParts() > 1 {
				continue
			}
			same := parse(t, fmt.Sprintf(`{"game":%q,%s,"same_as":%[1]q}`, game, play))[0].Claim.(certificate.Same)
			values := bruteforce.Sequence(t, same.Sequence, 12)
			for shift := range 3 {
				if other, ok := seen[fmt.Sprint(values[shift:][:10])]; ok && other != game {
					text := fmt.Sprintf(`{"game":%q,%s,"same_as":%q,"shift":%d}`, game, play, other, shift)
					if random.IntN(2) == 0 {
						text = fmt.Sprintf(`{"game":%q,%s,"same_as":%q,"shift":%d}`, other, play, game, -shift)
					}
					claims = append(claims, parse(t, text)...)
					break
				}
			}
			seen[fmt.Sprint(values[:10])] = game
		}
	}
	return claims[:count]
}

var equalities = flag.Int("coq.equalities", 40, "with -coq.long, how many equalities Coq checks, drawn with a fixed seed")

func TestCoqAcceptsEveryPlanForRandomEqualities(t *testing.T) {
	needLong(t)
	quick := proof.NewVerifier(proof.Options{MaxHeaps: 1000, MaxOrder: 24, MaxPositions: 5000, MaxNodes: 5000})
	settled := slices.DeleteFunc(randomEqualities(t, rand.New(rand.NewPCG(1, 2)), *equalities), func(c certificate.Certificate) bool {
		result, err := quick.Verify(t.Context(), c)
		must(t, err)
		return result.Status == proof.Undecided
	})
	if t.Logf("%d are settled", len(settled)); 2*len(settled) < *equalities {
		t.Error("that is too few")
	}
	mustProveEqualities(t, quick, settled)
}
