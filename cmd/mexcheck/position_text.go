package main

import (
	"fmt"
	"strings"

	"github.com/mexcheck/mexcheck/engine/genus"
)

// gameName is a game's spelling for people, in which a long subtraction code is its set.
func gameName(game genus.Game) string {
	if code := game.Code(); code.IsFinite() {
		return code.Name()
	}
	return game.String()
}

func heapName(heap genus.Heap) string { return fmt.Sprintf("%s:%d", gameName(heap.Game), heap.Size) }

func positionName(position genus.Position) string {
	var names []string
	for _, heap := range position.Heaps() {
		names = append(names, heapName(heap))
	}
	return strings.Join(names, " + ")
}
