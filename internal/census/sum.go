package census

import (
	"context"

	"github.com/mexcheck/mexcheck/engine/genus"
)

// Player is who wins: the one to move, or the other.
type Player string

// The players.
const (
	First  Player = "first"
	Second Player = "second"
)

// Sum is one position, its heaps, and how to play it.
type Sum struct {
	Entry
	Heaps  []Entry `json:"heaps"`
	Normal Outcome `json:"normal"`
	Misere Outcome `json:"misere"`
}

// Outcome is the result of best play under one convention. Move is nil if the
// second player wins, or if the first wins in misère play by having no move.
type Outcome struct {
	Winner Player `json:"winner"`
	Move   *Move  `json:"move"`
}

// Move is a winning move.
type Move struct {
	From   genus.Heap `json:"from"`
	Takes  uint64     `json:"takes"`
	Leaves []uint64   `json:"leaves"`
	To     Entry      `json:"to"`
}

// Analyse solves a position and finds a winning move under each convention.
func Analyse(ctx context.Context, solver *genus.Solver, position genus.Position) (sum Sum, err error) {
	if sum.Entry, err = solve(ctx, solver, position); err != nil {
		return Sum{}, err
	}
	if sum.Normal, err = play(ctx, solver, sum.Entry, genus.Symbol.Base); err != nil {
		return Sum{}, err
	}
	if sum.Misere, err = play(ctx, solver, sum.Entry, misereValue); err != nil {
		return Sum{}, err
	}
	for _, heap := range position.Heaps() {
		entry, err := solve(ctx, solver, genus.Sum(heap))
		if err != nil {
			return Sum{}, err
		}
		sum.Heaps = append(sum.Heaps, entry)
	}
	return sum, nil
}

func misereValue(s genus.Symbol) uint64 { return s.Term(0) }

// play relies on this: under either convention, who moves from value 0 loses.
func play(ctx context.Context, solver *genus.Solver, from Entry, value func(genus.Symbol) uint64) (Outcome, error) {
	if value(from.Genus) == 0 {
		return Outcome{Winner: Second}, nil
	}
	for move := range from.Position.Moves() {
		to, err := solve(ctx, solver, move.To)
		if err != nil {
			return Outcome{}, err
		}
		if value(to.Genus) == 0 {
			takes := move.From.Size
			for _, size := range move.Leaves {
				takes -= size
			}
			return Outcome{First, &Move{move.From, takes, move.Leaves, to}}, nil
		}
	}
	return Outcome{Winner: First}, nil
}
