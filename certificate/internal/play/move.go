package play

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/mexcheck/mexcheck/certificate/internal/kernel/machine"
)

// Move takes some beans from a heap, and leaves these heaps, in rising order.
type Move struct {
	Takes  int64
	Leaves []int64
}

// MoveTo finds a move from a plain heap whose value is the one given. By the mex
// rule there is one for each value below the heap's own. It tries the patterns
// of the carry automaton in turn, so its time does not grow with the heap.
func (f *Function) MoveTo(ctx context.Context, heap int64, value *big.Int) (Move, error) {
	s := moveSearch{ctx: ctx, sharer: sharer{machines: f.machines, value: value, failed: map[sharing]bool{}}}
	s.e, s.p, s.family = f.families()
	for heaps := 0; heaps <= f.game.MaxParts(); heaps++ {
		for u := range f.game.Takes(heaps) {
			if int64(u) > heap || s.take(heap, int64(u), false, heaps) {
				break
			}
		}
		for u := int64(f.game.K()) + 1; !f.game.IsFinite() && !s.isDone() && u <= heap && u-s.p <= s.e; u++ {
			if f.game.Allows(int(u), heaps) {
				s.take(heap, u, u > s.e, heaps)
			}
		}
		if s.isDone() {
			break
		}
	}
	if s.found == nil {
		return Move{}, errors.Join(ctx.Err(), fmt.Errorf("no move from %d beans was found with the value %s", heap, value))
	}
	return *s.found, f.checkMove(heap, *s.found, value)
}

func (f *Function) checkMove(heap int64, move Move, value *big.Int) error {
	left, sum := heap-move.Takes, new(big.Int)
	for _, size := range move.Leaves {
		left -= size
		sum.Xor(sum, f.Value(size))
	}
	// A repeating block is asked at its first turn, which fits an int on any machine.
	u := move.Takes
	if k := int64(f.game.K()); u > k && !f.game.IsFinite() {
		u = k + 1 + (u-k-1)%int64(f.game.Block())
	}
	if left != 0 || sum.Cmp(value) != 0 || !f.game.Allows(int(u), len(move.Leaves)) || slices.Contains(move.Leaves, 0) {
		return fmt.Errorf("the move %v from %d beans is not legal, or has not the value %s", move, heap, value)
	}
	return nil
}

// moveSearch builds patterns: the beans taken and the heaps left, each fixed or the first of a family.
type moveSearch struct {
	sharer
	ctx    context.Context
	e, p   int64
	family func(first int64) part

	firsts []int64 // of the pattern in hand, beside its parts
	tried  int
	found  *Move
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
	s.found = &Move{Takes: sizes[0], Leaves: sizes[1:]}
}

// part is what is left to read of one value in a pattern: a machine's state, or
// if that is dead, carry + q·slope.
type part struct {
	state        machine.ID
	carry, slope uint64
	isFixed      bool // its q is 0
}
