package kernel

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/internal/presentation"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/monoid"
)

// quotient decides a misère quotient. One whose outcomes are right, but which is not reduced, gets no Fact.
func (k checker) quotient(c certificate.Quotient, _ plan.Quotient) (Outcome, error) {
	solution, err := presentation.ParseSolution(c.Presentation, c.PSet, c.Pretending, c.E, c.P)
	if err != nil {
		return Outcome{}, err
	}
	ctx, limits := k.QuotientBudget(c.Game)
	found, err := monoid.Decide(ctx, c.Game, solution, limits)
	if err != nil {
		return Outcome{}, err
	}
	p := plan.Quotient{Order: found.Monoid.Order(), Transitions: found.Transitions}
	out := Outcome{Quotient: &found, Conditions: []Condition{{Name: "outcomes", OK: found.Misjudged == nil}}}
	if found.Misjudged != nil {
		out.Fact = refuted(c, p, nil)
		return out, nil
	}
	if out.Conditions = append(out.Conditions, Condition{Name: "reduced", OK: found.Holds()}); found.Holds() {
		out.Fact = proved(c, p)
	}
	return out, nil
}
