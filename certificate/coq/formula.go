package coq

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/formula"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/proof"
)

// formulaTheorem states the formula's own tree. Coq compiles it again, and takes no machine from us.
func formulaTheorem(claim certificate.Formula, r proof.Result) (theorem, error) {
	f := statedFormula{claim, claim.Expression.Tree()}
	_, printed := claim.Parts()
	var properties []string
	var scripts []script
	if printed != nil {
		properties, scripts = []string{valuesTerm(*printed)}, []script{proveValues(*printed)}
	}
	properties = append(properties, f.property("has_formula"))
	if statement := satisfiesTerm(f.Sequence, properties...); r.Status == proof.Refuted && r.Proof.FalsePart == kernel.Printed {
		return misprint(statement, *printed, r.Proof), nil
	} else if r.Status == proof.Refuted {
		return refutation(statement, f.contradiction(r)), nil
	}
	core, err := f.prove(r.Proof.Plan)
	scripts = append(scripts, core)
	if e := float64(max(0, f.E)); r.Proof.IsLeast {
		properties, scripts = append(properties, f.property("is_least_for")), append(scripts, readerOf(f.Sequence, e, e).by("FormulaValues.least"))
	}
	return theorem{satisfiesTerm(f.Sequence, properties...), inParts(scripts...)}, err
}

type statedFormula struct {
	certificate.Formula
	tree *formula.Expr
}

func (f statedFormula) property(name string) string {
	return fmt.Sprintf("%s v %s %s", name, argument(fmt.Sprint(f.E)), formulaTerm(f.tree))
}

// prove shows that the sequence has the formula, by the plan that the kernel followed.
func (f statedFormula) prove(how plan.Plan) (script, error) {
	switch how := how.(type) {
	case plan.Zeros:
		return f.proveByZeros(how)
	case plan.AsRelation:
		obeyed, err := relationTheorem(f.Sequence, how.Relation, how.Plan)
		early := relationReader(f.Sequence, how.Relation, span(how.Relation))
		early.cost = early.cost.plus(f.costUpTo(float64(how.Relation.E))).plus(compileCost(f.tree, how.Relation.E, how.Relation.P))
		return early.by("FormulaRelation.by_relation").knowing(obeyed), err
	case plan.Automaton:
		layout, err := layoutTerm(f.Sequence, how)
		return by(f.machinesCost(how), "FormulaChecker.by_machines %s", layout), err
	}
	return script{}, refusal(fmt.Sprintf("its rule, %T, is not proved in Coq", how))
}

// contradiction computes the heap at which the formula is wrong, or has the automaton follow the path to it.
func (f statedFormula) contradiction(r proof.Result) script {
	at := r.Finding.(*proof.Counterexample)
	heap, _ := at.Heap.Float64()
	if at.Expected.Sign() < 0 { // a negative value needs no table
		heap = 0
	}
	best := readerOf(f.Sequence, heap, heap).by("FormulaValues.wrong_formula", at.Heap)
	if automaton, ok := r.Proof.Plan.(plan.Automaton); ok {
		// Coq follows one path, and so pays for the first sets and not for the nodes.
		c := f.machinesCost(automaton)
		if layout, err := layoutTerm(f.Sequence, automaton); err == nil && c.seconds < best.cost.seconds {
			best = by(c, "FormulaChecker.wrong_far_formula %s %s %s", layout, at.Heap, witness(r))
		}
	}
	return best.orByLaw(f.Sequence, r.Proof.Plan, "FormulaValues.wrong_formula", at.Heap)
}

func (f statedFormula) machinesCost(how plan.Automaton) cost {
	const secondsATerm = 2e-3 // to compile it on one family, if it needs a machine
	terms, _ := size(f.tree)
	c := planCost(f.Sequence, certificate.Relation{E: how.E, P: how.P, Saltus: how.P}, how).plus(f.costUpTo(float64(how.E + how.P)))
	c.seconds += float64(how.P) * terms * secondsATerm
	return c
}

// costUpTo is that of evaluating the formula at each heap. Coq walks along a list.
func (f statedFormula) costUpTo(heaps float64) cost {
	const secondsAStep = 0.5e-6
	terms, items := size(f.tree)
	return cost{heaps: heaps, seconds: (heaps-float64(max(0, f.E)))*(terms+items)*secondsAStep + items*secondsAnItem}
}

// compileCost is that of compiling a formula on the families mod p past heap e. Most of its terms are lines there.
func compileCost(f *formula.Expr, e, p int64) cost {
	const secondsALine, secondsAMachine, secondsAState = 3e-6, 2e-3, 25e-6
	terms, items := size(f)
	bits := max(0, math.Log2(largestConstant(f)/(float64(max(0, e))+float64(p)))) // that a comparison with a far heap must read
	machines, _ := machinesOf(f, bits > 0)
	return cost{seconds: float64(p) * ((terms+items)*secondsALine + machines*(secondsAMachine+float64(p)*(1+bits*bits)*secondsAState))}
}

func largestConstant(f *formula.Expr) (largest float64) {
	if f.Op == formula.Int {
		largest, _ = new(big.Int).Abs(f.Value).Float64()
	}
	for _, arg := range f.Args {
		largest = max(largest, largestConstant(arg))
	}
	return largest
}

// machinesOf counts the terms that vary within a family, but not as a line does.
func machinesOf(f *formula.Expr, hasFarHeap bool) (count float64, varies bool) {
	for _, arg := range f.Args {
		c, v := machinesOf(arg, hasFarHeap)
		count, varies = count+c, varies || v
	}
	switch {
	case f.Op == formula.N || !varies:
		return 0, f.Op == formula.N
	case count > 0 || f.Op == formula.Lowbit || f.Op == formula.IsPow2 || f.Op == formula.Xor:
	case slices.Contains([]formula.Op{formula.Neg, formula.Add, formula.Sub, formula.Mul, formula.Div, formula.If}, f.Op):
		return 0, true
	case f.Op == formula.Mod || !hasFarHeap:
		return 0, false
	}
	return count + 1 + float64(len(f.List)), true
}

func size(e *formula.Expr) (terms, items float64) {
	terms, items = 1, float64(len(e.List))
	for _, arg := range e.Args {
		t, i := size(arg)
		terms, items = terms+t, items+i
	}
	return terms, items
}

// constructors are those of library/Formula.v.
var constructors = map[formula.Op]string{
	formula.Int: "Int", formula.N: "Heap", formula.Neg: "Neg", formula.Add: "Add", formula.Sub: "Sub", formula.Mul: "Mul",
	formula.Div: "Div", formula.Mod: "Mod", formula.Less: "Less", formula.LessOrEqual: "At_most", formula.Greater: "Greater",
	formula.GreaterOrEqual: "At_least", formula.Equal: "Equal", formula.NotEqual: "Unequal", formula.Not: "Not", formula.And: "And",
	formula.Or: "Or", formula.If: "If", formula.Index: "Index", formula.Lowbit: "Lowbit", formula.IsPow2: "Is_pow2", formula.Xor: "Xor",
}

func formulaTerm(e *formula.Expr) string {
	words := []string{constructors[e.Op]}
	switch e.Op {
	case formula.N:
		return words[0]
	case formula.Int:
		words = append(words, argument(e.Value.String()))
	case formula.Index:
		words = append(words, "("+numbersTerm(e.List)+")%Z")
	}
	for i, arg := range e.Args {
		if e.Op == formula.If && i > 0 {
			words[len(words)-1] += "\n    "
		}
		words = append(words, formulaTerm(arg))
	}
	return "(" + strings.Join(words, " ") + ")"
}
