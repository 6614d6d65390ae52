package play

import (
	"context"
	"iter"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/monoid"
)

// Player plays sums of the heaps that a proved quotient covers.
type Player struct {
	Claim certificate.Quotient
	*monoid.Finding
}

// Move replaces one heap by some others.
type Move struct {
	From, Takes int64
	Leaves      []int64 // rising
}

// WinningMove returns a move to P. It returns nil if there is none, and whether there is any move.
func (p Player) WinningMove(ctx context.Context, heaps []int64) (_ *Move, canMove bool, _ error) {
	heaps = slices.Sorted(slices.Values(heaps))
	after := make([]element, len(heaps)+1) // the product of heaps[i:]
	for i, heap := range slices.Backward(heaps) {
		after[i] = p.times(after[i+1], heap)
	}
	before := element(0)
	for i, heap := range heaps {
		others := p.Monoid.Times[before][after[i+1]]
		if before = p.times(before, heap); i > 0 && heap == heaps[i-1] {
			continue
		}
		for takes, leaves := range p.moves(heap) {
			if canMove = true; p.Monoid.InP[p.times(others, leaves...)] {
				return &Move{heap, takes, slices.Sorted(slices.Values(leaves))}, true, nil
			}
			if err := ctx.Err(); err != nil {
				return nil, true, err
			}
		}
	}
	return nil, canMove, nil
}

func (p Player) times(x element, heaps ...int64) element {
	for _, heap := range heaps {
		if e, period := p.Claim.E, p.Claim.P; period > 0 && heap > e {
			heap = e + 1 + (heap-e-1)%period
		}
		x = p.Monoid.Times[x][p.Phi[heap]]
	}
	return x
}

// moves yields enough moves to reach the element of each option. Only the largest
// heap left need be past those listed, since any other could pass it a period.
func (p Player) moves(heap int64) iter.Seq2[int64, []int64] {
	game, listed := p.Claim.Game, int64(len(p.Claim.Pretending))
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
