package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/genus"
)

// inProse spells each of [engine.Code.UsualName] as a paper does.
var inProse = map[string]string{
	"nim": "Nim", "laskers-nim": "Lasker's Nim", "kayles": "Kayles", "dawsons-kayles": "Dawson's Kayles",
	"dawsons-chess": "Dawson's Chess", "treblecross": "Treblecross", "officers": "Officers",
}

// GameName is a game's name with its code, as in "Kayles, 0.77", or the code alone if it has no name.
// A game does not know how it was typed, so a set whose code is short has both: "subtraction(1,2), 0.33".
func GameName(game engine.Code) string {
	if game.IsGrundys() {
		return "Grundy's game"
	}
	spelling := game.Name()
	if set := asSet(game); set != spelling {
		return set + ", " + spelling
	}
	return Join(", ", inProse[game.UsualName()], spelling)
}

// asSet spells every set as one, however short its code, and any other game as its code.
func asSet(game engine.Code) string {
	if members := game.Members(); len(members) > 0 && game.IsFinite() {
		return "subtraction(" + strings.ReplaceAll(List(members), " ", "") + ")"
	}
	return game.Name()
}

// Title is the claim's subject, with its game as [GameName] gives it.
func (c Claim) Title() string {
	switch {
	case c.isOfSums:
		return GameName(*c.Game) + " in misère play"
	case c.position != nil:
		return PositionName(*c.position)
	case c.Sequence != nil:
		return c.Sequence.SubjectAs(GameName(*c.Game))
	case c.Game != nil:
		return strings.Replace(c.Subject, c.Game.Name(), GameName(*c.Game), 1)
	}
	return c.Subject
}

// PositionName spells a sum as it is typed, with each set as a set.
func PositionName(p genus.Position) string {
	var summands []string
	for _, heap := range p.Heaps() {
		summands = append(summands, heapName(heap))
	}
	if summands == nil {
		return p.String()
	}
	return strings.Join(summands, " + ")
}

func heapName(heap genus.Heap) string {
	if len(heap.Game.Members()) == 0 {
		return heap.String()
	}
	return fmt.Sprint(asSet(heap.Game), ":", heap.Size)
}

// explainHeaps says what GAME:HEAP means, by the first heap of each game in a sum.
func explainHeaps(p genus.Position) (lines []string) {
	for _, heap := range slices.CompactFunc(p.Heaps(), func(a, b genus.Heap) bool { return a.Game == b.Game }) {
		lines = append(lines, Grouped(fmt.Sprintf("%s is a heap of %d in the game %s.", heapName(heap), heap.Size, GameName(heap.Game))))
	}
	return lines
}
