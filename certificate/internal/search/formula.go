package search

import (
	"errors"
	"math/bits"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/formula"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/automaton"
	"github.com/mexcheck/mexcheck/certificate/internal/search/guess"
	"github.com/mexcheck/mexcheck/certificate/internal/values"
)

// FormulaFindings is what has been learnt of a formula claim's parts.
type FormulaFindings struct {
	Attempts
	Fact    kernel.Fact // about the formula alone
	Through int64       // it is right for e < n ≤ Through, or first wrong there
	Rule    plan.Plan   // the last that was chosen, even if a limit stopped it
	Search  *Search
	Printed Printed

	ByRelation Relation // what became of the relation that it obeys, if it was judged by one
}

// formulaInquiry proposes plans for one formula until a fact settles it.
type formulaInquiry struct {
	*FormulaFindings
	session *values.Session
	claim   certificate.Formula
	tree    *formula.Expr
}

const (
	// fewHeaps is the e + p up to which the automaton is cheap. Past it, a formula that is a relation is judged as one.
	fewHeaps = 500

	// maxEvaluations is the most heaps at which a formula is evaluated only to look for, or confirm, a counterexample.
	maxEvaluations = 1 << 22
)

// InvestigateFormula learns what it can of a formula claim, in the order that SPEC.md gives.
func InvestigateFormula(session *values.Session, c certificate.Formula) *FormulaFindings {
	q := formulaInquiry{FormulaFindings: &FormulaFindings{Through: c.E}, session: session, claim: c}
	try := func(step func() error) { q.Try(session, step) }
	q.tree, q.Fault = session.Parse(c.Text)
	if len(c.Values) > 0 {
		try(func() (err error) {
			q.Printed, err = ComparePrinted(session, kernel.Printed(c.Sequence(), c.ValuesFrom, c.Values))
			return err
		})
	}
	try(q.settle)
	if !q.isSettled() {
		try(q.scanPast)
	}
	if misprint := q.Printed.Fact.Counterexample(); misprint != nil && !q.isSettled() {
		try(func() error { return q.scan(misprint.Heap.Int64()) }) // the formula may fail at a lower heap
	}
	return q.FormulaFindings
}

func (q formulaInquiry) isSettled() bool { return q.Fact.IsTrue() || q.Fact.IsFalse() }

func (q formulaInquiry) try(p plan.Plan, known ...kernel.Fact) (kernel.Outcome, error) {
	out, err := kernel.Check(q.session, q.claim, p, known...)
	if err == nil {
		q.Fact, q.Through = out.Fact, max(q.Through, out.Through)
	}
	return out, err
}

// scan looks for a counterexample up to heap last, in ever more heaps, so that little is computed past the first.
func (q formulaInquiry) scan(last int64) error {
	for !q.isSettled() && q.Through < last {
		if _, err := q.try(plan.Scan{Last: min(last, kernel.Sum(q.Through+1, q.Through-q.claim.E, 64))}); err != nil {
			return err
		}
	}
	return nil
}

// scanPast looks for a counterexample to a formula that no rule settled.
func (q formulaInquiry) scanPast() error {
	s, e := q.claim.Sequence(), max(0, q.claim.E)
	last := kernel.Sum(e, min(maxEvaluations, max(2000, kernel.Times(4, formulas.Period(q.tree)))))
	if quick := q.session.QuickHeaps(s); last > quick && q.session.Seconds(s, last) >= q.session.Timeout.Seconds()/10 || q.session.AffordSpan(s, e, last) != nil {
		last = min(last, quick)
	}
	return q.scan(last)
}

func (q formulaInquiry) settle() error {
	s, e, p := q.claim.Sequence(), max(0, q.claim.E), formulas.Period(q.tree)
	// Most false claims fail early, which is far cheaper to find directly.
	early := min(kernel.Times(4, kernel.Sum(e, p)), q.session.QuickHeaps(s))
	if justPast := kernel.Sum(e, 64); early <= e && q.session.AffordSpan(s, e, justPast) == nil {
		early = justPast
	}
	if err := q.scan(early); err != nil || q.isSettled() {
		return err
	}
	periods := []int64{p}
	if kernel.Sum(e, p) > fewHeaps {
		if err := q.asRelation(e, p); q.Rule != nil || err != nil && !isTooLarge(err) {
			return err
		}
	}
	// A machine can divide by two itself, with far fewer families.
	if odd := p >> bits.TrailingZeros64(uint64(p)); odd < p && p > 64 {
		periods = []int64{odd, p}
	}
	var err error
	for _, p := range periods {
		if err = q.byAutomaton(e, p); !isTooLarge(err) {
			break
		}
	}
	return err
}

func isTooLarge(err error) bool {
	return errors.Is(err, automaton.ErrNodes) || errors.Is(err, automaton.ErrMemory)
}

// asRelation chooses no rule unless the formula obeys a relation.
func (q formulaInquiry) asRelation(e, p int64) error {
	r, obeys, err := kernel.RelationOf(q.session, q.tree, e, p)
	if err != nil || !obeys {
		return err
	}
	rule := plan.AsRelation{Relation: r}
	q.Rule = rule
	if err := q.scan(kernel.Sum(e, p)); err != nil || q.isSettled() {
		return err
	}
	relation := inquire(q.session, q.claim.Sequence(), r)
	err = relation.auto()
	rule.Plan = relation.Rule
	if q.ByRelation, q.Search, q.Rule = relation.Relation, relation.Search, rule; err != nil || !relation.isSettled() {
		return err
	}
	rule.Plan = relation.Fact.Plan()
	_, err = q.try(rule, relation.Fact)
	return err
}

func (q formulaInquiry) byAutomaton(e, p int64) error {
	s := q.claim.Sequence()
	rule := automatonFor(s, e, p)
	q.Rule = rule
	var underlying regular
	if s.WithPass {
		var err error
		window := kernel.GuySmithHeaps(s.Game, certificate.Relation{E: e, P: p})
		if underlying, err = needUnderlying(q.session, kernel.Plain(s), window); err != nil {
			return err
		}
		rule = underlying.beneath(rule)
	}
	if err := affordPairing(q.session, s, rule); err != nil {
		return err
	}
	q.session.RelyOn(underlying.usedFast)
	out, err := q.try(rule, underlying.fact)
	q.Rule, q.Search = rule, &Search{Plan: rule, Nodes: out.Nodes}
	if err != nil || !q.Fact.IsFalse() || q.Fact.Counterexample().Computed {
		return err
	}
	return q.confirm()
}

// confirm has an engine compute the automaton's counterexample, if it is within reach. The two must agree.
func (q formulaInquiry) confirm() error {
	found := q.Fact.Counterexample()
	if !isConfirmable(q.session, q.claim.Sequence(), found) || found.Heap.Int64()-maxEvaluations > q.claim.E {
		return nil
	}
	out, err := kernel.Check(q.session, q.claim, plan.Scan{Last: found.Heap.Int64()})
	if _, stoppedShort := q.session.AsShortfall(err); stoppedShort {
		return nil
	} else if err != nil {
		return err
	}
	q.Fact, q.Through = out.Fact, out.Through
	return agree(found, out.Fact.Counterexample())
}
