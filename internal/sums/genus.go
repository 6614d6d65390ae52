package sums

import (
	"context"

	"github.com/mexcheck/mexcheck/engine/genus"
)

// GenusSum is one position, its heaps, and how to play it.
type GenusSum struct {
	Entry
	Heaps  []Entry        `json:"heaps"`
	Normal Outcome[Entry] `json:"normal"`
	Misere Outcome[Entry] `json:"misere"`
}

// PlayByGenus solves a position and finds a winning move under each convention.
func PlayByGenus(ctx context.Context, solver *genus.Solver, position genus.Position) (sum GenusSum, err error) {
	if sum.Entry, err = solve(ctx, solver, position); err != nil {
		return GenusSum{}, err
	}
	if sum.Normal, err = play(ctx, solver, sum.Entry, genus.Symbol.Base); err != nil {
		return GenusSum{}, err
	}
	if sum.Misere, err = play(ctx, solver, sum.Entry, misereValue); err != nil {
		return GenusSum{}, err
	}
	for _, heap := range position.Heaps() {
		entry, err := solve(ctx, solver, genus.Sum(heap))
		if err != nil {
			return GenusSum{}, err
		}
		sum.Heaps = append(sum.Heaps, entry)
	}
	return sum, nil
}

func misereValue(s genus.Symbol) uint64 { return s.Term(0) }

// play relies on this: under either convention, who moves from value 0 loses.
func play(ctx context.Context, solver *genus.Solver, from Entry, value func(genus.Symbol) uint64) (Outcome[Entry], error) {
	if value(from.Genus) == 0 {
		return Outcome[Entry]{Winner: Second}, nil
	}
	for game, move := range from.Position.Moves() {
		to, err := solve(ctx, solver, from.Position.After(game, move))
		if err != nil {
			return Outcome[Entry]{}, err
		}
		if value(to.Genus) == 0 {
			return wonBy(game, move, to), nil
		}
	}
	return Outcome[Entry]{Winner: First}, nil
}
