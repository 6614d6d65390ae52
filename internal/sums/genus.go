package sums

import (
	"context"
	"errors"
	"fmt"

	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/genus"
)

// maxEntries bounds a table's heaps and a census's pairs. The limit on
// positions does not, since all heaps with no move are one position.
const maxEntries = 1_000_000

// ErrTooMany is wrapped by the error for a table or census past maxEntries.
var ErrTooMany = errors.New("that is past the limit")

// Entry is a position with its genus. In JSON it is a genus certificate.
type Entry struct {
	Position genus.Position `json:"position"`
	Genus    genus.Symbol   `json:"genus"`
	Tame     bool           `json:"tame"`
}

func solve(ctx context.Context, solver *genus.Solver, position genus.Position) (Entry, error) {
	symbol, err := solver.Genus(ctx, position)
	if err != nil {
		return Entry{}, fmt.Errorf("%.60s: %w", position, err)
	}
	return Entry{position, symbol, symbol.IsTame()}, nil
}

// Table returns the heaps 0 to last of a game, indexed by size.
func Table(ctx context.Context, solver *genus.Solver, game engine.Code, last uint64) ([]Entry, error) {
	if last > maxEntries {
		return nil, fmt.Errorf("a table to heap %d: %w of %d heaps", last, ErrTooMany, maxEntries)
	}
	rows := make([]Entry, last+1)
	for size := len(rows) - 1; size >= 0; size-- { // the largest first, to meet a limit at once
		heap := genus.Heap{Game: game, Size: uint64(size)}
		entry, err := solve(ctx, solver, genus.Sum(heap))
		if err != nil {
			return nil, err
		}
		rows[size] = entry
	}
	return rows, nil
}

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
