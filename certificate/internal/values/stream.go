package values

import (
	"fmt"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/engine/fast"
)

// LongWork is the heap past which values are read from the fast engine's
// trail, and not kept, if the sequence has a stream.
const LongWork = 1 << 16

func hasStream(of engine.Sequence) bool {
	return !of.WithPass && of.Game.IsFinite() && of.Game.IsOctal()
}

// IsLong reports whether the values up to last are better streamed than stored.
func (s *Session) IsLong(of engine.Sequence, last int64) bool {
	return last > LongWork && hasStream(of) && s.prefersFast(s.referenceSeconds(of, last))
}

// AffordStream returns a shortfall if streaming the heaps up to last, while
// keeping some bytes, is plainly past a limit.
func (s *Session) AffordStream(of engine.Sequence, last, kept int64) error {
	seconds, _ := fast.Estimate(of.Game, of.WithPass, last)
	if s.Notebook != nil || s.Waypoints[of.Game] != nil {
		seconds = 0 // this run need not do all of the work
	}
	return s.refuse(need{heaps: last, seconds: seconds, bytes: kept})
}

// Stream gives visit the values from heap 0 on, until it has had the heap that
// it returns. The caller keeps so many values, which count as memory.
func (s *Session) Stream(of engine.Sequence, kept int64, visit func(engine.Block) (until int64)) error {
	trail, err := s.Trail(of, 0)
	for next, until := int64(0), int64(0); err == nil && next <= until; {
		var b engine.Block
		if b, err = ReadOn(trail, next, until); err != nil {
			break
		}
		bytes := kernel.Times(kept, int64(len(b.Bytes)))
		if bytes > min(s.MaxMemory, addressable) {
			return fmt.Errorf("%w: at least %d bytes", fast.ErrMemory, bytes)
		}
		if err = s.hold(forValues, bytes); err == nil {
			next, until = b.Last()+1, visit(b)
		}
	}
	return err
}

// ReadOn reads from a heap that need not be known yet, for a caller that means to go on to heap until.
func ReadOn(trail kernel.Trail, first, until int64) (engine.Block, error) {
	for last, _ := trail.Known(); last < first; last, _ = trail.Known() {
		if err := trail.Advance(until); err != nil {
			return engine.Block{}, err
		}
	}
	return trail.Read(first)
}

// AffordSpan returns a shortfall if [Session.Span] is plainly past a limit.
func (s *Session) AffordSpan(of engine.Sequence, first, last int64) error {
	if s.IsLong(of, last) {
		return s.AffordStream(of, last, kernel.Times(8, max(0, last-first)))
	}
	return s.Afford(of, last)
}

// Span implements the kernel's Source.
func (s *Session) Span(of engine.Sequence, first, last int64) ([]uint64, error) {
	if !s.IsLong(of, last) {
		v, err := s.Values(of, last)
		if err != nil {
			return nil, err
		}
		return v[first:], nil
	}
	if err := s.AffordSpan(of, first, last); err != nil {
		return nil, err
	}
	if err := s.hold(forValues, 8*(last-first)); err != nil {
		return nil, err
	}
	trail, err := s.Trail(of, last)
	if err != nil {
		return nil, err
	}
	v := make([]uint64, 0, last-first+1)
	for len(v) < cap(v) {
		b, err := ReadOn(trail, first+int64(len(v)), last)
		if err != nil {
			return nil, err
		}
		for i := range b.Through(last).Len() {
			v = append(v, b.At(i))
		}
	}
	return v, nil
}
