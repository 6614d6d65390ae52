package play

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/machine"
	"github.com/mexcheck/mexcheck/engine"
)

// MoveTo finds a move from a plain heap whose value is the one given. By the mex
// rule there is one for each value below the heap's own. It tries the patterns
// of the carry automaton in turn, so its time does not grow with the heap.
// The claim is that by which the table goes on for ever, or nil.
func MoveTo(ctx context.Context, game engine.Code, table kernel.Table, proved certificate.Claim, heap int64, value *big.Int) (engine.Move, error) {
	f, err := familiesOf(ctx, game, table, proved, heap)
	if err != nil {
		return engine.Move{}, err
	}
	s := moveSearch{ctx: ctx, e: f.e, p: f.p, family: f.of, sharer: sharer{machines: f.machines, value: value, failed: map[sharing]bool{}}}
	for heaps := 0; heaps <= game.MaxParts(); heaps++ {
		for u := range game.Takes(heaps) {
			if int64(u) > heap || s.take(heap, int64(u), false, heaps) {
				break
			}
		}
		for u := int64(game.K()) + 1; !game.IsFinite() && !s.isDone() && u <= heap && u-s.p <= s.e; u++ {
			if game.Allows(int(u), heaps) {
				s.take(heap, u, u > s.e, heaps)
			}
		}
		if s.isDone() {
			break
		}
	}
	if s.found == nil {
		return engine.Move{}, errors.Join(ctx.Err(), fmt.Errorf("no move from %d beans was found with the value %s", heap, value))
	}
	s.found.From = heap
	return *s.found, nil
}

// moveSearch builds patterns: the beans taken and the heaps left, each fixed or the first of a family.
type moveSearch struct {
	sharer
	ctx    context.Context
	e, p   int64
	family func(first int64) part

	firsts []int64 // of the pattern in hand, beside its parts
	tried  int
	found  *engine.Move
}

func (s *moveSearch) isDone() bool {
	s.tried++
	return s.found != nil || s.tried%256 == 0 && s.ctx.Err() != nil
}

// take tries each way to leave so many heaps after taking u beans, or u + qp.
func (s *moveSearch) take(heap, u int64, isFamily bool, heaps int) (done bool) {
	s.firsts, s.parts = append(s.firsts[:0], u), append(s.parts[:0], part{isFixed: !isFamily})
	s.leave(heap-u, heaps, 1)
	return s.found != nil || s.ctx.Err() != nil
}

// leave adds heaps, of at least the size given but for the last, until no beans are left.
func (s *moveSearch) leave(beans int64, heaps int, least int64) {
	try := func(first int64) {
		next := s.family(first)
		next.isFixed = first <= s.e
		s.firsts, s.parts = append(s.firsts, first), append(s.parts, next)
		s.leave(beans-first, heaps-1, first)
		s.firsts, s.parts = s.firsts[:len(s.firsts)-1], s.parts[:len(s.parts)-1]
	}
	switch {
	case heaps == 0:
		s.finish(beans)
	case heaps > 1:
		for first := least; first-s.p <= s.e && first < beans && !s.isDone(); first++ {
			try(first)
		}
	case beans > 0:
		// If any heap is of a family, the last is: so it is fixed only beside fixed heaps.
		try(beans - max(0, beans-s.e-1)/s.p*s.p)
		for first := (beans-1)%s.p + 1; !s.parts[0].isFixed && first <= min(s.e, beans) && !s.isDone(); first += s.p {
			try(first)
		}
	}
}

// finish shares the beans that are left, p at a time, among the pattern's families.
func (s *moveSearch) finish(beans int64) {
	if beans%s.p != 0 || s.found != nil {
		return
	}
	shares, ok := s.share(beans / s.p)
	if !ok {
		return
	}
	sizes := slices.Clone(s.firsts)
	for i := range sizes {
		sizes[i] += shares[i] * s.p
	}
	slices.Sort(sizes[1:])
	s.found = &engine.Move{Takes: sizes[0], Leaves: sizes[1:]}
}

// part is what is left to read of one value in a pattern: a machine's state, or
// if that is dead, carry + q·slope.
type part struct {
	state        machine.ID
	carry, slope uint64
	isFixed      bool // its q is 0
}
