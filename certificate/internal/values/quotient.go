package values

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/monoid"
	"github.com/mexcheck/mexcheck/engine"
)

// QuotientBudget implements the kernel's Source.
func (s *Session) QuotientBudget(game engine.Code) (context.Context, monoid.Limits) {
	told := time.Now()
	hold := func(bytes int64) error {
		if s.Progress != nil && time.Since(told) > time.Second/4 {
			told = time.Now()
			s.Progress(certificate.Sequence{Game: game}, 0, 0, 0) // only a sign of life: the end is not known
		}
		return s.hold(forSearch, bytes)
	}
	return s.ctx, monoid.Limits{Order: s.MaxOrder, Heaps: s.MaxHeaps, Bytes: s.MaxMemory, Hold: hold}
}

func (o *Options) asQuotientShortfall(err error) (Shortfall, bool) {
	switch {
	case errors.Is(err, monoid.ErrInfinite):
		return Shortfall(fmt.Sprintf("%v; is a relation missing? No misjudged sum was found", err)), true
	case errors.Is(err, monoid.ErrOrder), errors.Is(err, monoid.ErrCompletion):
		return Shortfall(fmt.Sprintf("%v; raise --max-order, which is %d", err, o.MaxOrder)), true
	case errors.Is(err, monoid.ErrHeaps):
		return Shortfall(fmt.Sprintf("%v, %d; raise --max-heaps", err, o.MaxHeaps)), true
	case errors.Is(err, monoid.ErrMemory):
		return Shortfall(fmt.Sprintf("%v, %s; raise --max-memory", err, roughBytes(o.MaxMemory))), true
	}
	return "", false
}
