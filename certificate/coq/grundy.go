package coq

import (
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/genus"
)

func whyNoGrundy(claim certificate.Claim) error {
	s, _ := certificate.SequenceOf(claim)
	sum, _ := claim.(certificate.Genus)
	if s.Game.IsGrundys() || slices.ContainsFunc(sum.Position.Heaps(), func(h genus.Heap) bool { return h.Game.IsGrundys() }) {
		return refusal("the Coq library does not define Grundy's game")
	}
	return nil
}

func grundyReader(engine.Sequence, float64) reader { return reader{} }
