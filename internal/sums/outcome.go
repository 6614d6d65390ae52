// Package sums plays sums of heaps, in normal or misère play, and surveys their genera. No verdict
// depends on it. Its types are the output of the commands sum and genus, as JSON or as text.
package sums

import (
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/genus"
)

// Player is who wins: the one to move, or the other.
type Player string

// The players.
const (
	First  Player = "first"
	Second Player = "second"
)

// Outcome is the result of best play. Move is nil if the second player
// wins, or if the first wins in misère play by having no move.
type Outcome[To any] struct {
	Winner Player       `json:"winner"`
	Move   *Spelled[To] `json:"move"`
}

// Spelled is an [engine.Move] as it is printed: with its heap's game, and with what is said of the position that it leaves.
type Spelled[To any] struct {
	From   genus.Heap `json:"from"`
	Takes  int64      `json:"takes"`
	Leaves []int64    `json:"leaves"`
	To     To         `json:"to"`
}

func wonBy[To any](game engine.Code, move engine.Move, to To) Outcome[To] {
	return Outcome[To]{First, &Spelled[To]{genus.Heap{Game: game, Size: uint64(move.From)}, move.Takes, move.Leaves, to}}
}
