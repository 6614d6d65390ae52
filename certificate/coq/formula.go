package coq

import (
	"fmt"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/formula"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/proof"
)

const formulaModule = "FormulaChecker"

// formulaTheorem states the formula's own tree. Coq compiles it again, and takes no machine from us.
func formulaTheorem(claim certificate.Formula, r proof.Result) (t theorem, err error) {
	if f := (statedFormula{claim, claim.Expression.Tree()}); r.Status == proof.Refuted {
		t = f.refute(r)
	} else {
		t, err = f.prove(r, r.Proof.Plan)
	}
	t.modules = append(t.modules, formulaModule)
	return t, err
}

type statedFormula struct {
	certificate.Formula
	tree *formula.Expr
}

func (f statedFormula) statement() string {
	var properties []string
	if len(f.Values) > 0 {
		properties = append(properties, valuesTerm(f.ValuesFrom, f.Values))
	}
	return satisfiesTerm(f.Sequence, append(properties, fmt.Sprintf("has_formula v %s %s", argument(fmt.Sprint(f.E)), formulaTerm(f.tree)))...)
}

func (f statedFormula) prove(r proof.Result, how plan.Plan) (theorem, error) {
	t := theorem{statement: f.statement(), cost: valuesCost(f.Sequence, f.ValuesFrom, f.Values)}
	if obeyed, ok := how.(plan.AsRelation); ok {
		term, err := planTerm(f.Sequence, obeyed.Plan)
		t.tactic = fmt.Sprintf("%s.by_relation %d %d %d (%s : list N) %s",
			formulaModule, obeyed.Relation.E, obeyed.Relation.P, obeyed.Relation.Saltus, numbersTerm(obeyed.Relation.Residues), term)
		t.cost = t.cost.plus(planCost(f.Sequence, obeyed.Relation, obeyed.Plan, r.Search)).plus(f.costUpTo(span(obeyed.Relation)))
		return t, err
	}
	term, err := planTerm(f.Sequence, how)
	if automaton, ok := how.(plan.Automaton); ok {
		t.tactic, t.cost = formulaModule+".by_machines "+term, t.cost.plus(f.machinesCost(automaton, r.Search))
	}
	return t, err
}

// refute names the part of the claim that is false, and where.
func (f statedFormula) refute(r proof.Result) theorem {
	if r.Proof.FalsePart == kernel.Printed {
		return misprint(f.statement(), f.Formula, r.Proof)
	}
	at, how := r.Finding.(*proof.Counterexample), r.Proof.Plan
	t := theorem{statement: "~ " + f.statement(), tactic: fmt.Sprintf("%s.by_formula_at %s", formulaModule, at.Heap)}
	if heap, _ := at.Heap.Float64(); at.Expected.Sign() >= 0 { // a negative value needs no table
		t.cost = tableCost(f.Sequence, heap, heap)
	}
	if automaton, ok := how.(plan.Automaton); ok {
		// Coq follows one path, and so pays for the first sets and not for the nodes.
		c := f.machinesCost(automaton, nil)
		if term, err := planTerm(f.Sequence, how); err == nil && c.seconds < t.cost.seconds {
			t.tactic, t.cost = fmt.Sprintf("%s.by_machines_at %s %s %s", formulaModule, at.Heap, witness(r), term), c
		}
	}
	return t
}

func (f statedFormula) machinesCost(how plan.Automaton, search *proof.Search) cost {
	const secondsATerm = 2e-3 // to compile it on one family, if it needs a machine
	terms, _ := size(f.tree)
	c := planCost(f.Sequence, certificate.Relation{E: how.E, P: how.P, Saltus: how.P}, how, search).plus(f.costUpTo(float64(how.E + how.P)))
	c.seconds += float64(how.P) * terms * secondsATerm
	return c
}

// costUpTo is that of evaluating the formula at each heap. Coq walks along a list.
func (f statedFormula) costUpTo(heaps float64) cost {
	const secondsAStep = 0.5e-6
	terms, items := size(f.tree)
	return cost{heaps: heaps, seconds: (heaps-float64(max(0, f.E)))*(terms+items)*secondsAStep + items*100e-6}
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
