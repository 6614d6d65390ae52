// Package strategy proposes plans, and has the kernel follow them. Nothing here
// is trusted: a mistake can cost time or a verdict, but cannot make one, since
// all that a strategy hands back as knowledge is the kernel's facts.
//
// Its functions return an error that [values.Options.AsShortfall] knows when a
// limit stops them, and any other error on a fault.
package search

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/values"
)

// Relation is what has been learnt of one relation.
type Relation struct {
	Fact    kernel.Fact
	Least   kernel.Fact // the sequence's least form, if it is known
	Through int64       // the values satisfy the relation for e < n ≤ Through

	Rule       plan.Plan          // the last that was chosen, even if a limit stopped it
	Conditions []kernel.Condition // of that rule
	Search     *Search
}

// Search describes a run of the carry automaton.
type Search struct {
	Plan  plan.Automaton
	Nodes int64
}

// inquiry proposes plans for one relation until a fact settles it.
type inquiry struct {
	Relation
	session  *values.Session
	sequence engine.Sequence
	claimed  certificate.Relation
	claim    certificate.Claim // of just that
}

func inquire(session *values.Session, s engine.Sequence, r certificate.Relation) *inquiry {
	return &inquiry{Relation: Relation{Through: r.E}, session: session, sequence: s, claimed: r, claim: kernel.Bare(s, r)}
}

func (q *inquiry) isSettled() bool { return q.Fact.IsTrue() || q.Fact.IsFalse() }

// span is e + times·p, with e ≥ 0.
func (q *inquiry) span(times int64) int64 {
	return kernel.Sum(max(0, q.claimed.E), kernel.Times(times, q.claimed.P))
}

// isShortfall reports whether a limit caused an error.
func (q *inquiry) isShortfall(err error) bool {
	_, stoppedShort := q.session.AsShortfall(err)
	return stoppedShort
}

// try has the kernel follow a plan, and keeps what it found.
func (q *inquiry) try(p plan.Plan, known ...kernel.Fact) (kernel.Outcome, error) {
	out, err := kernel.Check(q.session, q.claim, p, known...)
	if q.Fact.IsTrue() && out.Fact.IsFalse() || q.Fact.IsFalse() && out.Fact.IsTrue() {
		return out, kernel.ErrContradiction
	}
	if err == nil || out.Through > 0 {
		q.Through = max(q.Through, out.Through)
	}
	if out.Fact.IsFalse() {
		q.Through = out.Through
	}
	if out.Fact.IsTrue() || out.Fact.IsFalse() {
		q.Fact, q.Least = out.Fact, out.Least
	}
	return out, err
}

// scan looks for a counterexample up to heap last, unless that is plainly past a limit.
func (q *inquiry) scan(last int64) error {
	if err := q.session.AffordSpan(q.sequence, min(q.claimed.E, last), last); err != nil {
		return err
	}
	return q.scanToward(last)
}

// scanToward scans ever more heaps, so that little is computed past the first failure.
func (q *inquiry) scanToward(last int64) error {
	for p := q.claimed.P; !q.Fact.IsFalse() && last-p > q.Through; {
		heaps := min(last, max(q.span(2), kernel.Times(2, max(0, q.Through)+p)))
		if heaps < last && q.session.Has(q.sequence, last) {
			heaps = last
		}
		if _, err := q.try(plan.Scan{Last: heaps}); err != nil {
			return err
		}
	}
	return nil
}

// scanPast looks for a counterexample to a claim that no rule settled: to 2,000
// heaps or four times its window, or as far as is quick if that is out of reach.
func (q *inquiry) scanPast(window int64) error {
	heaps := max(2000, kernel.Times(4, window))
	if q.session.AffordSpan(q.sequence, q.claimed.E, heaps) != nil {
		heaps = min(heaps, q.session.QuickHeaps(q.sequence))
	}
	return q.scan(heaps)
}
