package kernel

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/engine"
)

// oneTimeWindow is Guy–Smith for G and H together. No move splits, so H(n) is
// fixed by G(n) and the k values of H before it.
func (k checker) oneTimeWindow(c certificate.Regularity, p plan.OneTimeWindow) (Outcome, error) {
	if c.Pass != engine.OneTimePass || !c.Game.IsFinite() || c.Game.MaxParts() > 1 || !c.Relation.IsPeriodic() {
		return Outcome{}, needs("a periodic claim about a finite code that never splits, with the one-time pass")
	}
	r := c.Relation.FromZero()
	last := GuySmithHeaps(c.Game, r)
	G, H, scanned, err := k.both(c, last)
	if err != nil {
		return Outcome{}, err
	}
	return scanned.provedIf(c, p, periodicG(c.Game, r, G), follows("condition 2", r, H, last-r.P, everyHeap)), nil
}
