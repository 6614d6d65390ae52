package proof

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/window"
	"github.com/mexcheck/mexcheck/internal/search"
)

// provedRegularity is a sequence's own least relation, if one was found and proved.
type provedRegularity struct {
	relation certificate.Relation
	found    bool
	usedFast bool
	stopped  shortfall // why a relation that fits was not settled
}

// regularityKey holds all that a search depends on, beyond the verifier's options.
type regularityKey struct {
	withPass bool
	heaps    int64
	maxNodes int64
}

// shallowHeaps is enough to settle most games that ever settle.
const shallowHeaps = 512

// underlying finds and proves the regularity of G, on which every rule for a
// pass rests. It may refute the claim instead, which the caller must notice.
func (t *trial) underlying() (provedRegularity, error) {
	heaps := t.affordable(false)
	if own, err := t.ownRegularity(false, min(shallowHeaps, heaps)); err != nil || own.found {
		return own, err
	}
	// A claim about so wild a game is likely false, and scanning costs less than a deep search.
	if err := t.scanOn(); err != nil || t.isSettled() {
		return provedRegularity{}, err
	}
	if wider := powerOfTwoAbove(window.GuySmithHeaps(t.claim.Game, t.relation)); wider > heaps && t.reach(false, wider) == nil {
		heaps = wider
	}
	own, err := t.ownRegularity(false, heaps)
	switch {
	case err != nil || own.found:
		return own, err
	case own.stopped != "":
		return own, "the underlying game's own regularity must be proved first, and " + own.stopped
	}
	reason := fmt.Sprintf("no rule applies: each needs the underlying game %s to be regular, and no regularity of it was found in %d heaps", t.claim.Game, heaps)
	if heaps == t.options.MaxHeaps {
		reason += "; raise --max-heaps"
	}
	return own, shortfall(reason)
}

// ownRegularity searches ever more heaps, up to most, for a relation that it can prove.
func (s *sequences) ownRegularity(withPass bool, most int64) (provedRegularity, error) {
	for heaps := min(64, most); ; heaps = min(2*heaps, most) {
		key := regularityKey{withPass, heaps, s.options.MaxNodes}
		known, ok := s.game.regularities.Load(key)
		if !ok {
			own, err := s.aside().proveWhatFits(withPass, heaps)
			if err != nil {
				return own, err
			}
			known, _ = s.game.regularities.LoadOrStore(key, own)
		}
		if own := known.(provedRegularity); own.found || own.stopped != "" || heaps == most {
			return own, nil
		}
	}
}

func (s *sequences) proveWhatFits(withPass bool, heaps int64) (own provedRegularity, err error) {
	v, err := s.aside().values(withPass, heaps)
	if err != nil {
		return own, err
	}
	candidate, fits, err := search.Regularity(s.ctx, v, s.game.code.K(), math.MaxInt64)
	if err != nil || !fits {
		return own, err
	}
	t := newTrial(s, certificate.Regularity{Game: s.game.code, WithPass: withPass, Relation: candidate, Method: certificate.Auto})
	// Patterns that end late are common, and cheaper to outrun than to search.
	if further := 2 * heaps; further <= s.affordable(withPass) {
		err = t.scan(further)
	}
	if err == nil && !t.isSettled() {
		err = t.decide()
	}
	if err == nil && t.holds {
		own.relation, err = t.leastForm()
		own.found, own.usedFast = err == nil, s.usedFast
	}
	// A time-out is not remembered, since the next claim has its own time.
	if reason, stoppedShort := s.options.asShortfall(err); stoppedShort && s.ctx.Err() == nil {
		return provedRegularity{stopped: reason}, nil
	}
	return own, err
}

// powerOfTwoAbove rounds the size of a search, so that claims share searches.
func powerOfTwoAbove(n int64) int64 { return 1 << min(62, bits.Len64(uint64(n))) }
