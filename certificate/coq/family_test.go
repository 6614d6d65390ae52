package coq

import (
	"encoding/json"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/formula"
	"github.com/mexcheck/mexcheck/certificate/internal/formula/formulatest"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
)

const (
	drifting = `{"game":"subtraction(4,5,10,c)","with_pass":false,"for":"c=43..","where":"c%15 == 13","e":"(c*c + 21*c - 7)//15","p":"c + 19"}`
	oneMove  = `{"game":"{k}","with_pass":false,"for":"k=1..","word":"(0^k 1^k)"}`
)

func skipUnlessLong(t *testing.T) {
	t.Helper()
	needLong(t)
}

// sharedFamilies are the shared cases that have a verdict.
func sharedFamilies(t testing.TB) (all []certificate.Certificate) {
	for line := range strings.Lines(contents(t, "../../fixtures/cases/families.jsonl")) {
		var c struct {
			Certificate json.RawMessage
			Expect      struct{ Status proof.Status }
		}
		if must(t, json.Unmarshal([]byte(line), &c)); c.Expect.Status == proof.Proved || c.Expect.Status == proof.Refuted {
			all = append(all, parse(t, string(c.Certificate))...)
		}
	}
	return all
}

// solvedFamily is the least e and p of a set with one more move, c, from first on.
func solvedFamily(t testing.TB, moves string, first int, of engine.Sequence) certificate.Certificate {
	family, err := certificate.NewFamily("{"+moves+",c}", fmt.Sprintf("c=%d..", first), "", of)
	must(t, err)
	r, err := verifier.SolveFamily(t.Context(), family)
	if must(t, err); r.Status != proof.Proved {
		t.Fatalf("%s is %s: %s", family.Subject(), r.Status, r.Message)
	}
	return *r.Certificate
}

func TestAFamilyIsStatedInItsAuthorsTerms(t *testing.T) {
	for text, want := range map[string]string{
		drifting: `forall c : Z, (43 <= c)%Z -> (c mod 15 = 13)%Z -> (1 <= c + 19)%Z /\ satisfies (Terms.subtraction [4; 5; 10; c]%Z) No_pass
			(fun v => regular v ((c * c + 21 * c - 7) / 15)%Z (Z.to_N (c + 19)%Z) 0 [])`,
		`{"game":"{Qed,v}","with_pass":false,"for":"Qed=1, v=2..3, N=v, k1=N","preperiod":"k1 - v","p":3}`: `~ (forall Qed_ : Z, (1 <= Qed_ <= 1)%Z ->
			forall v_ : Z, (2 <= v_ <= 3)%Z -> forall N_ : Z, (v_ <= N_ <= v_)%Z -> forall k1 : Z, (N_ <= k1 <= N_)%Z ->
			satisfies (Terms.subtraction [Qed_; v_]%Z) No_pass (fun v => regular v (k1 - v_ - 1)%Z 3 0 []))`,
		`{"game":"{1..k}","with_pass":false,"for":"k=1..2","where":"k > 1","word":"0 1^{k-1}","values_from":"k - 2"}`: `forall k : Z, (1 <= k <= 2)%Z ->
			(1 <? k)%Z = true -> (0 <= k - 1)%Z /\ (0 <= k - 2)%Z /\ satisfies (Terms.subtraction (Terms.from_to 1 k)%Z) No_pass
			(fun v => has_values v (Z.to_N (k - 2)%Z) ([0] ++ Terms.power [1] (k - 1)%Z))`,
	} {
		if got := theoremsOf(t, parse(t, text))[0].statement; !slices.Equal(strings.Fields(got), strings.Fields(want)) {
			t.Errorf("%s is stated as\n%s", text, got)
		}
	}
}

func TestFamiliesThatCoqIsNotGiven(t *testing.T) {
	for _, test := range []struct {
		fields      string
		refutations bool
		status      proof.Status
		message     string
	}{
		{`"game":"{k}","for":"k=1..10000","e":-1,"p":"2*k"`, false, proof.Undecided, "with 10000 members, it is too large"},
		{`"game":"{k}","for":"k=1..10000","e":-1,"p":2`, true, proof.Refuted, ""},
		{`"game":"{1}","for":"k=1..300","e":-1,"p":2`, true, proof.Undecided, "true, but with 300 members"},
		{`"game":"{1}","for":"k=1..","e":"10**6 if k == 2 else 0","p":2`, false, proof.Undecided, "true, but for k = 2, it is too large"},
		{`"game":"{1}","for":"k=1..2","values":[0,1],"values_from":"2 if k == 1 else 10**6 + 1"`, true, proof.Refuted, "since for k = 2, it is too large"},
		{`"game":"{1..k}","for":"k=1..","e":-1,"p":"k + 1"`, false, proof.Undecided, "the family is endless"},
	} {
		judge := Judge{Verifier: verifier, Refutations: test.refutations, MaxTime: time.Second}
		result, err := judge.Verify(t.Context(), parse(t, `{"with_pass":false,`+test.fields+`}`)[0])
		must(t, err)
		if name := new(Project).Add(result); result.Status != test.status || !strings.Contains(result.Message, test.message) || (name != "") != (test.message == "") {
			t.Errorf("%s is %s, with the theorem %q: %s", test.fields, result.Status, name, result.Message)
		}
	}
}

// A term that Coq read otherwise would make a theorem of another claim.
func TestCoqGivesATermItsValue(t *testing.T) {
	skipUnlessLong(t)
	random, names := rand.New(rand.NewPCG(25, 1)), parameters{"a", "b"}
	source := importsText([]string{"Terms", "Formula"})
	check := func(term string, values []int64, want any) {
		source += fmt.Sprintf("Goal (fun a b : Z => %s) (%d)%%Z (%d)%%Z = (%v)%%Z. Proof. vm_compute. reflexivity. Qed.\n", term, values[0], values[1], want)
	}
	for range 300 {
		term, values := formulatest.ParseTerm(t, formulatest.RandomTerm(random, 3, names...), names...), []int64{random.Int64N(15) - 5, random.Int64N(9)}
		if want, err := term.Int(values); err == nil {
			check("Z.opp "+names.integer(term.Tree()).inZ(), values, -want)
			check(names.truth(term.Tree()).inZ(), values, want != 0)
		}
	}
	for _, text := range []string{"n - a if a > 0 else n//(1 - a)", "(a and n) + 10*(a or n) + 100*(n and b)", "[b, -1, a][n%3]", "n%4 not in (a, b)", "xor(n, a)*b"} {
		term, err := formula.ParseTerm(text, names, true)
		must(t, err)
		for n := range int64(6) {
			values := []int64{n%3 - 1, 2}
			member, err := term.Bind(values)
			must(t, err)
			check(fmt.Sprintf("evaluate %s %d", names.formula(term.Tree()), n), values, member.At(big.NewInt(n)))
		}
	}
	mustAccept(t, source)
}

// BenchmarkFamilies has the slower shared cases too.
func TestCoqAcceptsFamiliesOfEveryKind(t *testing.T) {
	skipUnlessLong(t)
	theorems := theoremsOf(t, append(sharedFamilies(t), parse(t, contents(t, "testdata/families.jsonl"))...))
	mustProveAll(t, slices.DeleteFunc(theorems, func(n numbered) bool { return n.cost.seconds > 2 }), "")
}

func TestCoqAcceptsTheLeastFormsOfFamilies(t *testing.T) {
	skipUnlessLong(t)
	all := slices.Concat(fixture(t, "conjecture/claim.json"), parse(t, oneMove+`
{"game":"{k}","with_pass":false,"for":"k=1..","word":"0^k (1^k 0^k)","e":0}
{"game":"{k}","with_pass":false,"for":"k=1..3","word":"(0^k 1^k)"}
{"game":"{1..k}","with_pass":false,"for":"k=1..3","e":-1,"formula":"n%(k + 1)"}
{"game":"{1,k}","for":"k=1..3","where":"k%2","e":0,"p":2,"quotient":"<a | a^2=1>","p_set":["a"],"pretending":["a","1"]}`),
		[]certificate.Certificate{solvedFamily(t, "2,5,7", 1, engine.Sequence{})})
	for _, of := range []engine.Sequence{
		{Pass: engine.HeapPass}, {Pass: engine.OneTimePass}, {Measure: engine.Outcomes}, {Pass: engine.OneTimePass, Measure: engine.Outcomes}, {Measure: engine.MisereOutcomes},
	} {
		all = append(all, solvedFamily(t, "1,4", 5, of))
	}
	theorems := theoremsBy(t, exacting, all)
	for _, n := range theorems {
		if !strings.Contains(n.statement, "is_least") {
			t.Errorf("this is no least form: %s", n.statement)
		}
	}
	mustProveAll(t, theorems, "")
}

// Most changes leave the statement true of the members that are proved one by one, so only pumping can refuse it.
func TestCoqRefusesAFamilyMadeFalse(t *testing.T) {
	skipUnlessLong(t)
	const (
		passing = `{"game":"{2,4*k,4*k+2}","with_pass":true,"pass_rule":"one-time","for":"k=3..","e":"12*k + 9","p":"8*k"}`
		small   = `{"game":"{a,b}","with_pass":false,"for":"a=1..2, b=a+1..4","e":-1,"p":"2*a if b%(2*a) == a else a + b"}`
		wrong   = `{"game":"{1,2,k}","with_pass":false,"for":"k=4..","e":-1,"p":3}`
	)
	source := ""
	for _, test := range []struct {
		by                    *proof.Verifier
		certificate, old, new string
	}{
		{verifier, drifting, "/ 15)", "/ 15 - Z.b2z (58 <? c))"},
		{verifier, drifting, "/ 15)", "/ 15 - Z.b2z (c =? 1000003))"},
		{verifier, drifting, "Z.to_N (c + 19", "Z.to_N (c + 19 + Z.b2z (58 <? c)"},
		{verifier, drifting, "Z.to_N (c + 19)", "Z.to_N ((c + 19) * Z.b2z (c <=? 58))"},
		{verifier, drifting, "%Z) 0 []", "%Z) (Z.to_N (Z.b2z (58 <? c)%Z)) []"},
		{verifier, drifting, "10; c]", "10; c + Z.b2z (58 <? c)]"},
		{verifier, drifting, "43 <= c", "28 <= c"},
		{verifier, drifting, "c mod 15 = 13", "c mod 5 = 3"},
		{verifier, drifting, "1 <= c + 19", "1 <= 100 - c"},
		{exacting, drifting, "is_least v (", "is_least v (Z.b2z (58 <? c) + "},
		{exacting, oneMove, "%Z (Z.to_N (Terms.size", "%Z (Z.to_N ((if k =? 1 then 1 else 2) * Terms.size"},
		{verifier, oneMove, "has_word v 0 [] (Terms.power [0] k", "has_word v 0 [] (Terms.power [0] (k + Z.b2z (1 <? k))%Z"},
		{verifier, oneMove, "has_word v 0", "has_word v (Z.b2z (1 <? k)%Z)"},
		{verifier, passing, "12 * k + 9", "12 * k + 8"},
		{verifier, small, "else a + b", "else a + b + Z.b2z (a + b =? 6)"},
		{verifier, wrong, "(-1) 3 0", "(-1) (Z.to_N (if k mod 3 =? 0 then k + 1 else 3)%Z) 0"},
	} {
		n := theoremsBy(t, test.by, parse(t, test.certificate))[0]
		if test.certificate == small {
			n.statement = strings.Replace(n.statement, test.old, "else b + a", 1) // the first is in its sign
		}
		source += refusedText(t, n, test.old, test.new)
	}
	mustAccept(t, source)
}
