package proof

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine/fast"
)

// Past this many heaps, the values of an octal game without a pass are read
// once from the fast engine's stream, and not kept.
const longWork = 1 << 16

func (s *sequences) isLong(withPass bool, last int64) bool {
	return !withPass && last > longWork && s.game.code.IsOctal() && s.usesFast(false, last)
}

// streamNeed is that of streaming the heaps up to last, while keeping some bytes.
func (s *sequences) streamNeed(last, kept int64) need {
	seconds, _ := fast.Estimate(s.game.code, false, last)
	return need{heaps: last, seconds: seconds, bytes: kept}
}

// stream gives visit the values in order, until it returns false or has had
// heap MaxHeaps. Progress is shown as toward heap *goal.
func (s *sequences) stream(kept int64, goal *int64, visit func(fast.Block) (bool, error)) error {
	s.usedFast = true
	stream := fast.NewStream(s.game.code, fast.Options{Workers: s.options.Workers, MaxBytes: max(1, s.options.MaxMemory-kept)})
	subject := certificate.Regularity{Game: s.game.code}.Subject()
	for {
		b, err := stream.Next(s.ctx)
		if err != nil {
			return err
		}
		b = b.Through(s.options.MaxHeaps)
		if more, err := visit(b); err != nil || !more || b.Last() == s.options.MaxHeaps {
			return err
		}
		if s.options.Progress != nil && b.Last() > longWork/4 {
			s.options.Progress(Progress{subject, b.Last(), *goal, b.Fraction(*goal)})
		}
	}
}

// spanReach returns a shortfall if span is plainly past a limit.
func (s *sequences) spanReach(withPass bool, last int64) error {
	if s.isLong(withPass, last) {
		return s.options.refuse(s.streamNeed(last, 0))
	}
	return s.reach(withPass, last)
}

// span returns the values of the heaps from first to last.
func (s *sequences) span(withPass bool, first, last int64) ([]uint64, error) {
	if !s.isLong(withPass, last) {
		v, err := s.values(withPass, last)
		if err != nil {
			return nil, err
		}
		return append([]uint64(nil), v[first:]...), nil
	}
	if err := s.spanReach(withPass, last); err != nil {
		return nil, err
	}
	var v []uint64
	err := s.stream(0, &last, func(b fast.Block) (bool, error) {
		for heap := max(first, b.First); heap <= min(last, b.Last()); heap++ {
			v = append(v, b.At(int(heap-b.First)))
		}
		return b.Last() < last, nil
	})
	return v, err
}
