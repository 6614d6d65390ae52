package kernel

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/formula/formulatest"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/testkit/bruteforce"
)

func TestNoPlanProvesAFalseFormulaOrRefutesATrueOne(t *testing.T) {
	random := rand.New(rand.NewPCG(21, 22))
	provedBy, refutedBy := map[string]int{}, map[string]int{}
	for _, truth := range []struct {
		sequence engine.Sequence
		text     string
	}{
		{plain(t, "0.33"), "n%3"}, {plain(t, "nim"), "n"}, {plain(t, "0.(03)"), "n//2"}, {plain(t, "{1,10}"), "n%2"},
		{withPass(t, "4.7", engine.HeapPass), "4*((n+1)//3) + (2 if n%3 == 0 else 0)"}, {withPass(t, "{1,2}", "one-time"), "[2,0,1][n%3]"},
	} {
		source := trueValues(t, truth.sequence, 200)
		fits, _ := bruteforce.Least(source.H, 12, 12)
		own, _ := bruteforce.Least(source.G, 12, 12)
		for range 400 {
			e, text := fits.E+random.Int64N(3)-1, truth.text
			if random.IntN(2) == 0 {
				text = fmt.Sprintf("%s + (n == %d)", text, random.IntN(16))
			}
			claim, tree, heap := formulaOf(t, truth.sequence, e, text), formulatest.Parse(t, text), e+1
			for heap < int64(len(source.H)) && tree.At(big.NewInt(heap)).Int64() == int64(source.H[heap]) {
				heap++
			}
			l := liar{random, fits, own}
			p := l.plan(1)
			if random.IntN(2) == 0 {
				r := certificate.Relation{E: l.number(e, e+3), P: l.number(fits.P, 2), Saltus: l.number(fits.Saltus), Residues: fits.Residues}
				p = plan.AsRelation{Relation: r, Plan: []plan.Plan{p, plan.GuySmith{}, plan.AllButWindow{}}[random.IntN(3)]}
			}
			out, err := check(source, claim, p)
			switch isTrue := heap == int64(len(source.H)); {
			case out.Fact.IsTrue() && (!isTrue || err != nil || !out.Fact.isAbout(claim)):
				t.Fatalf("%+v is proved by %#v, but fails at heap %d", claim, p, heap)
			case out.Fact.IsFalse() && (out.Fact.Counterexample().Heap.Int64() != heap || !out.Fact.isAbout(claim)):
				t.Fatalf("%+v is refuted at %v by %#v, but first fails at %d", claim, out.Fact.Counterexample(), p, heap)
			case out.Fact.IsTrue():
				provedBy[fmt.Sprintf("%T", p)]++
			case out.Fact.IsFalse():
				refutedBy[fmt.Sprintf("%T", out.Fact.Plan())]++
			}
		}
	}
	if len(provedBy) != 2 || len(refutedBy) != 3 {
		t.Errorf("the plans were too wild to test every rule: %v proved, %v refuted", provedBy, refutedBy)
	}
}

// The automaton takes the heaps up to its e as right, so the rule must have compared just those past the claim's.
func TestBoundsOfAFormulaBeforeTheAutomaton(t *testing.T) {
	s := plain(t, "0.33")
	for wrong, isTrue := range map[int]bool{4: true, 5: false, 9: false, 10: false} {
		claim := formulaOf(t, s, 4, fmt.Sprintf("n%%3 + (n == %d)", wrong))
		if fact := mustCheck(t, trueValues(t, s, 50), claim, plan.Automaton{E: 9, P: 3}).Fact; fact.IsTrue() != isTrue || fact.IsFalse() == isTrue {
			t.Errorf("%s: the fact is %+v", claim.Expression, fact)
		}
	}
	claim := formulaOf(t, s, 4, "n%3 + (n == 5)")
	if fact := mustCheck(t, trueValues(t, s, 50), claim, plan.Automaton{E: 5, P: 3}).Fact; !fact.IsFalse() {
		t.Error("the one heap between the two e was not compared")
	}
}

// The relation of each of these false formulas is true, or would be if a slope were overlooked.
func TestBoundsOfAFormulaAsARelation(t *testing.T) {
	s := plain(t, "0.33")
	rule := plan.AsRelation{Relation: certificate.Relation{P: 3}, Plan: plan.GuySmith{}}
	for text, heap := range map[string]int64{"[0,2,2][n%3]": 1, "[1,1,2][n%3]": 3} {
		if at := mustCheck(t, trueValues(t, s, 50), formulaOf(t, s, 0, text), rule).Fact.Counterexample(); at == nil || at.Heap.Int64() != heap {
			t.Errorf("%s is refuted at %v, want heap %d", text, at, heap)
		}
	}
	s, rule = plain(t, "nim"), plan.AsRelation{Relation: certificate.Relation{P: 2, Saltus: 2}, Plan: plan.AllButWindow{}}
	for _, text := range []string{"n if n%2 else n//2 + 1", "n + (n == 40)", "n if n%2 else 4 - n", "2 - n%2"} {
		if out, err := check(trueValues(t, s, 50), formulaOf(t, s, 0, text), rule); !errors.Is(err, ErrPlan) || out.Fact.IsTrue() {
			t.Errorf("%s: %v", text, err)
		}
	}
}
