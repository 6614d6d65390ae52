package kernel

import (
	"math/big"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/formula"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/automaton"
)

// BareFormula is the claim that a sequence equals a formula past e, and nothing more.
func BareFormula(s engine.Sequence, e int64, text string) certificate.Formula {
	return certificate.Formula{Game: s.Game, WithPass: s.WithPass, PassRule: s.PassRule, E: e, Text: text}
}

// ConjoinFormula judges a whole claim by facts about its formula and its printed values.
func ConjoinFormula(c certificate.Formula, facts ...Fact) (Fact, error) {
	whole, err := about(BareFormula(c.Sequence(), c.E, c.Text), facts)
	parts := []Fact{whole}
	if err == nil && len(c.Values) > 0 {
		var values Fact
		values, err = about(Printed(c.Sequence(), c.ValuesFrom, c.Values), facts)
		parts = append(parts, values)
	}
	if err != nil {
		return Fact{}, err
	}
	return conjunction(c, parts...), nil
}

// parsed is a bare formula claim with its tree. Its methods are the rules for formulas.
type parsed struct {
	checker
	claim certificate.Formula
	tree  *formula.Expr
}

func (k checker) formula(c certificate.Formula, p plan.Plan) (Outcome, error) {
	tree, err := k.Parse(c.Text)
	if err != nil {
		return Outcome{}, needs("a valid claim: " + err.Error())
	}
	f := parsed{k, BareFormula(c.Sequence(), c.E, c.Text), tree}
	switch p := p.(type) {
	case plan.Scan:
		return f.scanTo(p.Last)
	case plan.Automaton:
		return f.byAutomaton(p)
	case plan.AsRelation:
		return f.asRelation(p)
	}
	return Outcome{}, needs("a rule for formulas")
}

// scanTo refutes a formula at its least counterexample, if that is at most heap last.
func (f parsed) scanTo(last int64) (Outcome, error) {
	if last <= f.claim.E {
		return Outcome{Through: f.claim.E}, nil
	}
	first := f.claim.E + 1
	v, err := f.Span(f.claim.Sequence(), first, last)
	if err != nil {
		return Outcome{}, err
	}
	ctx, _ := f.Budget()
	for i, value := range v {
		n := first + int64(i)
		heap := big.NewInt(n)
		if expected := f.tree.At(heap); !expected.IsUint64() || expected.Uint64() != value {
			at := &Counterexample{heap, new(big.Int).Set(expected), new(big.Int).SetUint64(value), true}
			return Outcome{Fact: refuted(f.claim, plan.Scan{Last: n}, at), Through: n}, nil
		}
		if i%256 == 0 && ctx.Err() != nil {
			return Outcome{}, ctx.Err()
		}
	}
	return Outcome{Through: last}, nil
}

// byAutomaton decides any formula. Once it is right up to the plan's e, it
// defines the same function f with that e. With a pass, G's relation is proved first.
func (f parsed) byAutomaton(p plan.Automaton) (Outcome, error) {
	s := f.claim.Sequence()
	if !liftsTo(certificate.Relation{E: f.claim.E, P: 1}, p) {
		return Outcome{}, needs("e′ ≥ max(e, 0) and p ≥ 1")
	}
	if err := f.suitsAutomaton(s, p); err != nil {
		return Outcome{}, err
	}
	out, err := f.scanTo(p.E)
	if err != nil || out.Fact.IsFalse() {
		return out, err
	}
	target := automaton.Sequence{Relation: certificate.Relation{E: p.E, P: p.P}, PassRule: s.PassRule, Formula: f.tree}
	if target.Values, err = f.Values(s, p.E); err != nil {
		return out, err
	}
	return f.search(out, f.claim, s, target, p)
}

// asRelation decides a formula that obeys a relation. If it is
// right up to e + p, the two define the same function, and so fail at the same heap.
func (f parsed) asRelation(p plan.AsRelation) (Outcome, error) {
	e, period := p.Relation.E, p.Relation.P
	if e < max(0, f.claim.E) || period < 1 {
		return Outcome{}, needs("e′ ≥ max(e, 0) and p ≥ 1")
	}
	r, obeys, err := RelationOf(f.Source, f.tree, e, period)
	if err != nil {
		return Outcome{}, err
	} else if !obeys || !r.Equal(p.Relation) {
		return Outcome{}, needs("a formula that obeys the relation")
	}
	out, err := f.scanTo(Sum(e, period))
	if err != nil || out.Fact.IsFalse() {
		return out, err
	}
	relation := Bare(f.claim.Sequence(), r)
	fact, err := about(relation, f.known)
	if err == nil && !fact.IsTrue() && !fact.IsFalse() {
		var own Outcome
		own, err = f.check(relation, p.Plan)
		fact = own.Fact
	}
	switch {
	case err != nil:
	case fact.Proves(relation):
		out.Fact = proved(f.claim, p)
	case fact.Refutes(relation) && fact.counterexample != nil:
		out.Fact = refuted(f.claim, p, fact.counterexample)
	}
	return out, err
}

// RelationOf is the relation with this e ≥ 0 and p ≥ 1 that a formula obeys, if
// it is linear on each family, and its slopes are 0 and at most one other.
func RelationOf(source Source, tree *formula.Expr, e, p int64) (r certificate.Relation, obeys bool, err error) {
	ctx, limits := source.Budget()
	slopes, err := automaton.Slopes(ctx, tree, e, p, limits)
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
