package proof

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/window"
)

// A repair is a courtesy, so its search is kept short.
const (
	repairHeaps = 2048
	repairNodes = 200_000
)

// repair returns a certificate that passes, as near to the failing one as it can, or nil.
// methodProves says that the certificate's own method proved its relation.
func (t *trial) repair(methodProves bool) (*certificate.Certificate, error) {
	repaired := certificate.Regularity{Game: t.claim.Game, WithPass: t.claim.WithPass, Method: certificate.Auto}
	var err error
	switch {
	case t.repaired != nil:
		repaired.Relation = *t.repaired
	case t.holds && methodProves && !t.options.RequireLeast:
		repaired = t.claim
	case t.holds && t.lifted != nil && !t.options.RequireLeast:
		repaired = *t.lifted
	case t.holds:
		if repaired.Relation, err = t.leastForm(); err != nil {
			return nil, err
		}
		// Auto may need other heaps than the claim did, and they may be out of reach.
		if !repaired.Relation.Equal(t.claim.Relation) || t.claim.Method != certificate.Auto {
			again := newTrial(t.aside(), repaired)
			if err := again.decide(); err != nil || !again.holds {
				return nil, err
			}
		}
	default:
		own, err := t.searchForRepair()
		if err != nil || !own.found {
			return nil, err
		}
		repaired.Relation = own.relation
	}
	if len(t.claim.Values) > 0 {
		v, err := t.aside().span(t.claim.WithPass, t.claim.ValuesFrom, t.lastPrintedHeap())
		if err != nil {
			return nil, err
		}
		repaired.Values, repaired.ValuesFrom = v, t.claim.ValuesFrom
		if len(repaired.Values) == 1 && repaired.Values[0] >= 100 { // it would be read as packed digits
			repaired.Values = nil
		}
	}
	return &certificate.Certificate{Claim: repaired}, nil
}

func (t *trial) searchForRepair() (provedRegularity, error) {
	s, options := t.aside(), *t.options
	options.MaxNodes = min(options.MaxNodes, repairNodes)
	s.options = &options
	heaps := max(repairHeaps, powerOfTwoAbove(window.Times(3, window.Sum(t.relation.E, t.relation.P))))
	if t.claim.Game.IsOctal() {
		heaps = max(heaps, 2*repairHeaps)
	}
	if t.claim.WithPass { // nothing can be proved of H unless G settles, which is cheaper to learn
		if own, err := s.ownRegularity(false, min(heaps, s.affordable(false))); err != nil || !own.found {
			return provedRegularity{}, err
		}
	}
	return s.ownRegularity(t.claim.WithPass, min(heaps, s.affordable(t.claim.WithPass)))
}
