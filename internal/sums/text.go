package sums

import (
	"fmt"
	"io"
	"strings"

	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/genus"
	"github.com/mexcheck/mexcheck/internal/view"
)

// GenusLegend says how a genus is read.
const GenusLegend = `In a genus g^xyz, g is the normal-play value, and x, y, z are the misère values
with 0, 1, 2 Nim heaps of size 2 added. The last two terms repeat for ever, and
one above 9 is in brackets. A genus is tame if some Nim position has it.
`

func tameness(symbol genus.Symbol) string {
	if symbol.IsTame() {
		return "tame"
	}
	return "wild"
}

// WriteTable writes the rows of [Table]. Here and below, tabs part the columns.
func WriteTable(w io.Writer, game engine.Code, rows []Entry) {
	fmt.Fprint(w, "heap\tgenus\n")
	wild := 0
	for size, row := range rows {
		if row.Tame {
			fmt.Fprintf(w, "%d\t%v\n", size, row.Genus)
		} else {
			fmt.Fprintf(w, "%d\t%v  wild\n", size, row.Genus)
			wild++
		}
	}
	fmt.Fprintf(w, "\nWild heaps of %v up to %d: %d\n\n%s", view.GameName(game), len(rows)-1, wild, GenusLegend)
}

// WriteText says who wins, and how.
func (sum NormalSum) WriteText(w io.Writer) {
	fmt.Fprintf(w, "%v has the value %v.\n", positionName(sum.Position), sum.Value)
	if len(sum.Heaps) > 1 {
		for _, heap := range sum.Heaps {
			fmt.Fprintf(w, "  %v\thas the value %v\n", heapName(heap.Heap), heap.Value)
		}
	}
	if fmt.Fprintf(w, "The %s player wins.\n", sum.Winner); sum.Move != nil {
		fmt.Fprintf(w, "  %s.\n", sum.Move.describe(sum.Move.To))
	}
}

// WriteText says who wins, and how.
func (sum MisereSum) WriteText(w io.Writer) {
	fmt.Fprintf(w, "In misère play of %v, the %s player wins", positionName(sum.Position), sum.Winner)
	switch {
	case sum.Move != nil:
		fmt.Fprintf(w, ".\n  %s.\n", sum.Move.describe(sum.Move.To))
	case sum.Winner == First:
		fmt.Fprintln(w, ", by having no move.")
	default:
		fmt.Fprintln(w, ".")
	}
}

// WriteText gives the genus, and says who wins under each convention.
func (sum GenusSum) WriteText(w io.Writer) {
	fmt.Fprintf(w, "%v has genus %v, which is %s.\n", positionName(sum.Position), sum.Genus, tameness(sum.Genus))
	if len(sum.Heaps) > 1 {
		for _, heap := range sum.Heaps {
			fmt.Fprintf(w, "  %v\tis %v, %s\n", positionName(heap.Position), heap.Genus, tameness(heap.Genus))
		}
	}
	fmt.Fprintf(w, "\nNormal play (who cannot move loses): %s\n", describeOutcome(sum.Normal))
	fmt.Fprintf(w, "Misère play (who cannot move wins): %s\n\n%s", describeOutcome(sum.Misere), GenusLegend)
}

func describeOutcome(outcome Outcome[Entry]) string {
	move := outcome.Move
	switch {
	case outcome.Winner == Second:
		return "the second player wins."
	case move == nil:
		return "the first player wins, having no move."
	}
	return fmt.Sprintf("the first player wins.\n  %s, of genus %v.", move.describe(move.To.Position), move.To.Genus)
}

// WriteSummary writes the counts.
func (c *Census) WriteSummary(w io.Writer) {
	fmt.Fprintf(w, "Games: %s\n", strings.Join(c.Games, " "))
	fmt.Fprintf(w, "Pairs of heaps 1 to %d, both of one game: %d\n", c.Heaps, c.Pairs)

	fmt.Fprint(w, "\nA file holds the pairs whose heaps have the same two symbols, bases or\n"+
		"superscripts. It is split if their sums do not all have one genus.\n")
	fmt.Fprintf(w, "  by whole symbols:\t%s\n", describeFiling(c.BySymbols))
	fmt.Fprintf(w, "  by bases:\t%s\n", describeFiling(c.ByBases))
	fmt.Fprintf(w, "  by superscripts:\t%s\n", describeFiling(c.BySuperscripts))

	fmt.Fprint(w, "\nTame sums\n")
	fmt.Fprintf(w, "  tame + tame: %d of %d\n", c.TameTame.TameSums, c.TameTame.Pairs)
	fmt.Fprintf(w, "  tame + wild: %d of %d\n", c.Mixed.TameSums, c.Mixed.Pairs)
	fmt.Fprintf(w, "  wild + wild: %d of %d\n", c.WildWild.TameSums, c.WildWild.Pairs)

	fmt.Fprintf(w, "\nThe sum's base is the XOR of the bases in %d of %d.\n", c.BaseIsXOR, c.Pairs)
	fmt.Fprintf(w, "Its superscript is the XOR of the superscripts in %d of %d.\n", c.SuperscriptIsXOR, c.Pairs)

	fmt.Fprintf(w, "\nWild heaps: %d of %d", len(c.WildHeaps), len(c.WildHeaps)+c.TameHeaps)
	var previous *engine.Code
	for _, entry := range c.WildHeaps {
		heap := entry.Position.Heaps()[0]
		if previous == nil || *previous != heap.Game {
			fmt.Fprintf(w, "\n  %s at", genus.SpellGame(heap.Game))
		}
		previous = &heap.Game
		fmt.Fprintf(w, " %d", heap.Size)
	}
	fmt.Fprint(w, "\n\n", GenusLegend)
}

func describeFiling(filing Filing) string {
	if filing.Files == 1 {
		return fmt.Sprintf("1 file, %d split", len(filing.Split))
	}
	return fmt.Sprintf("%d files, %d split", filing.Files, len(filing.Split))
}

// WriteText writes the counts, and then the files with their witnesses.
func (c *Census) WriteText(w io.Writer) {
	c.WriteSummary(w)
	if len(c.Untamed) > 0 {
		fmt.Fprint(w, "\nTame heaps with a wild sum\n")
	}
	for _, pair := range c.Untamed {
		fmt.Fprintf(w, "  %v is %v\tfrom %v + %v\n", pair.Position, pair.Genus, pair.Parts[0], pair.Parts[1])
	}
	writeFiles(w, "Split files, by whole symbols", c.BySymbols.Split)
	writeFiles(w, "Split files, by bases", c.ByBases.Split)
	writeFiles(w, "Split files, by superscripts", c.BySuperscripts.Split)
	writeFiles(w, "Which two symbols give which", c.Table)
}

func writeFiles(w io.Writer, title string, files []File) {
	if len(files) > 0 {
		fmt.Fprintf(w, "\n%s\n  file\tgenus of the sum\tpairs\twitness\n", title)
	}
	for _, file := range files {
		labels, or := file.Labels[0]+" + "+file.Labels[1], ""
		for _, answer := range file.Answers {
			fmt.Fprintf(w, "  %s\t%s%v, %s\t%d\t%v\n", labels, or, answer.Genus, tameness(answer.Genus), answer.Pairs, answer.Witness.Position)
			labels, or = "", "or "
		}
	}
}

func (m Spelled[To]) describe(leaving genus.Position) string {
	action := fmt.Sprintf("Take %d from %v", m.Takes, heapName(m.From))
	if len(m.Leaves) > 1 {
		sizes := strings.ReplaceAll(strings.Trim(fmt.Sprint(m.Leaves), "[]"), " ", " + ")
		if action += " and split the rest into " + sizes; m.Takes == 0 {
			action = fmt.Sprintf("Split %v into %s", heapName(m.From), sizes)
		}
	}
	if len(leaving.Heaps()) == 0 {
		return action + ", leaving nothing"
	}
	return fmt.Sprintf("%s, leaving %s", action, positionName(leaving))
}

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
