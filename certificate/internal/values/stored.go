package values

import (
	"errors"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/fast"
)

// Values implements the kernel's Source. All the values are from one engine.
func (s *Session) Values(of engine.Sequence, last int64) ([]uint64, error) {
	useFast, whole := s.route(of, last)
	if err := s.refuse(whole); err != nil {
		return nil, err
	}
	shared := &s.game(of).reference
	if useFast {
		shared, s.usedFast = &s.game(of).fast, true
	}
	for {
		var known []uint64
		if stored := shared.known(of.WithPass).Load(); stored != nil {
			known = *stored
		}
		have := int64(len(known))
		if have > last {
			return known[: last+1 : last+1], nil
		}
		if s.Progress != nil && have > 0 && whole.seconds > 0 {
			s.Progress(of, have-1, last, s.estimate(useFast, of, have).seconds/whole.seconds)
		}
		if err := s.hold(forValues, max(whole.bytes, shared.bytes.Load())); err != nil {
			return nil, err
		}
		// Steps let progress show, and let other claims about this game take a turn.
		if err := s.extend(shared, useFast, of, min(last, have+max(512, have/16))); err != nil {
			return nil, err
		}
	}
}

// Has reports whether the values up to last are at hand, from the engine that fewer would come from too.
func (s *Session) Has(of engine.Sequence, last int64) bool {
	known := s.game(of).reference.known(of.WithPass).Load()
	return known != nil && int64(len(*known)) > last && !s.prefersFast(s.referenceSeconds(of, last))
}

func (s *Session) extend(shared *sharedEngine, useFast bool, of engine.Sequence, last int64) error {
	if err := s.takeTurn(shared.turn); err != nil {
		return err
	}
	defer shared.turn.Release(1)
	if known := shared.known(of.WithPass).Load(); known != nil && int64(len(*known)) > last {
		return nil
	}
	isUsed := shared.engine != nil
	if !isUsed {
		shared.engine = s.newEngine(useFast, of)
	}
	values, err := shared.engine.Values(s.ctx, of.WithPass, int(last))
	if isUsed && errors.Is(err, fast.ErrMemory) { // what it holds for other claims must not count against this one
		shared.g.Store(nil)
		shared.h.Store(nil)
		shared.engine = s.newEngine(useFast, of)
		values, err = shared.engine.Values(s.ctx, of.WithPass, int(last))
	}
	shared.bytes.Store(shared.engine.Bytes())
	if err == nil {
		shared.known(of.WithPass).Store(&values)
	}
	return err
}

func (s *Session) newEngine(useFast bool, of engine.Sequence) engine.Engine {
	if useFast {
		return fast.New(of.Game, fast.Options{Workers: s.Workers, MaxBytes: s.MaxMemory, PassRule: of.PassRule})
	}
	return engine.NewReference(of.Game, of.PassRule)
}
