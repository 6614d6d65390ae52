package proof

import (
	"context"
	"errors"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/window"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/fast"
)

// smallWork is the time, by estimate, up to which auto keeps to the reference
// engine, as the smaller thing to trust.
const smallWork = 0.01

// sequences gives one trial the values of its game, within the limits. The
// engines are told only how many heaps to compute.
type sequences struct {
	ctx      context.Context
	options  *Options
	game     *game
	usedFast bool
}

// aside is for work on which the verdict does not rest, such as a repair.
func (s *sequences) aside() *sequences {
	return &sequences{ctx: s.ctx, options: s.options, game: s.game}
}

func (s *sequences) engineUsed() Engine {
	if s.usedFast || s.options.Engine == FastEngine {
		return FastEngine
	}
	return ReferenceEngine
}

// usesFast depends on the request alone, never on the cache, so that results are reproducible.
func (s *sequences) usesFast(withPass bool, last int64) bool {
	return s.options.Engine == FastEngine ||
		s.options.Engine != ReferenceEngine && referenceSeconds(s.game.code, withPass, last) > smallWork
}

func (s *sequences) estimate(useFast, withPass bool, last int64) need {
	if useFast {
		seconds, bytes := fast.Estimate(s.game.code, withPass, last)
		return need{heaps: last, seconds: seconds, bytes: bytes}
	}
	bytesAHeap := int64(16) // 8, and as many again while a slice grows
	if withPass {
		bytesAHeap *= 2
	}
	return need{heaps: last, seconds: referenceSeconds(s.game.code, withPass, last), bytes: window.Times(bytesAHeap, last)}
}

// reach returns a shortfall if the heaps up to last are plainly past a limit.
func (s *sequences) reach(withPass bool, last int64) error {
	return s.options.refuse(s.estimate(s.usesFast(withPass, last), withPass, last))
}

// affordable is as many heaps as take seconds at worst, for searches that may find nothing.
func (s *sequences) affordable(withPass bool) int64 {
	heaps := int64(1 << 16)
	if !s.game.code.IsOctal() {
		heaps = 1 << 12
	} else if withPass {
		heaps = 1 << 14
	}
	for heaps = min(heaps, s.options.MaxHeaps); heaps > 1 && s.reach(withPass, heaps) != nil; {
		heaps /= 2
	}
	return heaps
}

// values returns G(0..last), or H(0..last), all from one engine.
func (s *sequences) values(withPass bool, last int64) ([]uint64, error) {
	useFast := s.usesFast(withPass, last)
	whole := s.estimate(useFast, withPass, last)
	if err := s.options.refuse(whole); err != nil {
		return nil, err
	}
	shared := &s.game.reference
	if useFast {
		shared, s.usedFast = &s.game.fast, true
	}
	for {
		var known []uint64
		if stored := shared.known(withPass).Load(); stored != nil {
			known = *stored
		}
		have := int64(len(known))
		if have > last {
			return known[: last+1 : last+1], nil
		}
		if s.options.Progress != nil && have > 0 && whole.seconds > 0 {
			subject := certificate.Regularity{Game: s.game.code, WithPass: withPass}.Subject()
			s.options.Progress(Progress{subject, have - 1, last, s.estimate(useFast, withPass, have).seconds / whole.seconds})
		}
		// Steps let progress show, and let other claims about this game take a turn.
		if err := s.extend(shared, useFast, withPass, min(last, have+max(512, have/16))); err != nil {
			return nil, err
		}
	}
}

func (s *sequences) extend(shared *sharedEngine, useFast, withPass bool, last int64) error {
	if err := shared.turn.Acquire(s.ctx, 1); err != nil {
		return err
	}
	defer shared.turn.Release(1)
	if known := shared.known(withPass).Load(); known != nil && int64(len(*known)) > last {
		return nil
	}
	isUsed := shared.engine != nil
	if !isUsed {
		shared.engine = s.newEngine(useFast)
	}
	values, err := shared.engine.Values(s.ctx, withPass, int(last))
	if isUsed && errors.Is(err, fast.ErrMemory) { // what it holds for other claims must not count against this one
		shared.g.Store(nil)
		shared.h.Store(nil)
		shared.engine = s.newEngine(useFast)
		values, err = shared.engine.Values(s.ctx, withPass, int(last))
	}
	shared.bytes.Store(shared.engine.Bytes())
	if err == nil {
		shared.known(withPass).Store(&values)
	}
	return err
}

func (s *sequences) newEngine(useFast bool) engine.Engine {
	if useFast {
		return fast.New(s.game.code, fast.Options{Workers: s.options.Workers, MaxBytes: s.options.MaxMemory})
	}
	return engine.NewReference(s.game.code)
}

// both returns G(0..last) and H(0..last).
func (s *sequences) both(last int64) (G, H []uint64, err error) {
	if H, err = s.values(true, last); err == nil {
		G, err = s.values(false, last)
	}
	return G, H, err
}
