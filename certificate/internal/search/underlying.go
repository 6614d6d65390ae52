package search

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/values"
)

// regular is a sequence's own least relation with e ≥ 0, if one was found and proved.
type regular struct {
	fact     kernel.Fact
	usedFast bool
	stopped  values.Shortfall // why a relation that fits was not settled
}

// searchKey holds all that a search depends on, beyond the store's options.
type searchKey struct {
	sequence engine.Sequence
	heaps    int64
	maxNodes int64
}

// shallowHeaps is enough to settle most games that ever settle.
const shallowHeaps = 512

// underlying finds and proves the regularity of G, on which every rule for a
// pass rests. It may refute the claim instead, which the caller must notice.
func (q *inquiry) underlying() (regular, error) {
	G := kernel.Plain(q.sequence)
	if own, err := ownRegularity(q.session, G, min(shallowHeaps, q.session.QuickHeaps(G))); err != nil || own.fact.IsTrue() {
		return own, err
	}
	// A claim about so wild a game is likely false, and scanning costs less than a deep search.
	window := kernel.GuySmithHeaps(G.Game, q.claimed)
	if err := q.scanPast(window); err != nil || q.isSettled() {
		return regular{}, err
	}
	if G.Game.MaxParts() < 2 { // a fit needs two periods, whatever the proof needs
		window = kernel.Sum(window, q.span(1))
	}
	return needUnderlying(q.session, G, window)
}

// needUnderlying searches as deep as a claim's window, and returns a shortfall if it proves nothing of G.
func needUnderlying(session *values.Session, G engine.Sequence, window int64) (regular, error) {
	heaps := session.QuickHeaps(G)
	if wider := powerOfTwoAbove(window); wider > heaps && session.Afford(G, wider) == nil {
		heaps = wider
	}
	heaps = max(heaps, min(session.SearchHeaps, session.MaxHeaps))
	own, err := ownRegularity(session, G, heaps)
	switch {
	case err != nil || own.fact.IsTrue():
		return own, err
	case own.stopped != "":
		return own, "the underlying game's own regularity must be proved first, and " + own.stopped
	}
	flag := "--search-heaps"
	if heaps == session.MaxHeaps {
		flag = "--max-heaps"
	}
	return own, values.Shortfall(fmt.Sprintf(
		"no rule applies: each needs the underlying game %s to be regular, and no regularity of it was found in %d heaps; raise %s", G, heaps, flag))
}

// ownRegularity searches ever more heaps, up to most, for a relation that can be proved.
func ownRegularity(session *values.Session, s engine.Sequence, most int64) (regular, error) {
	memo := session.Memo(s)
	for heaps := min(64, most); ; heaps = min(kernel.Times(2, heaps), most) {
		key := searchKey{s, heaps, session.MaxNodes}
		known, ok := memo.Load(key)
		if !ok {
			own, err := proveWhatFits(session.Aside(), s, heaps)
			if err != nil {
				return own, err
			}
			known, _ = memo.LoadOrStore(key, own)
		}
		if own := known.(regular); own.fact.IsTrue() || own.stopped != "" || heaps == most {
			return own, nil
		}
	}
}

func proveWhatFits(session *values.Session, s engine.Sequence, heaps int64) (regular, error) {
	candidate, fits, err := Fit(session.Aside(), s, heaps, math.MaxInt64)
	if err != nil || !fits {
		return regular{}, err
	}
	q := inquire(session, s, candidate)
	// Patterns that end late are common, and cheaper to outrun than to search.
	if further := 2 * heaps; further <= session.QuickHeaps(s) {
		err = q.scan(further)
	}
	if err == nil && !q.isSettled() {
		err = q.auto()
	}
	// A time-out is not remembered, since the next claim has its own time.
	if reason, stoppedShort := session.AsShortfall(err); stoppedShort && session.Context().Err() == nil {
		return regular{stopped: reason}, nil
	}
	if err != nil || !q.Fact.IsTrue() {
		return regular{}, err
	}
	return regular{fact: q.Fact, usedFast: session.UsedFast()}, nil
}

// powerOfTwoAbove rounds the size of a search, so that claims share searches.
func powerOfTwoAbove(n int64) int64 { return 1 << min(62, bits.Len64(uint64(n))) }
