package main

import (
	"fmt"
	"strings"

	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/genus"
)

// gameName is a game's spelling for people, in which a long subtraction code is its set.
func gameName(game engine.Code) string {
	if game.IsFinite() {
		return game.Name()
	}
	return genus.SpellGame(game)
}

func heapName(heap genus.Heap) string { return fmt.Sprintf("%s:%d", gameName(heap.Game), heap.Size) }

func positionName(position genus.Position) string {
	var names []string
	for _, heap := range position.Heaps() {
		names = append(names, heapName(heap))
	}
	return strings.Join(names, " + ")
}
