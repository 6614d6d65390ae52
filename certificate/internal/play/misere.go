package play

import (
	"context"
	"iter"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/monoid"
	"github.com/mexcheck/mexcheck/engine"
)

// MisereMove returns a move to P, in a sum of the heaps that a quotient covers. It returns nil if there is none.
func MisereMove(ctx context.Context, c certificate.Quotient, table kernel.MisereTable, heaps []int64) (*engine.Move, error) {
	heaps = slices.Sorted(slices.Values(heaps))
	after := make([]monoid.Element, len(heaps)+1) // the product of heaps[i:]
	for i, heap := range slices.Backward(heaps) {
		after[i] = table.With(after[i+1], heap)
	}
	var before monoid.Element
	for i, heap := range heaps {
		others := table.Times(before, after[i+1])
		if before = table.With(before, heap); i > 0 && heap == heaps[i-1] {
			continue
		}
		for takes, leaves := range moves(c.Game, c.Words.Heaps(), heap) {
			if table.InP(table.With(others, leaves...)) {
				return &engine.Move{From: heap, Takes: takes, Leaves: slices.Sorted(slices.Values(leaves))}, nil
			}
			if err := ctx.Err(); err != nil {
				return nil, err
			}
		}
	}
	return nil, nil
}

// moves yields enough moves to reach the element of each option. Only the largest
// heap left need be past those listed, since any other could pass it a period.
func moves(game engine.Code, listed, heap int64) iter.Seq2[int64, []int64] {
	most := heap
	if game.IsFinite() {
		most = min(heap, int64(game.K()))
	}
	return func(yield func(int64, []int64) bool) {
		for u := range most + 1 {
			left := heap - u
			if whole := int(min(left, 1)); game.Allows(int(u), whole) && !yield(u, []int64{left}[:whole]) {
				return
			}
			for a := int64(1); a <= min(left/2, listed) && game.Allows(int(u), 2); a++ {
				if !yield(u, []int64{a, left - a}) {
					return
				}
			}
			for a := int64(1); a <= min(left/3, listed) && game.Allows(int(u), 3); a++ {
				for b := a; b <= min((left-a)/2, listed); b++ {
					if !yield(u, []int64{a, b, left - a - b}) {
						return
					}
				}
			}
		}
	}
}
