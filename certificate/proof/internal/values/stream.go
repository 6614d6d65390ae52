package values

import (
	"fmt"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/kernel"
	"github.com/mexcheck/mexcheck/engine/fast"
)

// LongWork is the heap past which values are read once from the fast engine's
// stream, and not kept, if the sequence has a stream.
const LongWork = 1 << 16

func hasStream(of certificate.Sequence) bool {
	return !of.WithPass && of.Game.IsFinite() && of.Game.IsOctal()
}

// IsLong reports whether the values up to last are better streamed than stored.
func (s *Session) IsLong(of certificate.Sequence, last int64) bool {
	return last > LongWork && hasStream(of) && s.usesFast(of, last)
}

// AffordStream returns a shortfall if streaming the heaps up to last, while
// keeping some bytes, is plainly past a limit.
func (s *Session) AffordStream(of certificate.Sequence, last, kept int64) error {
	seconds, _ := fast.Estimate(of.Game, of.WithPass, last)
	return s.refuse(need{heaps: last, seconds: seconds, bytes: kept})
}

// Stream implements the kernel's Source.
func (s *Session) Stream(of certificate.Sequence, kept int64, visit func(fast.Block) (until int64)) error {
	if !hasStream(of) {
		return fmt.Errorf("%s has no stream", of)
	}
	s.usedFast = true
	stream := fast.NewStream(of.Game, fast.Options{Workers: s.Workers, MaxBytes: max(1, s.MaxMemory-kept)})
	for goal := int64(0); ; {
		b, err := stream.Next(s.ctx)
		if err != nil {
			return err
		}
		bytes := kernel.Times(kept, int64(len(b.Bytes)))
		if bytes > min(s.MaxMemory, addressable) {
			return fmt.Errorf("%w: at least %d bytes", fast.ErrMemory, bytes)
		}
		if err := s.hold(forValues, bytes+stream.Bytes()); err != nil {
			return err
		}
		b = b.Through(s.MaxHeaps)
		until := visit(b)
		switch {
		case b.Last() >= until:
			return nil
		case b.Last() == s.MaxHeaps:
			return s.refuse(need{heaps: until})
		}
		// The end may creep, and a progress bar needs a goal that stays.
		if b.Last() >= goal || max(until-goal, goal-until) > goal/16 {
			goal = until
		}
		if s.Progress != nil && b.Last() > LongWork/4 {
			s.Progress(of, b.Last(), goal, b.Fraction(goal))
		}
	}
}

// AffordSpan returns a shortfall if [Session.Span] is plainly past a limit.
func (s *Session) AffordSpan(of certificate.Sequence, first, last int64) error {
	if s.IsLong(of, last) {
		return s.AffordStream(of, last, kernel.Times(8, max(0, last-first)))
	}
	return s.Afford(of, last)
}

// Span implements the kernel's Source.
func (s *Session) Span(of certificate.Sequence, first, last int64) ([]uint64, error) {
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
	v := make([]uint64, 0, last-first+1)
	err := s.Stream(of, 0, func(b fast.Block) int64 {
		for heap := max(first, b.First); heap <= min(last, b.Last()); heap++ {
			v = append(v, b.At(int(heap-b.First)))
		}
		return last
	})
	return v, err
}
