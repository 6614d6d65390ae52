package coq

import (
	"strings"
	"testing"
	"time"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/testkit/bruteforce"
)

func solvedMisere(t testing.TB, game string, heaps int64) certificate.Certificate {
	result, err := proof.NewVerifier(proof.Options{}).SolveMisere(t.Context(), bruteforce.Code(t, game), heaps)
	must(t, err)
	return *result.Certificate
}

func TestCoqAcceptsQuotientsAndRefusesEachWithAWordChanged(t *testing.T) {
	needLong(t)
	var all []certificate.Certificate
	var changed string
	for _, c := range []struct {
		game     string
		heaps    int64
		old, new string
	}{
		{"0.75", 0, "[0; 1; 1]];\n     Misere.repeats", "[1]];\n     Misere.repeats"},
		{"0.123", 0, "[3]];\n     Misere.repeats", "[2]];\n     Misere.repeats"},
		{"kayles", 0, "[1]];\n     Misere.repeats", "[6]];\n     Misere.repeats"},
		{"0.B3", 0, "Some (0, 4)", "Some (0, 3)"},
		{"subtraction(1,2)", 0, "([1; 1; 1], [1])", "([1; 1; 1; 1; 1], [1])"}, // which the true quotient satisfies
		{"nim", 4, "None", "Some (0, 4)"},
	} {
		solved := solvedMisere(t, c.game, c.heaps)
		all, changed = append(all, solved), changed+refusedText(t, theoremsOf(t, []certificate.Certificate{solved})[0], c.old, c.new)
	}
	mustProveAndRefuse(t, all, 0, changed)
}

func TestCoqAcceptsMisereVerdictsAndRefusesTheirOpposites(t *testing.T) {
	needLong(t)
	var all []certificate.Certificate
	var opposites string
	for _, v := range []struct{ certificate, old, new string }{
		{`{"position":"0.77:1 + 0.77:5","genus":"5^057"}`, "5 [0; 5]", "5 [0]"},
		{`{"position":"0.77:5 + nim:2 + 0.8:4","genus":"7^57"}`, " 7 [5]", " 6 [5]"},
		{`{"position":"nim:0","genus":"0^120"}`, "[1; 2]", "[0]"},

		{`{"position":"0.77:5","genus":"4^46"}`, "4 [4]", "4 [1; 4]"},
		{`{"position":"0.77:5","genus":"4^13"}`, "4 [1]", "4 [1; 4]"},
		{`{"game":"0.33","quotient":"<a,b | a2=1, b5=b>","p_set":"a, b2","pretending":"a b"}`, "[[0]; [1; 1]]", "[[0]; [1; 1]; [1; 1; 1; 1]]"},
		{`{"game":"0.33","quotient":"<a | a2=1>","p_set":"1","pretending":"a"}`, "p_set := [[]]", "p_set := [[0]]"},
		{`{"game":"0.33","quotient":"<a | a2=1>","p_set":"a","pretending":"a","e":0,"p":1}`, "Some (0, 1)", "None"},
	} {
		c := parse(t, v.certificate)
		all, opposites = append(all, c...), opposites+refusedText(t, theoremsOf(t, c)[0], v.old, v.new)
	}
	mustProveAndRefuse(t, append(all, certificate.Certificate{Claim: certificate.Genus{Symbol: all[2].Claim.(certificate.Genus).Symbol}}), 5, opposites)
}

func mustProveAndRefuse(t *testing.T, all []certificate.Certificate, refutations int, refused string) {
	mustProve(t, all, refutations)
	mustAccept(t, refused)
}

func TestMisereClaimsThatCoqIsNotGiven(t *testing.T) {
	judge := Judge{Verifier: proof.NewVerifier(proof.Options{}), MaxTime: time.Minute, Refutations: true}
	for text, want := range map[string]string{
		`{"position":"0.3:10001","genus":"1^031"}`:                                                            "at most 10000 beans",
		`{"position":"nim:700","genus":"700"}`:                                                                "at most 200000 moves",
		`{"position":"0.77:5","genus":"4^146","tame":true}`:                                                   "only tame is wrong",
		`{"game":"0.3","quotient":"<a | a2=1>","p_set":"a1001","pretending":"a"}`:                             "more than 1000 letters",
		`{"game":"0.33","quotient":"<a,b | a2=1>","p_set":"a, b2","pretending":"a b"}`:                        "has no table",
		`{"game":"0.3","quotient":"<a | a2=1>","p_set":"a","pretending":"a 1 1","e":0,"p":2}`:                 "words past e + p",
		`{"game":"subtraction(1,100001)","quotient":"<a | a2=1>","p_set":"a","pretending":"a 1","e":0,"p":2}`: "--max-coq-time",
	} {
		if result, err := judge.Verify(t.Context(), parse(t, text)[0]); err != nil || result.Proof != nil || !strings.Contains(result.Message, want) {
			t.Errorf("%s: got %s, %v; want %s", text, result.Message, err, want)
		}
	}
}
