package search

import (
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
)

// inOnePass settles a long periodic claim from a trail, which also gives the
// least form, or else the repair that raises e, if one is near.
func (q *inquiry) inOnePass(mayShorten bool) error {
	// A repair is a courtesy, so it is given up once e would have to rise far.
	e := max(0, q.claimed.E)
	raiseTo := kernel.Sum(e, e/8, 4096)
	q.Rule = plan.GuySmith{OnePass: true, RaiseTo: raiseTo}
	rule, heaps := q.Rule, kernel.GuySmithHeaps(q.sequence.Game, q.claimed)
	if mayShorten { // the reach is not known yet, so this is the least that it can need
		rule, heaps = plan.ShorterWindow{RaiseTo: raiseTo}, min(heaps, kernel.ShorterWindowHeaps(q.sequence.Game, q.claimed, 0))
	}
	if err := q.session.AffordStream(q.sequence, heaps, 0); err != nil {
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
