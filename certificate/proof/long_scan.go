package proof

import (
	"fmt"
	"math"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/window"
	"github.com/mexcheck/mexcheck/engine/fast"
)

// addressable is more than any machine has, and less than Go's allocator panics at.
const addressable = min(1<<46, math.MaxInt)

// longScan compares each value of a stream with the one p heaps before.
type longScan struct {
	*trial
	ring
	exception int64 // the last n > 0 so far with G(n+p) ≠ G(n), or 0
	goal      int64
}

// guySmithLong is guySmith in one pass over a stream. That pass also gives the
// least form, or else the repair that raises e, if one is near.
func (t *trial) guySmithLong() error {
	// The shorter window may suffice, but only the full one is sure to.
	full := window.GuySmithHeaps(t.claim.Game, t.relation)
	soonest, _ := t.windowEnd(t.relation.E, 0, t.claim.Method)
	cost := t.streamNeed(soonest, t.relation.P)
	if soonest > t.options.MaxHeaps {
		cost.heaps = full
	}
	if err := t.options.refuse(cost); err != nil {
		return err
	}
	scan := &longScan{trial: t, ring: ring{p: int(t.relation.P)}}
	err := t.stream(t.relation.P, &scan.goal, scan.visit)
	if _, stoppedShort := t.options.asShortfall(err); stoppedShort && t.counterexample != nil {
		return nil // only the repair is lost
	}
	if err == nil && !t.isSettled() {
		return t.options.refuse(need{heaps: full})
	}
	return err
}

// windowEnd returns the heap through which the relation with this e must hold,
// given the stream's reach w, and the lemma that says so if it is not Guy–Smith.
func (t *trial) windowEnd(e, w int64, method certificate.Method) (heap int64, lemma string) {
	r := certificate.Relation{E: e, P: t.relation.P}
	full, short := window.GuySmithHeaps(t.claim.Game, r), window.ShorterWindowHeaps(t.claim.Game, r, w)
	if short < full && method != certificate.GuySmith {
		return short, window.ShorterWindow
	}
	return full, ""
}

func (s *longScan) visit(b fast.Block) (more bool, err error) {
	e, p := s.claim.Relation.E, s.relation.P
	if bytes := window.Times(p, int64(len(b.Bytes))); bytes > min(s.options.MaxMemory, addressable) {
		return false, fmt.Errorf("%w: at least %d bytes", fast.ErrMemory, bytes)
	}
	s.widen(len(b.Bytes))
	if b.Last() >= p {
		s.compare(b)
	}
	s.push(b)

	if s.counterexample != nil {
		// A repair is a courtesy, so it is given up once e would have to rise far.
		if s.exception > window.Sum(s.relation.E, s.relation.E/8, 4096) {
			return false, nil
		}
		if s.goal, _ = s.windowEnd(s.exception, b.Reach, certificate.Auto); b.Last() < s.goal {
			return true, nil
		}
		s.repaired = s.leastSoFar()
		return false, nil
	}

	end, lemma := s.windowEnd(s.relation.E, b.Reach, s.claim.Method)
	s.through = max(s.through, e, min(end, b.Last())-p)
	if b.Last() < end {
		// The end moves with the reach, and a progress bar needs a goal that stays.
		if s.goal, _ = s.windowEnd(s.relation.E, 0, s.claim.Method); b.Reach > b.Last() {
			s.goal = window.GuySmithHeaps(s.claim.Game, s.relation)
		} else if b.Last() >= s.goal {
			s.goal = end
		}
		return true, nil
	}
	s.holds, s.lemma, s.least = true, lemma, s.leastSoFar()
	if s.options.RequireLeast {
		s.repaired = s.least
	}
	return false, nil
}

// compare notes the block's last exception, and the claim's first counterexample.
func (s *longScan) compare(b fast.Block) {
	first := b.First - s.relation.P // the n whose n+p is the block's first heap
	change := s.lastChange(b)
	if change < 0 {
		return
	}
	s.exception = max(s.exception, first+int64(change))
	for n := max(first, s.claim.Relation.E+1); n <= first+int64(change) && s.counterexample == nil; n++ {
		if i := int(n - first); b.At(i) != s.before(b, i) {
			s.through, s.counterexample = n, computedCounterexample(n+s.relation.P, s.before(b, i), b.At(i))
		}
	}
}

// leastSoFar is the least form, once the window of the last exception has closed.
// Every period of a sequence has the same last exception.
func (s *longScan) leastSoFar() *certificate.Relation {
	return new(certificate.Relation{E: s.exception, P: s.leastPeriod()}.Normal())
}
