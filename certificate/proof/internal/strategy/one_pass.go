package strategy

import (
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/kernel"
)

// inOnePass settles a long periodic claim from a stream, which also gives the
// least form, or else the repair that raises e, if one is near.
func (q *inquiry) inOnePass(mayShorten bool) error {
	// A repair is a courtesy, so it is given up once e would have to rise far.
	e := max(0, q.claimed.E)
	raiseTo := kernel.Sum(e, e/8, 4096)
	q.Rule = plan.GuySmith{OnePass: true, RaiseTo: raiseTo}
	rule, heaps := q.Rule, kernel.GuySmithHeaps(q.sequence.Game, q.claimed)
	// The shorter window may suffice, but only the full one is sure to.
	if soonest := min(heaps, kernel.ShorterWindowHeaps(q.sequence.Game, q.claimed, 0)); mayShorten {
		if rule = (plan.ShorterWindow{RaiseTo: raiseTo}); soonest <= q.session.MaxHeaps {
			heaps = soonest
		}
	}
	if err := q.session.AffordStream(q.sequence, heaps, q.claimed.P); err != nil {
		return err
	}
	_, err := q.try(rule)
	if q.Fact.IsTrue() {
		q.Rule = q.Fact.Plan()
	}
	if q.Fact.IsFalse() && q.isShortfall(err) {
		return nil // only the repair is lost
	}
	return err
}
