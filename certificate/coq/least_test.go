package coq

import (
	"strings"
	"testing"
)

// Each change leaves the relation true, and takes it out of its least form.
func TestCoqAcceptsLeastFormsAndRefusesTheirLifts(t *testing.T) {
	needLong(t)
	var theorems []numbered
	var lifts string
	for i, v := range []struct{ certificate, uses, old, new string }{
		{kayles, "is_least v 70 12", "v 70 ", "v 71 "},
		{kayles, "has_values", " 12", " 36"},
		{fromZero, "is_least v (-1) 3", "(-1)", "1"},
		{`{"game":"0.77","with_pass":false,"any_preperiod":true,"p":12,"exception_count":13}`, "is_least v e 12", "e 12", "e 24"},
		{`{"game":"nim","with_pass":false,"e":0,"p":1,"s":1}`, "is_least v 0 1", "1 1 [] /\\\n  is_least v 0 1", "2 2 [] /\\\n  is_least v 0 2"},
		{least, "is_least v 16 18", "v 16 ", "v 17 "},
		{`{"game":"4.7","with_pass":true,"e":1,"formula":"4*((n+1)//3) + (2 if n%3 == 0 else 0)"}`, "is_least_for v 1", "v 1 ", "v 2 "},
		{solvedMisere(t, "0.75", 0).Fingerprint(), "Misere.is_least Q", "Some (7, 2)", "Some (6, 2)"},
	} {
		n := theoremsBy(t, exacting, parse(t, v.certificate))[0]
		if !strings.Contains(n.statement, v.uses) {
			t.Errorf("%q is not in %s", v.uses, n.statement)
		}
		n.record = int64(i)
		theorems, lifts = append(theorems, n), lifts+refusedText(t, n, n.statement, strings.ReplaceAll(n.statement, v.old, v.new))
	}
	if output := mustAccept(t, proofsText(theorems)+assumptionsText(theorems)+lifts); output != closed {
		t.Errorf("coqc says:\n%s", output)
	}
}
