package kernel

import (
	"context"
	"math/big"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/automaton"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
)

// scanFormula refutes a formula at its least counterexample, if that is at most heap Last.
func (k checker) scanFormula(c certificate.Formula, p plan.Scan) (Outcome, error) {
	if p.Last <= c.E {
		return Outcome{Through: c.E}, nil
	}
	first := c.E + 1
	v, err := k.Span(c.Sequence, first, p.Last)
	if err != nil {
		return Outcome{}, err
	}
	ctx, _ := k.AutomatonLimits()
	for i, value := range v {
		if n := first + int64(i); !c.Expression.Gives(n, value) {
			at := &Counterexample{big.NewInt(n), c.Expression.At(big.NewInt(n)), new(big.Int).SetUint64(value), true}
			return Outcome{Fact: refuted(c, plan.Scan{Last: n}, at), Through: n}, nil
		}
		if i%256 == 0 && ctx.Err() != nil {
			return Outcome{}, ctx.Err()
		}
	}
	return Outcome{Through: p.Last}, nil
}

// formulaByAutomaton decides any formula. Once it is right up to the plan's e, it
// defines the same function f with that e. With a pass, G's relation is proved first.
func (k checker) formulaByAutomaton(c certificate.Formula, p plan.Automaton) (Outcome, error) {
	if !liftsTo(certificate.Relation{E: c.E, P: 1}, p) {
		return Outcome{}, needs("e′ ≥ max(e, 0) and p ≥ 1")
	}
	underlying, err := k.suitsAutomaton(c.Sequence, p)
	if err != nil {
		return Outcome{}, err
	}
	out, err := k.scanFormula(c, plan.Scan{Last: p.E})
	if err != nil || out.Fact.IsFalse() {
		return out, err
	}
	target := automaton.Sequence{Relation: certificate.Relation{E: p.E, P: p.P}, Pass: c.Pass, Formula: c.Expression.Tree()}
	if target.Values, err = k.Values(c.Sequence, p.E); err != nil {
		return out, err
	}
	return k.search(out, c, c.Sequence, target, underlying, p)
}

// formulaAsRelation decides a formula that obeys a relation. If it is right up
// to e + p, the two define the same function, and so fail at the same heap.
func (k checker) formulaAsRelation(c certificate.Formula, p plan.AsRelation) (Outcome, error) {
	e, period := p.Relation.E, p.Relation.P
	if e < max(0, c.E) || period < 1 {
		return Outcome{}, needs("e′ ≥ max(e, 0) and p ≥ 1")
	}
	ctx, limits := k.AutomatonLimits()
	r, obeys, err := RelationOf(ctx, c.Expression, e, period, limits)
	if err != nil {
		return Outcome{}, err
	} else if !obeys || !r.Equal(p.Relation) {
		return Outcome{}, needs("a formula that obeys the relation")
	}
	out, err := k.scanFormula(c, plan.Scan{Last: Sum(e, period)})
	if err != nil || out.Fact.IsFalse() {
		return out, err
	}
	fact, err := k.lemma(c.Sequence, plan.Lemma{Relation: r, Plan: p.Plan})
	if err == nil && fact.IsSettled() {
		out.Fact = Fact{claim: c, holds: fact.holds, found: fact.found, plan: p}
	}
	return out, err
}

// RelationOf is the relation with this e ≥ 0 and p ≥ 1 that a formula obeys, if
// it is linear on each family, and its slopes are 0 and at most one other.
func RelationOf(ctx context.Context, f certificate.Expression, e, p int64, limits automaton.Limits) (r certificate.Relation, obeys bool, err error) {
	slopes, err := automaton.Slopes(ctx, f.Tree(), e, p, limits)
	if err != nil || slopes == nil {
		return r, false, err
	}
	r = certificate.Relation{E: e, P: p, Saltus: slices.Max(slopes)}
	for i, slope := range slopes {
		if slope == 0 {
			r.Residues = append(r.Residues, (e%p+1+int64(i))%p)
		} else if slope != r.Saltus {
			return r, false, nil
		}
	}
	slices.Sort(r.Residues)
	return r.Normal(), true, nil
}
