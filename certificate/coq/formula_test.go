package coq

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/formula/formulatest"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/testkit/bruteforce"
)

func TestCoqAcceptsFormulasAndRefusesTheirOpposites(t *testing.T) {
	needLong(t)
	const far = "1099511627776"
	var all []certificate.Certificate
	var opposites string
	for _, v := range []struct{ certificate, uses, old, new string }{
		{`"0.33","e":-1,"formula":"n%3","values":[1,2]`, "by_machines", "(Int 3)", "(Int 6)"},
		{`"0.33","e":0,"formula":"n%3 + (n < 1)"`, "by_machines", "v 0", "v (-1)"},
		{`"0.33","e":0,"formula":"n%3 - (n < 0)"`, "by_machines", "Less Heap (Int 0)", "Equal Heap (Int 99)"}, // it is then -1 there
		{`"laskers-nim","e":0,"formula":"xor(n-1, (n-1)//2%2) + 1"`, "Xor", "Xor", "Add"},
		{`"4.7","with_pass":true,"e":1,"formula":"4*((n+1)//3) + (2 if n%3 == 0 else 0)"`, "Carry.Over", "(Int 4)", "(Int 8)"},
		{`"0.33","e":600,"formula":"[0,1,2][n%3]"`, "regular v 600 3", "2])%Z", "1])%Z"},

		{`"0.33","e":0,"formula":"n%3 + (n == 7)"`, "wrong_formula (Table.reader _ _) 7", "v 0", "v 7"},
		{`"0.33","e":0,"formula":"n%3","values":[1,3]`, "wrong_value (Table.reader _ _) 2", "[1; 3]", "[1; 2]"},
		{`"0.33","e":0,"formula":"n%3 - 2*(n == ` + far + `)"`, "wrong_formula (Table.reader _ _) " + far, "v 0", "v " + far},
		{`"0.33","e":0,"formula":"n%3 + (n == ` + far + `)","values":[1,2]`, "(Carry.Alone 0 3) " + far + " 1", "Int " + far, "Int 0"},
		{`"nim","e":0,"formula":"n + (n >= 1000000)"`, "wrong_far_formula", "At_least Heap (Int 1000000)", "Less Heap (Int 0)"}, // which an engine confirms
	} {
		if !strings.Contains(v.certificate, "with_pass") {
			v.certificate += `,"with_pass":false`
		}
		c := parse(t, `{"game":`+v.certificate+`}`)
		n := theoremsOf(t, c)[0]
		if text := n.text(n.tactic); !strings.Contains(text, v.uses) {
			t.Errorf("%q is not in %s", v.uses, text)
		}
		all, opposites = append(all, c...), opposites+refusedText(t, n, v.old, v.new)
	}
	mustProve(t, all, 5)
	mustAccept(t, opposites)
}

func TestCoqAcceptsTheFormulasThatSolveFinds(t *testing.T) {
	needLong(t)
	games := []string{"0.123456789", "0.2048"}
	var all []certificate.Certificate
	for _, game := range games {
		solved, err := verifier.Solve(t.Context(), engine.Sequence{Game: bruteforce.Code(t, game)})
		must(t, err)
		all = append(all, *solved.Certificate)
	}
	if source := mustProve(t, all, 0); strings.Count(source, "has_formula") != len(games) {
		t.Errorf("not every theorem is of a formula:\n%s", source)
	}
}

func TestAFormulaMeansTheSameInCoq(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	source := "From Mexcheck Require Import Formula.\n"
	for range 150 {
		tree, n := formulatest.Parse(t, formulatest.Random(random, 2)), big.NewInt(random.Int64N(20))
		source += fmt.Sprintf("Check (eq_refl : evaluate %s %d = (%d)%%Z).\n", formulaTerm(tree.Tree()), n, tree.At(n))
	}
	mustAccept(t, source)
}
