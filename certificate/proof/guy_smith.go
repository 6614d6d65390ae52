package proof

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/window"
)

// guySmith settles a periodic claim about a game without a pass. The rule's
// one condition is the relation itself, through its window.
func (t *trial) guySmith() error {
	t.method = certificate.GuySmith
	heaps := window.GuySmithHeaps(t.claim.Game, t.relation)
	if t.isLong(false, heaps) {
		return t.guySmithLong()
	}
	if err := t.scan(heaps); err != nil || t.counterexample != nil {
		return err
	}
	G, err := t.values(false, heaps)
	if err != nil {
		return err
	}
	t.holds = window.GuySmith(t.claim.Game, t.relation, G).OK
	return nil
}
