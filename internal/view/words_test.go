package view

import (
	"slices"
	"strings"
	"testing"

	"github.com/mexcheck/mexcheck/engine"
)

func TestAGameHasItsNameWithItsCode(t *testing.T) {
	for typed, want := range map[string]string{
		".77": "Kayles, 0.77", "nim": "Nim, 0.(3)", "grundy": "Grundy's game", "0.516": "0.516", "0.0": "0.0",
		"{1,2}": "subtraction(1,2), 0.33", "{2,5,7}": "subtraction(2,5,7)", "allbut(2)": "allbut(2)",
	} {
		if game, _ := engine.ParseCode(typed); GameName(game) != want {
			t.Errorf("%s is called %s", typed, GameName(game))
		}
	}
	for _, name := range engine.UsualNames() {
		if game, _ := engine.ParseCode(name); !strings.EqualFold(GameName(game)[:3], name[:3]) {
			t.Errorf("%s is called %s", name, GameName(game))
		}
	}
}

func TestAFormulaHasACaseToALine(t *testing.T) {
	for formula, want := range map[string][]formulaCase{
		"n":                                  {{"n", ""}},
		"(1 if n else 2) + (3 if n else 4)":  {{"(1 if n else 2) + (3 if n else 4)", ""}},
		"1 if n>3 else(2 if(n)else[3,4][0])": {{"1", "n>3"}, {"2", "(n)"}, {"[3,4][0]", ""}},
		"(1 if n else 2) if n in {3} else 4": {{"(1 if n else 2)", "n in {3}"}, {"4", ""}},
		"1 if n else (2 if n else 3) + 1":    {{"1", "n"}, {"(2 if n else 3) + 1", ""}},
		"elif_ if iffy else (n)":             {{"elif_", "iffy"}, {"(n)", ""}},
	} {
		if got := casesOf(formula); !slices.Equal(got, want) {
			t.Errorf("%s has the cases %q", formula, got)
		}
	}
}

func TestOnlyNumbersInProseAreGrouped(t *testing.T) {
	for text, want := range map[string]string{
		"heaps 10000 20000 and 9999, to 1234567.":                  "heaps 10,000 20,000 and 9999, to 1,234,567.",
		"H(123456) = G(n+12345) + 54321":                           "H(123,456) = G(n+12,345) + 54,321",
		"0.123456 subtraction(10000,20000) 4^12345 12345(6) 01234": "0.123456 subtraction(10000,20000) 4^12345 12345(6) 01234",
	} {
		if got := Grouped(text); got != want {
			t.Errorf("%s became %s", text, got)
		}
	}
}

func TestAGenusIsStatedWithItsTamenessAndItsHeaps(t *testing.T) {
	s := cardOf(t, `"status":"refuted","certificate":{"position":"0.6:15","genus":"2^20","tame":false}`).Claim.Statement()
	if s.Lead[0] != "0.6:15 has the misère genus 2^20, and is wild." || s.Gloss[0] != "0.6:15 is a heap of 15 in the game Officers, 0.6." {
		t.Errorf("the statement is %q", s)
	}
}

func TestTheorem1SaysWhoseItIs(t *testing.T) {
	c := cardOf(t, `"status":"proved","method":"theorem1","certificate":{"game":"0.516","with_pass":true,"e":16,"p":18}`)
	if c.Reason() != "by Theorem 1 of Horrocks and Nowakowski" {
		t.Errorf("it is proved %s", c.Reason())
	}
}
