package coq

import (
	"fmt"
	"math/big"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/formula"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/engine"
)

// law is the theorem that a sequence has a period or a formula, such as the rule of zeros draws from a premise.
type law struct {
	theorem
	kernel.Law
	of       engine.Sequence
	families int64 // on which the formulas that are compared are simple
}

func lawOf(w engine.Sequence, how plan.Zeros) (law, error) {
	l := law{of: w, families: how.P}
	l.Law, _ = kernel.LawOf(how.Claim, w) // the kernel has drawn it once
	l.statement = relationStatement(w, certificate.Relation{E: l.E, P: l.P})
	if c, ok := how.Claim.(certificate.Quotient); ok {
		l.script = by(cost{}, "Pretending.period %s", quotientName(c.Game))
		return l, nil
	}
	premise, err := lawTheorem(how.Claim, how.Plan)
	if s, _ := certificate.SequenceOf(how.Claim); s == w {
		l.theorem = premise
	} else if c, ok := how.Claim.(certificate.Formula); ok {
		zero := &formula.Expr{Op: formula.Int, Value: new(big.Int)}
		isNotZero := statedFormula{c, &formula.Expr{Op: formula.NotEqual, Args: []*formula.Expr{c.Expression.Tree(), zero}}}
		l.theorem = theorem{satisfiesTerm(w, isNotZero.property("has_formula")), by(cost{}, "FormulaLaw.of_values").knowing(premise)}
	} else {
		l.script = by(cost{}, "Zeros.period").knowing(premise)
	}
	return l, err
}

// proves puts the law in the place where the scripts below look for it.
func (l law) proves(s script) script { return s.knowingAs("law", l.theorem) }

// applied is a function of the library, given the law and a reader of the heaps before it takes over.
func (l law) applied(ofPeriod, ofFormula string) reader {
	first, function := readerOf(l.of, float64(l.E)+float64(l.P), 0), ofPeriod
	if l.Values != nil {
		function = ofFormula
	}
	return reader{fmt.Sprintf("(%s %s law)", function, first.term), first.cost}
}

// reader reads any heap at once, however far.
func (l law) reader() reader { return l.applied("Laws.reader", "FormulaLaw.reader") }

// costPast is that of comparing a claim with the law at each heap past e, until both hold.
func (l law) costPast(e int64) cost {
	const secondsAHeap, bytesAHeap = 8e-6, 100
	heaps := float64(max(0, l.E-e)) + float64(l.P)
	return cost{seconds: heaps * secondsAHeap, bytes: heaps * bytesAHeap}
}

func (l law) period(r certificate.Relation) script {
	rule := l.applied("Laws.other_period", "FormulaLaw.period")
	c := rule.cost.plus(l.costPast(r.E))
	if l.Values == nil {
		return by(c, "%s", rule.term)
	}
	once := compileCost(l.Values.Tree(), max(r.E, l.E), l.families)
	return by(c.plus(once).plus(once), "%s %d", rule.term, l.families)
}

func (f statedFormula) proveByZeros(how plan.Zeros) (script, error) {
	l, err := lawOf(f.Sequence, how)
	e := max(f.E, l.E)
	c := cost{seconds: f.costUpTo(float64(e)).seconds}.plus(compileCost(f.tree, e, l.families))
	if l.Values != nil {
		rule := l.applied("", "FormulaLaw.other_formula")
		return l.proves(by(c.plus(rule.cost).plus(compileCost(l.Values.Tree(), e, l.families)), "%s %d", rule.term, l.families)), err
	}
	obeyed, far := certificate.Relation{E: e, P: l.families}, l.reader()
	far.cost = far.cost.plus(c)
	lift := theorem{relationStatement(f.Sequence, obeyed), l.period(obeyed)}
	return l.proves(far.by("FormulaRelation.by_relation").knowing(lift)), err
}

// orByLaw takes a counterexample's outcome from the plan's law, if it has one, and that is quicker than computing it.
func (s script) orByLaw(w engine.Sequence, how plan.Plan, rule string, heap *big.Int) script {
	if zeros, ok := how.(plan.Zeros); ok {
		l, err := lawOf(w, zeros)
		if byLaw := l.proves(l.reader().by(rule, heap)); err == nil && byLaw.cost.seconds < s.cost.seconds {
			return byLaw
		}
	}
	return s
}
