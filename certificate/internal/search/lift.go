package search

import (
	"math/bits"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/engine"
)

// byLifting settles a claim with a pass by a lift that a window rule accepts.
func (q *inquiry) byLifting() error {
	underlying, err := q.underlying()
	if err != nil || q.isSettled() {
		return err
	}
	lifting, err := q.proposeLift(underlying.Relation())
	if err != nil {
		return err
	}
	size := certificate.Relation{E: lifting.E, P: kernel.Times(lifting.M, q.claimed.P)}
	if err := q.scan(windowOf(lifting.Lift, q.sequence.Game, size)); err != nil || q.isSettled() {
		return err
	}
	out, err := q.try(lifting)
	if out.Fact.IsTrue() {
		q.Rule, q.Conditions = lifting, out.Conditions
	}
	return err
}

func (q *inquiry) proposeLift(underlying certificate.Relation) (plan.Lifting, error) {
	r := q.claimed.Normal()
	lifting := plan.Lifting{E: max(r.E, underlying.E), M: kernel.Multiplier(r.P, underlying.P), Lift: plan.Corollary1{}}
	switch {
	case q.sequence.Pass == engine.OneTimePass:
		lifting.Lift = plan.OneTimeWindow{}
	case r.Saltus > 0:
		last := lifting.E + max(r.P, underlying.P)
		H, err := q.Peek(q.sequence, 0, last)
		if err != nil {
			return lifting, err
		}
		G, err := q.Peek(q.sequence.Plain(), 0, last)
		if err != nil {
			return lifting, err
		}
		m, h := theorem1Lift(r, lifting.E, underlying.P, q.sequence.Game.K(), G.Copy(), H.Copy())
		lifting.M, lifting.Lift = m, plan.Theorem1{H: h}
	}
	return lifting, nil
}

// theorem1Lift proposes the multiple m and the h with which Theorem 1 accepts
// a true relation r, once its e is raised to e. The underlying game has period
// p0 from e on, and G and H reach heap e + max(p, p0). All numbers are heaps
// or values that were computed, so nothing overflows.
func theorem1Lift(r certificate.Relation, e, p0 int64, k int, G, H []uint64) (m, h int64) {
	bounded := slices.Max(G[:e+p0+1])
	for n, value := range H[:e+r.P+1] {
		if int64(n) <= e || r.InS(int64(n)) {
			bounded = max(bounded, value)
		}
	}
	h = int64(bits.Len64(bounded))

	forPeriod, forSaltus := kernel.Multiplier(r.P, p0), kernel.Multiplier(r.Saltus, 1<<h)
	unit := forPeriod * kernel.Multiplier(forPeriod, forSaltus)
	// Condition 6 asks that most + (m-1)s < 5ms, at worst.
	most := int64(slices.Max(H[:e+r.P+1]))
	atLeast := max(1, (int64(k)+r.P-1)/r.P, (most/r.Saltus+3)/4)
	return (atLeast + unit - 1) / unit * unit, h
}
