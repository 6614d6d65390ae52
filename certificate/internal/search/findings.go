package search

import (
	"cmp"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/budget"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/engine"
)

// Findings is what has been learnt of a claim's parts. Only its facts decide anything.
type Findings struct {
	Attempts
	ByMethod   Inquiry // into the core, when the certificate's own method had been applied
	Core       Inquiry // in the end; for a relation without an e, into the sequence's own
	Printed    kernel.Outcome
	Exceptions kernel.Fact
	// Shift, if not 0, says that the wrong values or words given for each heap n are those of n + Shift.
	Shift int64
	// Break is a counterexample past the sequence's own e, to a relation that holds for no e, if one is near.
	Break kernel.Fact
}

// Facts returns the facts about the parts, for the kernel to decide by.
func (f *Findings) Facts() []kernel.Fact {
	return []kernel.Fact{f.ByMethod.Fact, f.Core.Fact, f.Core.Least, f.Printed.Fact, f.Exceptions}
}

// UsedFast reports whether the fast engine served any check of the claim, even one that settled nothing.
func (f *Findings) UsedFast() bool { return f.Core.usedFast || f.Printed.Basis.Fast }

// Applied is the certificate to which the claim's method applied its rule, and the relation that this lifts.
func (f *Findings) Applied(c certificate.Regularity) (_ certificate.Regularity, own certificate.Relation) {
	if c.AnyPreperiod {
		c.Relation = f.Core.Fact.Relation()
	}
	applied, _ := lifted(c, f.ByMethod.Rule)
	return applied, c.Relation
}

// MaxListedExceptions is the most exceptions that a result lists.
const MaxListedExceptions = 1000

// Investigate learns what it can of a goal, in the order that SPEC.md gives.
func Investigate(lab Lab, goal kernel.Goal) *Findings {
	s := searcher{Lab: lab}
	f := s.investigate(goal.Claim)
	s.describe(goal, f)
	return f
}

// investigate settles a claim's printed values and its core. It has a case for each kind of core.
func (s searcher) investigate(claim certificate.Claim) *Findings {
	f := &Findings{}
	core, printed := claim.Parts()
	if printed != nil {
		f.Try(s, func() error { return s.comparePrinted(f, *printed) })
	}
	switch c := claim.(type) {
	case certificate.Regularity:
		if c.AnyPreperiod {
			f.Try(s, func() error { return s.settleEventually(f, c) })
		} else {
			s.inquire(core).settleRelation(f, c)
		}
	case certificate.Formula:
		s.inquire(core).settleFormula(f)
	case certificate.Genus:
		s.inquire(core).settleBy(f, plan.Genus{})
	case certificate.Quotient:
		s.inquire(core).settleBy(f, plan.Quotient{})
		if f.Core.Fact.IsFalse() && s.fitsFromHeapZero(c) {
			f.Shift = -1
		}
	}
	return f
}

func (q *inquiry) settleBy(f *Findings, rule plan.Plan) {
	f.Try(q, func() error { return q.apply(rule) })
	f.ByMethod, f.Core = q.Inquiry, q.Inquiry
}

func (q *inquiry) settleRelation(f *Findings, c certificate.Regularity) {
	f.Try(q, func() error { return q.byMethod(c) })
	f.ByMethod = q.Inquiry
	if !q.isSettled() && !kernel.AllHold(q.Conditions) {
		f.Try(q, q.auto) // to tell refuted from rejected
	}
	if !q.isSettled() {
		f.Try(q, func() error { return q.scanPast(windowOf(f.ByMethod.Rule, c.Game, c.Relation)) })
	}
	q.scanToMisprint(f)
	if q.Fact.IsTrue() && !q.Least.IsTrue() {
		f.Try(q, func() (err error) {
			q.Least, err = q.draw(c.Sequence, plan.Least{}, q.usedFast, q.Fact)
			return err
		})
	}
	f.Core = q.Inquiry
}

// scanToMisprint looks for a counterexample to an unsettled core below the first wrong value that was printed.
func (q *inquiry) scanToMisprint(f *Findings) {
	if misprint := f.Printed.Fact.Counterexample(); misprint != nil && !q.isSettled() {
		f.Try(q, func() error { return q.scanToward(misprint.Heap.Int64()) })
	}
}

// settleEventually solves the sequence, since a relation holds for some e exactly when it is a lift of the least form.
func (s searcher) settleEventually(f *Findings, c certificate.Regularity) error {
	solved, err := s.solve(c.Sequence)
	if err = solved.needRelation(err); err != nil {
		return err
	}
	f.ByMethod, f.Core = solved.Findings.ByMethod, solved.Findings.Core
	own, claimed := f.Core.Fact.Relation(), c.Relation
	if claimed.E = own.E; own.Implies(claimed) {
		return nil
	}
	last := kernel.Sum(own.E, kernel.Times(claimed.P, kernel.Sum(1, kernel.Times(2, kernel.Multiplier(claimed.P, own.P)))))
	for cost := s.Cost(c.Sequence); last > cost.Quick() && cost.Kept(last).Seconds > 0.1; {
		last /= 2
	}
	q := s.inquire(certificate.Bare(c.Sequence, claimed))
	f.Offer(s, func() error { return q.scan(min(last, 1<<22)) })
	f.Break = q.Fact
	return nil
}

// drawnKey names what is drawn from a true relation. Every true relation of a sequence gives the
// same, from no heap past those that proved it, so keeping it for later claims changes no result.
type drawnKey struct {
	rule     plan.Plan
	pass     engine.Pass
	usedFast bool
}

// draw returns a sequence's least form, or its exceptions.
func (s searcher) draw(of engine.Sequence, rule plan.Plan, usedFast bool, from kernel.Fact) (kernel.Fact, error) {
	memo, key := s.Memo(of), drawnKey{rule, of.Pass, usedFast}
	if known, ok := memo.Load(key); ok {
		return known.(kernel.Fact), nil
	}
	out, err := s.Check(from.Claim(), rule, from)
	if out.Least.IsTrue() {
		out.Fact = out.Least
	}
	if exceptions, _ := rule.(plan.Exceptions); err == nil && exceptions.Most <= MaxListedExceptions {
		memo.Store(key, out.Fact)
	}
	return out.Fact, err
}

func claimedExceptions(c certificate.Regularity) int {
	return max(len(c.Exceptions), int(*cmp.Or(c.ExceptionCount, new(int64))))
}

// describe draws from a true core what the goal needs of it, and what else a result shows if that comes cheap.
func (s searcher) describe(goal kernel.Goal, f *Findings) {
	if !f.Core.Fact.IsTrue() {
		return
	}
	findLeast := func() error {
		out, err := s.Check(f.Core.Fact.Claim(), plan.Least{}, f.Core.Fact)
		f.Core.Least = out.Least
		return err
	}
	switch c := goal.Claim.(type) {
	case certificate.Regularity:
		listExceptions := func() (err error) {
			f.Exceptions, err = s.draw(c.Sequence, plan.Exceptions{Most: max(claimedExceptions(c), MaxListedExceptions)}, f.Core.usedFast, f.Core.Least)
			return err
		}
		if isKnown := f.Core.Least.IsTrue(); isKnown && c.SpeaksOfExceptions() {
			f.Try(s, listExceptions)
		} else if isKnown && f.Core.Least.Relation().E <= budget.LongWork {
			f.Offer(s, listExceptions)
		}
	case certificate.Formula:
		if goal.Least {
			f.Try(s, findLeast)
		} else if c.E <= budget.LongWork { // it evaluates the formula at each heap down from e
			f.Offer(s, findLeast)
		}
	case certificate.Quotient:
		if goal.Least && c.P > 0 {
			f.Try(s, findLeast)
		}
	}
}
