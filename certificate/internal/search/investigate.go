package search

import (
	"cmp"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/budget"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/engine"
)

// Evidence is what has been learnt of a claim's parts. Only its facts decide anything.
type Evidence struct {
	Attempts
	ByMethod   Inquiry // into the core, when the certificate's own method had been applied
	Core       Inquiry // in the end; for a relation without an e, into the sequence's own
	Printed    kernel.Outcome
	Exceptions kernel.Fact
	// Shift, if not 0, says that the wrong values or words given for each heap n are those of n + Shift.
	Shift int64
	// Break is a counterexample past the sequence's own e, to a relation that holds for no e, if one is near.
	Break kernel.Fact
	// Wrong counts the values given that are wrong, or the heaps that a list of losing ones misjudges. It is 0 if they were not all compared.
	Wrong int
	// IsMostlyWrong says so of the values given, which may then be something else.
	IsMostlyWrong bool

	lab Lab // with any quotients that were found on the way
}

// Facts returns the facts about the parts, for the kernel to decide by.
func (ev *Evidence) Facts() []kernel.Fact {
	return []kernel.Fact{ev.ByMethod.Fact, ev.Core.Fact, ev.Core.Least, ev.Printed.Fact, ev.Exceptions}
}

// UsedFast reports whether the fast engine served any check of the claim, even one that settled nothing.
func (ev *Evidence) UsedFast() bool { return ev.Core.usedFast || ev.Printed.Basis.Fast }

// Applied is the certificate to which the claim's method applied its rule, and the relation that this lifts.
func (ev *Evidence) Applied(c certificate.Regularity) (_ certificate.Regularity, own certificate.Relation) {
	if c.AnyPreperiod {
		c.Relation = ev.Core.Fact.Relation()
	}
	applied, _ := lifted(c, ev.ByMethod.Rule)
	return applied, c.Relation
}

// MaxListedExceptions is the most exceptions that a result lists.
const MaxListedExceptions = 1000

// Investigate learns what it can of a goal, in the order that SPEC.md gives.
func Investigate(lab Lab, goal kernel.Goal) *Evidence {
	of, _ := certificate.SequenceOf(goal.Claim)
	s := searcherOf(lab, of)
	ev := s.investigate(goal.Claim)
	s.describe(goal, ev)
	return ev
}

// investigate settles a claim's printed values and its core. It has a case for each kind of core.
func (s searcher) investigate(claim certificate.Claim) *Evidence {
	ev := &Evidence{lab: s.Lab}
	core, printed := claim.Parts()
	if printed != nil {
		ev.Try(s, func() error { return s.comparePrinted(ev, *printed) })
	}
	switch c := claim.(type) {
	case certificate.Regularity:
		if c.AnyPreperiod {
			ev.Try(s, func() error { return s.settleEventually(ev, c) })
		} else {
			s.inquire(core).settleRelation(ev, c)
		}
	case certificate.Formula:
		s.inquire(core).settleFormula(ev)
	case certificate.Losing:
		s.inquire(core).settleLosing(ev, c)
	case certificate.Same:
		s.inquire(core).settleSame(ev, c)
	case certificate.Genus:
		s.inquire(core).settleBy(ev, plan.Genus{})
	case certificate.Quotient:
		s.inquire(core).settleBy(ev, plan.Quotient{})
		if ev.Core.Fact.IsFalse() && s.fitsFromHeapZero(c) {
			ev.Shift = -1
		}
	}
	return ev
}

func (q *inquiry) settleBy(ev *Evidence, rule plan.Plan) {
	ev.Try(q, func() error { return q.apply(rule) })
	ev.ByMethod, ev.Core = q.Inquiry, q.Inquiry
}

func (q *inquiry) settleRelation(ev *Evidence, c certificate.Regularity) {
	ev.Try(q, func() error { return q.byMethod(c) })
	ev.ByMethod = q.Inquiry
	if !q.isSettled() && !kernel.AllHold(q.Conditions) {
		ev.Try(q, q.auto) // to tell refuted from rejected
	}
	if !q.isSettled() {
		ev.Try(q, func() error { return q.scanPast(windowOf(ev.ByMethod.Rule, c.Game, c.Relation)) })
	}
	q.scanToMisprint(ev)
	if q.Fact.IsTrue() && !q.Least.IsTrue() {
		ev.Try(q, func() (err error) {
			q.Least, err = q.draw(c.Sequence, plan.Least{}, q.usedFast, q.Fact)
			return err
		})
	}
	ev.Core = q.Inquiry
}

// scanToMisprint looks for a counterexample to an unsettled core below the first wrong value that was printed.
func (q *inquiry) scanToMisprint(ev *Evidence) {
	if misprint := ev.Printed.Fact.Counterexample(); misprint != nil && !q.isSettled() {
		ev.Try(q, func() error { return q.scanToward(misprint.Heap.Int64()) })
	}
}

// settleEventually solves the sequence, since a relation holds for some e exactly when it is a lift of the least form.
func (s searcher) settleEventually(ev *Evidence, c certificate.Regularity) error {
	solved, err := s.solve(c.Sequence)
	if err = solved.needRelation(err); err != nil {
		return err
	}
	ev.ByMethod, ev.Core = solved.Evidence.ByMethod, solved.Evidence.Core
	own, claimed := ev.Core.Fact.Relation(), c.Relation
	if claimed.E = own.E; own.Implies(claimed) {
		return nil
	}
	last := kernel.Sum(own.E, kernel.Times(claimed.P, kernel.Sum(1, kernel.Times(2, kernel.Multiplier(claimed.P, own.P)))))
	for cost := s.Cost(c.Sequence); last > cost.Quick() && cost.Kept(last).Seconds > 0.1; {
		last /= 2
	}
	q := s.inquire(certificate.Bare(c.Sequence, claimed))
	ev.Offer(s, func() error { return q.scan(min(last, 1<<22)) })
	ev.Break = q.Fact
	return nil
}

// drawnKey names what is drawn from a true relation. Every true relation of a sequence gives the
// same, from no heap past those that proved it, so keeping it for later claims changes no result.
type drawnKey struct {
	rule     plan.Plan
	of       engine.Sequence
	usedFast bool
}

// draw returns a sequence's least form, or its exceptions.
func (s searcher) draw(of engine.Sequence, rule plan.Plan, usedFast bool, from kernel.Fact) (kernel.Fact, error) {
	memo, key := s.Memo(of), drawnKey{rule, of, usedFast}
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
func (s searcher) describe(goal kernel.Goal, ev *Evidence) {
	if !ev.Core.Fact.IsTrue() {
		return
	}
	findLeast := func() error {
		out, err := s.Check(ev.Core.Fact.Claim(), plan.Least{}, ev.Core.Fact)
		ev.Core.Least = out.Least
		return err
	}
	switch c := goal.Claim.(type) {
	case certificate.Regularity:
		listExceptions := func() (err error) {
			ev.Exceptions, err = s.draw(c.Sequence, plan.Exceptions{Most: max(claimedExceptions(c), MaxListedExceptions)}, ev.Core.usedFast, ev.Core.Least)
			return err
		}
		if isKnown := ev.Core.Least.IsTrue(); isKnown && c.SpeaksOfExceptions() {
			ev.Try(s, listExceptions)
		} else if isKnown && ev.Core.Least.Relation().E <= budget.LongWork {
			ev.Offer(s, listExceptions)
		}
	case certificate.Formula:
		if goal.Least {
			ev.Try(s, findLeast)
		} else if c.E <= budget.LongWork { // it evaluates the formula at each heap down from e
			ev.Offer(s, findLeast)
		}
	case certificate.Quotient:
		if goal.Least && c.P > 0 {
			ev.Try(s, findLeast)
		}
	}
}
