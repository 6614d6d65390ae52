package coq

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/testkit/bruteforce"
)

// Each claim fits the values up to its e + p, so that only the automaton can tell whether it is true.
// Coq's checker must give Go's answer, and must accept Go's counterexample by following its path.
func TestGoAndCoqAgreeOnTheAutomaton(t *testing.T) {
	source := importsText([]string{"Checker", "Carry", "GuySmith", "AllBut"})
	mustAccept(t, source) // skips early without Coq
	each := 3
	if *long {
		each = 25
	}
	random, seen := rand.New(rand.NewPCG(13, 63)), map[string]int{}
	var claims, want []string
	// Finite and repeating codes; no pass and either pass; true and false.
	for tries := 0; len(claims) < 2*3*2*each; tries++ {
		if tries > 2000*each {
			t.Fatalf("only these kinds were drawn: %v", seen)
		}
		claim, ok := randomAutomatonClaim(t, random)
		s := claim.Sequence
		game := fmt.Sprint(s.Game.IsFinite(), " ", passTerm(s), " ")
		if !ok || seen[game+"proved"] == each && seen[game+"refuted"] == each {
			continue
		}
		result, err := smallVerifier.Verify(t.Context(), certificate.Certificate{Claim: claim})
		must(t, err)
		r, at := claim.Relation, result.Counterexample()
		how := cmp.Or(result.Proof, &proof.Proof{}).Plan
		automaton, ok := how.(plan.Automaton)
		kind := game + string(result.Status)
		// Coq does not stop at the first bad node, so a false claim with many families may take it minutes.
		most := []int64{30, 30, 14, 8}[s.Game.MaxParts()]
		if !ok || at != nil && at.Heap.Int64() <= automaton.E+automaton.P || automaton.E+automaton.P > most || seen[kind] == each {
			continue
		}
		seen[kind]++
		term, err := layoutTerm(s, automaton)
		must(t, err)
		game = rulesetTerm(s.Game) + " " + passTerm(s)
		refutes := "false"
		if at != nil {
			refutes = fmt.Sprintf("Carry.far_heap_fails %s %s %s %s %s", term, at.Heap, witness(result), game, relationTerm(r))
		}
		source += fmt.Sprintf("Eval vm_compute in (Checker.check (Carry.automaton %s) %s %s, %s).\n", term, game, relationTerm(r), refutes)
		claims = append(claims, certificate.Certificate{Claim: claim}.Fingerprint())
		want = append(want, fmt.Sprintf("(%t, %t)", at == nil, at != nil))
	}
	got := regexp.MustCompile(`\(\w+, \w+\)`).FindAllString(mustAccept(t, source), -1)
	if len(got) != len(want) {
		t.Fatalf("Coq gave %d answers to %d questions", len(got), len(want))
	}
	for i := range want {
		if got[i] != want[i] {
			t.Errorf("%s: as (proved, refuted), Go says %s and Coq %s", claims[i], want[i], got[i])
		}
	}
	t.Logf("%d claims: %v", len(claims), seen)
}

var smallVerifier = proof.NewVerifier(proof.Options{MaxHeaps: 64, MaxNodes: 800})

// randomAutomatonClaim reads a relation off a game's first few values.
func randomAutomatonClaim(t *testing.T, random *rand.Rand) (claim certificate.Regularity, ok bool) {
	claim = certificate.Regularity{Sequence: engine.Sequence{Pass: bruteforce.PassIf(random.IntN(3) > 0)}, Method: certificate.Automaton}
	text, digits := fmt.Sprintf("%X.", 4*random.IntN(4)), 16
	if random.IntN(2) == 0 { // these are regular more often
		text, digits = "0.", 4<<random.IntN(2)
	}
	if claim.WithPass() && random.IntN(2) == 0 {
		claim.Pass, text, digits = engine.OneTimePass, "0.", 4
	}
	draw := func(count int) (text string) {
		for range count {
			text += fmt.Sprintf("%X", random.IntN(digits))
		}
		return text
	}
	text += draw(1 + random.IntN(3))
	if random.IntN(2) == 0 {
		text += "(" + draw(1+random.IntN(2)) + ")"
	}
	var err error
	claim.Game, err = engine.ParseCode(text)
	must(t, err)
	values, err := engine.NewReference(claim.Game, claim.Pass).Values(t.Context(), claim.WithPass(), 40)
	must(t, err)

	r := certificate.Relation{E: random.Int64N(9), P: 1 + random.Int64N(8)}
	for n := r.E + 1; n <= r.E+r.P; n++ {
		switch rise := int64(values[n+r.P]) - int64(values[n]); {
		case rise == 0:
			r.Residues = append(r.Residues, n%r.P)
		case rise < 0, r.Saltus > 0 && rise != r.Saltus:
			return claim, false
		default:
			r.Saltus = rise
		}
	}
	slices.Sort(r.Residues)
	claim.Relation = r
	return claim, true
}

// Real games seldom fail at the very end of a window, so the ends are compared as in TestGoAndCoqHaveTheSameWindows.
func TestTheNewerWindowsEndWhereGosDo(t *testing.T) {
	var source strings.Builder
	source.WriteString("From Mexcheck Require Import Numbers Plans GuySmith AllBut.\nDefinition spike heap n := if n =? heap then 100 else 0.\n")
	for _, test := range []struct {
		game, how string
		last      int // from SPEC.md, for e = 5 and p = 7
	}{
		{"(All_but [2; 3])", "AllBut.window", 5 + 7 + 2*3 + 1},
		{"(Subtraction [2; 9])", "GuySmith.one_time_window", 5 + 7 + 9},
		{"(Code [0; 3; 15])", "GuySmith.window", 3*(5+7) + 2},
	} {
		fmt.Fprintf(&source, "Goal map (fun heap => existsb id (conditions %s %s No_pass (spike heap) (spike heap) 5 7 0 [])) [%d; %d] = [false; true] /\\\n"+
			"  last_heap %[1]s %[2]s 5 7 = %[3]d.\nProof. now vm_compute. Qed.\n", test.how, test.game, test.last, test.last+1)
	}
	mustAccept(t, source.String())
}
