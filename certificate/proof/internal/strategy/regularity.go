package strategy

import (
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/values"
)

// Findings is what has been learnt of a regularity's parts.
type Findings struct {
	Attempts
	ByMethod   Relation // when the certificate's own method had been applied
	Relation   Relation // in the end
	Printed    Printed
	Exceptions kernel.Outcome
	Count      kernel.Outcome // of the exceptions
}

// Facts returns the facts about the parts, for [kernel.Conjoin].
func (f *Findings) Facts() []kernel.Fact {
	return []kernel.Fact{f.ByMethod.Fact, f.Relation.Fact, f.Relation.Least, f.Printed.Fact, f.Exceptions.Fact, f.Count.Fact}
}

// Investigate learns what it can of a regularity, in the order that SPEC.md gives.
func Investigate(session *values.Session, c certificate.Regularity) *Findings {
	f, s := &Findings{}, c.Sequence()
	try := func(step func() error) { f.Try(session, step) }
	if len(c.Values) > 0 {
		try(func() (err error) {
			f.Printed, err = ComparePrinted(session, kernel.Printed(s, c.ValuesFrom, c.Values))
			return err
		})
	}
	if c.AnyPreperiod {
		try(func() error {
			solved, err := Solve(session, s)
			if err = solved.needRelation(err); err == nil {
				f.ByMethod, f.Relation = solved.Findings.ByMethod, solved.Findings.Relation
			}
			return err
		})
	} else {
		f.settleRelation(inquire(session, s, c.Relation), c)
	}
	if c.Exceptions != nil && f.Relation.Least.IsTrue() && f.Relation.Fact.IsTrue() {
		try(func() (err error) {
			f.Exceptions, err = kernel.CheckExceptions(session, f.Relation.Least, c.Exceptions)
			return err
		})
	}
	if c.ExceptionCount != nil && f.Relation.Least.IsTrue() && f.Relation.Fact.IsTrue() {
		try(func() (err error) {
			f.Count, err = kernel.CheckExceptionCount(session, f.Relation.Least, *c.ExceptionCount)
			return err
		})
	}
	return f
}

func (f *Findings) settleRelation(q *inquiry, c certificate.Regularity) {
	try := func(step func() error) { f.Try(q.session, step) }
	try(func() error { return q.byMethod(c) })
	f.ByMethod = q.Relation

	if !q.isSettled() && slices.ContainsFunc(q.Conditions, func(c kernel.Condition) bool { return !c.OK }) {
		try(q.auto) // to tell refuted from rejected
	}
	if !q.isSettled() {
		try(func() error { return q.scanPast(windowOf(f.ByMethod.Rule, c.Game, c.Relation)) })
	}
	if misprint := f.Printed.Fact.Counterexample(); misprint != nil && !q.isSettled() {
		// The relation may fail at a lower heap.
		try(func() error { return q.scanToward(misprint.Heap.Int64()) })
	}
	if q.Fact.IsTrue() {
		try(q.findLeast)
	}
	f.Relation = q.Relation
}
