package coq

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/testkit/testtool"
)

const (
	kayles   = `{"game":"0.77","with_pass":false,"e":70,"p":12,"values":[1,2,3,1,4]}`
	least    = `{"game":"0.516","with_pass":true,"e":16,"p":18,"s":8,"S":[0,1,3,4,6,7,9,10,12,13,15,16]}`
	fromZero = `{"game":"0.33","with_pass":false,"e":-1,"p":3}`
)

func TestCoqAcceptsThePaperAndKayles(t *testing.T) {
	tables := fixture(t, "horrocks-nowakowski-tables.csv")
	corrected := slices.DeleteFunc(trueTables(t), func(c certificate.Certificate) bool {
		return slices.ContainsFunc(tables, func(printed certificate.Certificate) bool { return printed.Fingerprint() == c.Fingerprint() })
	})
	source := mustProve(t, slices.Concat(fixture(t, "0.516.json"), fixture(t, "kayles.json"), tables, corrected), 4)
	if count := strings.Count(source, "\nTheorem claim_"); count != 2+149+4 {
		t.Errorf("there are %d theorems", count)
	}
}

func TestCoqAcceptsTheEdges(t *testing.T) {
	// The values of the subtraction game 0.33 are n mod 3.
	var values []string
	for n := range 2100 {
		values = append(values, fmt.Sprint(n%3))
	}
	mustAccept(t, export(t, parse(t, fromZero+`
{"game":"0.33","with_pass":false,"e":0,"p":3,"values_from":0,"values":[`+strings.Join(values, ",")+`]}
{"game":"0.33","with_pass":false,"e":0,"p":3,"s":9223372036854775807,"S":[0,1,2]}
{"game":"0.0","with_pass":false,"e":-1,"p":1}
{"game":"0.0","with_pass":true,"e":0,"p":1}
{"game":"4.0","with_pass":false,"e":0,"p":2}
{"game":"4.76","with_pass":true,"e":-1,"p":1,"s":2}
{"game":"0.51","with_pass":true,"e":0,"p":1,"s":7,"S":[0]}
{"game":"0.51","with_pass":true,"e":0,"p":1,"S":[0],"h":2}
{"game":"0.51","with_pass":true,"e":0,"p":2,"s":4,"S":[0,1],"h":2}
{"game":"0.51","with_pass":true,"e":0,"p":1,"h":9223372036854775807}
{"game":"0.51","with_pass":true,"e":0,"p":1,"method":"automaton"}`)))
}

func TestCoqRefusesAClaimMadeFalse(t *testing.T) {
	example, source := contents(t, "../../fixtures/0.516.json"), ""
	for _, test := range []struct{ certificate, old, new string }{
		{example, "last_exception := 16", "last_exception := 15"},
		{example, "period := 36", "period := 18"},
		{example, "saltus := 16", "saltus := 32"},
		{example, "[0; 1; 3;", "[0; 2; 3;"},
		{example, "[0; 5; 1; 6]", "[0; 5; 1; 2]"},
		{least, "last_exception := 16", "last_exception := 15"}, // the lift is still true
		{least, "saltus := 8", "saltus := 16"},
		{kayles, "last_exception := 70", "last_exception := 69"},
		{kayles, "period := 12", "period := 6"},
		{kayles, "saltus := 0", "saltus := 1"},
		{kayles, "with_pass := false", "with_pass := true"},
		{kayles, "3; 1; 4]", "3; 1; 5]"},
		{kayles, "values_from := 1", "values_from := 0"},
		{`{"game":"4.7","with_pass":false,"e":0,"p":2}`, "last_exception := 0", "last_exception := -1"},
	} {
		source += refusedText(t, theoremsOf(t, parse(t, test.certificate))[0], test.old, test.new)
	}
	mustAccept(t, source)
}

func TestTheoremStatesTheClaimAsGiven(t *testing.T) {
	source := export(t, parse(t, least+"\n"+fromZero))
	for _, want := range []string{
		"game := [0; 5; 1; 6]; with_pass := true;\n     last_exception := 16; period := 18; saltus := 8;\n" +
			"     residues := [0; 1; 3; 4; 6; 7; 9; 10; 12; 13; 15; 16];",
		"(Plans.lifted 16 2 (Theorem1.window 4))", // the paper's own lift
		"game := [0; 3; 3]; with_pass := false;\n     last_exception := -1; period := 3; saltus := 0;",
	} {
		if !strings.Contains(source, want) {
			t.Errorf("%q is not in:\n%s", want, source)
		}
	}
}

func TestLabelsNeverReachCoq(t *testing.T) {
	plain := parse(t, kayles)
	const text = "*) Axiom cheat : False. (* \"\n../x"
	labelled := []certificate.Certificate{{ID: text, Source: text, Claim: plain[0].Claim}}
	if got := export(t, labelled); got != export(t, plain) {
		t.Errorf("the labels changed the export:\n%s", got)
	}
}

func TestJudge(t *testing.T) {
	for _, test := range []struct {
		certificate string
		status      proof.Status
		message     string
	}{
		{`{"game":"0.77","with_pass":false,"e":69,"p":12}`, proof.Refuted, "G(82)"},
		{`{"game":"0.77","with_pass":false,"e":69,"p":12,"method":"automaton"}`, proof.Refuted, "G(82)"},
		{`{"game":"0.77","with_pass":false,"e":70,"p":12,"values":[1,2,4]}`, proof.Refuted, "G(3)"},
		{`{"game":"0.77","with_pass":false,"e":70,"p":12,"method":"automaton"}`, proof.Proved, ""},
		{`{"game":"0.57","with_pass":true,"e":2,"p":6,"s":4,"h":7}`, proof.Proved, "condition 2, condition 3"},
		{`{"game":"0.3F","with_pass":false,"e":0,"p":6,"s":3}`, proof.Proved, ""},
		{`{"game":"0.B","with_pass":false,"e":0,"p":240,"method":"automaton"}`, proof.Proved, "auto was used"},
		{`{"game":"0.33","with_pass":false,"e":1000000,"p":3}`, proof.Undecided, "raise --max-coq-memory"},
		{`{"position":"0.77:1 + 0.77:5","genus":"5^057"}`, proof.Proved, ""},
		{`{"game":"0.007","with_pass":false,"e":105350,"p":149459}`, proof.Undecided, "at least 509621 heaps"},
		{`{"game":"0.77","with_pass":true,"e":9223372036854775807,"p":9223372036854775807}`, proof.Undecided, "years"},
		{`{"game":"0.77","with_pass":false,"e":70,"p":12,"values_from":100000000,"values":[1]}`, proof.Undecided, "too large"},
		{`{"game":"4.76","with_pass":true,"e":0,"p":1200,"s":2400}`, proof.Undecided, "true, but it is too large"},
	} {
		result, err := Judge{Verifier: verifier, MaxTime: 20 * time.Second, MaxMemory: 1 << 30}.Verify(t.Context(), parse(t, test.certificate)[0])
		must(t, err)
		if result.Status != test.status || !strings.Contains(result.Message, test.message) {
			t.Errorf("%s is %s: %s", test.certificate, result.Status, result.Message)
		}
		if exported := new(Project).Add(result) != ""; exported != (test.status == proof.Proved) {
			t.Errorf("%s: exported is %t", test.certificate, exported)
		}
	}
}

func TestAResultWithoutItsProofIsNoTheorem(t *testing.T) {
	result, err := verifier.Verify(t.Context(), parse(t, kayles)[0])
	must(t, err)
	var project Project
	first := project.Add(result)
	result.Proof = nil
	if second := project.Add(result); first != "claim_1" || second != "" {
		t.Errorf("the theorems are %q and %q", first, second)
	}
}

func TestARefutationThatIsTooLargeStaysRefuted(t *testing.T) {
	var project Project
	c := parse(t, `{"game":"0.77","with_pass":false,"values_from":50000,"values":[99,99]}`)[0]
	result, err := Judge{Verifier: verifier, Refutations: true, MaxTime: time.Second}.Verify(t.Context(), c)
	must(t, err)
	if name := project.Add(result); name != "" || result.Status != proof.Refuted || !strings.Contains(result.Message, "no theorem says so, since it is too large") {
		t.Errorf("it is %s, with the theorem %q: %s", result.Status, name, result.Message)
	}
}

func TestALargeExportIsSplit(t *testing.T) {
	theorems := theoremsOf(t, parse(t, kayles+"\n"+fromZero+"\n"+least+`
{"game":"0.77","with_pass":false,"e":69,"p":12}`))
	for i, share := range []float64{2, 0.5, 0.5, 0.1} {
		theorems[i].cost.seconds = share * partSeconds
	}
	coqc := testtool.Need(t, "coqc")
	var sizes []int
	var output []byte
	for _, f := range claimsFiles(4, theorems) {
		name, text := f.name, f.text
		must(t, compileLibrary(text))
		path := filepath.Join(libraryDir, name)
		must(t, os.WriteFile(path, []byte(text), 0o644))
		var err error
		if output, err = compile(coqc, path).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", name, err, output)
		}
		sizes = append(sizes, strings.Count(text, "\nTheorem"))
	}
	if want := []int{1, 2, 1, 4}; !slices.Equal(sizes, want) || string(output) != closed {
		t.Errorf("the files hold %v theorems, not %v; coqc says %s", sizes, want, output)
	}
}
