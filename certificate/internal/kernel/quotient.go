package kernel

import (
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/monoid"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
)

// quotient decides a misère quotient. One whose outcomes are right, but which is not reduced, gets no Fact.
func (k checker) quotient(c certificate.Quotient, _ plan.Quotient) (Outcome, error) {
	ctx, limits := k.QuotientLimits(c.Game)
	found, err := monoid.Decide(ctx, c.Game, c.Words.Solution(c.E, c.P), limits)
	if err != nil {
		return Outcome{}, err
	}
	p := plan.Quotient{Order: found.Monoid.Order(), Transitions: found.Transitions}
	out := Outcome{Quotient: &found, Conditions: []Condition{{Name: "outcomes", OK: found.Misjudged == nil}}}
	if found.Misjudged != nil {
		out.Fact = refuted(c, p, monoid.Misjudged{Sum: slices.Clone(found.Misjudged.Sum), ClaimedP: found.Misjudged.ClaimedP})
		return out, nil
	}
	if out.Conditions = append(out.Conditions, Condition{Name: "reduced", OK: found.Holds()}); found.Holds() {
		out.Fact = Fact{claim: c, holds: true, found: MisereTable{c, found.Monoid, found.Phi}, plan: p}
		found.Monoid, found.Phi = monoid.Monoid{}, nil // only the fact may reach them
	}
	return out, nil
}

// Misjudged is the sum that refutes a quotient.
func (f Fact) Misjudged() (_ monoid.Misjudged, ok bool) {
	wrong, ok := f.found.(monoid.Misjudged)
	wrong.Sum = slices.Clone(wrong.Sum)
	return wrong, ok
}
