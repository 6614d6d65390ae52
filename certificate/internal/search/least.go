package search

import (
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/values"
)

// Every true claim about a sequence has the same least form and exceptions, so they are kept.
// They need no heap past those that proved the claim, so keeping them changes no result.
type (
	leastKey      struct{ withPass, usedFast bool }
	exceptionsKey struct{ withPass bool }
)

// findLeast draws the least form from a relation that is proved.
func (q *inquiry) findLeast() (err error) {
	if q.Least.IsTrue() {
		return nil
	}
	memo, key := q.session.Memo(q.sequence), leastKey{q.sequence.WithPass, q.session.UsedFast()}
	if known, ok := memo.Load(key); ok {
		q.Least = known.(kernel.Fact)
	} else if q.Least, err = kernel.Least(q.session, q.Fact); err == nil {
		memo.Store(key, q.Least)
	}
	return err
}

// MaxListedExceptions is the most exceptions that a result lists.
const MaxListedExceptions = 1000

// ListExceptions returns those of a sequence's least form, or nil if there are too many or they reach too far.
func ListExceptions(session *values.Session, s engine.Sequence, least kernel.Fact) ([]int64, error) {
	if least.Relation().E > values.LongWork {
		return nil, nil
	}
	memo, key := session.Memo(s), exceptionsKey{s.WithPass}
	if known, ok := memo.Load(key); ok {
		return slices.Clone(known.([]int64)), nil
	}
	heaps, err := kernel.Exceptions(session.Aside(), least, MaxListedExceptions)
	if err != nil {
		return nil, err
	}
	if len(heaps) > MaxListedExceptions {
		heaps = nil
	}
	memo.Store(key, heaps)
	return slices.Clone(heaps), nil
}
