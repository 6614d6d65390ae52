package coq

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mexcheck/mexcheck/certificate/proof"
)

func TestLongPeriodsAreWithinTheDefaultLimits(t *testing.T) {
	judge := Judge{Verifier: verifier, MaxTime: 10 * time.Minute, MaxMemory: 4 << 30}
	for i, c := range fixture(t, "flammenkamp-solved.csv") {
		result, err := judge.Verify(t.Context(), c)
		must(t, err)
		var project Project
		if project.Add(result); i >= 13 {
			if !strings.HasPrefix(result.Message, "it is too large") { // and so was not verified first
				t.Errorf("%s is %s: %s", c.Claim.Subject(), result.Status, result.Message)
			}
		} else if result.Status != proof.Proved {
			t.Errorf("%s is %s: %s", c.Claim.Subject(), result.Status, result.Message)
		} else if isSparse := slices.Contains(modulesOf(project.theorems), "Sparse"); isSparse != (i >= 3) { // the first three end by heap 2,100
			t.Errorf("%s: sparse is %t", c.Claim.Subject(), isSparse)
		}
	}
}

// 0.356 is from Flammenkamp's table. The values of 0.7 are n mod 2, so its colours swap; those of 0.51 are 0, 1, 1, ….
const (
	period356 = `{"game":"0.356","with_pass":false,"e":7314,"p":142}`
	swapping  = `{"game":"0.7","with_pass":false,"e":-1,"p":10000}`
)

func TestCoqChecksInASparseSpace(t *testing.T) {
	needLong(t)
	var theorems []numbered
	var refusals string
	for _, v := range []struct {
		verifier              *proof.Verifier
		certificate, old, new string // the change makes the theorem false
	}{
		{verifier, period356, "7314", "7313"},
		{verifier, period356, "142", "71"},
		{verifier, period356, "saltus := 0", "saltus := 1"},
		{verifier, `{"game":"0.356","with_pass":false,"e":9000,"p":426}`, "426", "425"},
		{verifier, `{"game":"0.356","with_pass":false,"any_preperiod":true,"p":142}`, "142", "143"},
		{verifier, swapping, "10000", "10001"},
		{verifier, `{"game":"0.51","with_pass":false,"e":0,"p":10000}`, "last_exception := 0", "last_exception := -1"},
		{verifier, `{"game":"0.7","with_pass":false,"values_from":40000,"values":[0,1]}`, "[0; 1]", "[0; 0]"},
		{verifier, `{"game":"0.77","with_pass":false,"e":9000,"p":12,"exception_count":13}`, " 13", " 12"},
		{exacting, period356, "7314", "7315"},
		{verifier, `{"game":"0.356","with_pass":false,"e":7313,"p":142}`, "7313", "7314"},
		{verifier, `{"game":"0.356","with_pass":false,"e":7314,"p":141}`, "141", "142"},
		{verifier, `{"game":"0.7","with_pass":false,"values_from":40000,"values":[0,0]}`, "[0; 0]", "[0; 1]"},
	} {
		n := theoremsBy(t, v.verifier, parse(t, v.certificate))[0]
		if !strings.Contains(n.tactic, "Sparse.") {
			t.Errorf("%s is proved by %s", v.certificate, n.tactic)
		}
		if !slices.ContainsFunc(theorems, func(m numbered) bool { return m.statement == n.statement }) {
			n.record = int64(len(theorems))
			theorems = append(theorems, n)
		}
		refusals += refusedText(t, n, n.statement, strings.ReplaceAll(n.statement, v.old, v.new))
	}
	if output := mustAccept(t, proofsText(theorems)+assumptionsText(theorems)+refusals); output != closed {
		t.Errorf("coqc says:\n%s", output)
	}
}

// A poor hint costs only time. One that is no colouring of the game is refused, as is a game that is not finite and octal.
func TestNoSparseHintChangesAVerdict(t *testing.T) {
	needLong(t)
	const kayles = "(Code [0; 7; 7]) "
	source := "From Mexcheck Require Import Game Sparse.\n"
	expect := func(accepted bool, hints, claim string) {
		source += fmt.Sprintf("Goal check (Hints %s) %s 0 [] = %t. Proof. vm_compute. reflexivity. Qed.\n", hints, claim, accepted)
	}
	for _, hints := range []string{"0 None 0 0", "15 None 0 0", "7 None 3 20", "2 None 1000 1000"} {
		expect(true, hints, kayles+"70 12")
		expect(false, hints, kayles+"69 12")
		expect(false, hints, kayles+"70 0")
	}
	expect(false, "15 (Some true) 0 0", kayles+"70 12")
	expect(false, "15 (Some false) 0 0", kayles+"70 12")
	expect(true, "1 (Some true) 0 0", "(Code [0; 7]) 0 2")
	expect(false, "1 (Some false) 0 0", "(Code [0; 7]) 0 2")
	expect(false, "1 None 0 0", "(Code [0; 11]) 0 2")
	expect(false, "1 None 0 0", "(Repeating [0; 3] [0; 3]) 0 2")
	mustAccept(t, source)
}
