package sums

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/genus"
)

const nineGames = "nim 0.77 0.137 0.6 0.36 0.127 0.07 0.007 0.31"

func games(t *testing.T, texts string) (list []engine.Code) {
	t.Helper()
	for text := range strings.FieldsSeq(texts) {
		game, err := engine.ParseCode(text)
		if err != nil {
			t.Fatal(err)
		}
		list = append(list, game)
	}
	return list
}

func take(t *testing.T, texts string, last uint64) *Census {
	t.Helper()
	c, err := TakeCensus(t.Context(), games(t, texts), last, genus.DefaultMaxPositions, 2)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// The figures come from a separate implementation; those at 9 are the essay's too.
func TestCounts(t *testing.T) {
	type counts struct {
		Pairs, Files, Split       int
		TameTame, Mixed, WildWild Tally
	}
	for last, want := range map[uint64]counts{
		9:  {405, 79, 0, Tally{352, 352}, Tally{46, 2}, Tally{7, 7}},
		13: {819, 162, 1, Tally{596, 596}, Tally{180, 3}, Tally{43, 31}},
		20: {1890, 376, 15, Tally{1135, 1131}, Tally{586, 35}, Tally{169, 92}},
	} {
		c := take(t, nineGames, last)
		got := counts{c.Pairs, c.BySymbols.Files, len(c.BySymbols.Split), c.TameTame, c.Mixed, c.WildWild}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("heaps to %d (-want +got):\n%s", last, diff)
		}
		filed := 0
		for _, file := range c.Table {
			for _, answer := range file.Answers {
				filed += answer.Pairs
			}
		}
		if filed != want.Pairs || c.BaseIsXOR != want.Pairs || c.SuperscriptIsXOR != 0 {
			t.Errorf("heaps to %d: %d pairs filed, %d bases and %d superscripts XOR", last, filed, c.BaseIsXOR, c.SuperscriptIsXOR)
		}
	}
}

func TestHalvesOfTheSymbolAndWildHeaps(t *testing.T) {
	c := take(t, nineGames, 9)
	got := []int{c.ByBases.Files, len(c.ByBases.Split), c.BySuperscripts.Files, len(c.BySuperscripts.Split), c.TameHeaps}
	if diff := cmp.Diff([]int{50, 12, 74, 4, 75}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	var wild []string
	for _, heap := range c.WildHeaps {
		wild = append(wild, heap.Position.String())
	}
	if diff := cmp.Diff([]string{"0.77:5", "0.77:9", "0.137:9", "0.6:7", "0.36:8", "0.127:9"}, wild); diff != "" {
		t.Errorf("wild heaps (-want +got):\n%s", diff)
	}
}

func TestCounterexamples(t *testing.T) {
	if split := take(t, nineGames, 12).BySymbols.Split; len(split) > 0 {
		t.Errorf("split to heap 12: %v", split)
	}
	var got []string
	for _, answer := range take(t, "0.127", 13).BySymbols.Split[0].Answers {
		got = append(got, fmt.Sprint(answer.Witness.Position, " is ", answer.Genus))
	}
	if diff := cmp.Diff([]string{"0.127:1 + 0.127:10 is 3^0531", "0.127:10 + 0.127:13 is 3^31"}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if untamed := take(t, "0.6", 18).Untamed; !slices.ContainsFunc(untamed, func(p Pair) bool {
		return fmt.Sprint(p.Position, p.Parts, p.Genus) == "0.6:15 + 0.6:18 [2^20 2^20] 0^720"
	}) {
		t.Errorf("wild sums of tame heaps: %v", untamed)
	}
}

func TestRepeatedGameCountsOnce(t *testing.T) {
	if c := take(t, "0.77 .770 nim NIM", 3); c.Pairs != 12 {
		t.Errorf("%d pairs, want 12", c.Pairs)
	}
}

func TestLimits(t *testing.T) {
	if _, err := TakeCensus(t.Context(), games(t, nineGames), 9, 100, 1); !errors.Is(err, genus.ErrLimit) {
		t.Errorf("got %v, want the limit on positions", err)
	}
	still := games(t, "0.0")
	for _, last := range []uint64{maxEntries + 1, 1 << 32, math.MaxUint64} {
		_, censusErr := TakeCensus(t.Context(), still, last, genus.DefaultMaxPositions, 2)
		_, tableErr := Table(t.Context(), genus.NewSolver(10), still[0], last)
		if !errors.Is(censusErr, ErrTooMany) || !errors.Is(tableErr, ErrTooMany) {
			t.Errorf("to heap %d: %v and %v, want too many", last, censusErr, tableErr)
		}
	}
}

// By Bouton's theorem the mover loses at Nim when the heaps XOR to 0, except
// that misère play reverses this when no heap is above 1.
func TestWinningMovesAtNim(t *testing.T) {
	loses := func(p genus.Position, misere bool) bool {
		var xor, largest uint64
		for _, heap := range p.Heaps() {
			xor, largest = xor^heap.Size, max(largest, heap.Size)
		}
		return (xor == 0) != (misere && largest <= 1)
	}
	solver := genus.NewSolver(genus.DefaultMaxPositions)
	for n := range uint64(6 * 6 * 6) {
		nim := games(t, "nim")[0]
		p := genus.Sum(genus.Heap{Game: nim, Size: n / 36}, genus.Heap{Game: nim, Size: n / 6 % 6}, genus.Heap{Game: nim, Size: n % 6})
		sum, err := PlayByGenus(t.Context(), solver, p)
		if err != nil {
			t.Fatal(err)
		}
		for misere, outcome := range map[bool]Outcome[Entry]{false: sum.Normal, true: sum.Misere} {
			hasMove := !loses(p, misere) && n > 0
			if (outcome.Winner == Second) != loses(p, misere) || (outcome.Move != nil) != hasMove ||
				hasMove && !loses(outcome.Move.To.Position, misere) {
				t.Errorf("%v, misère %v: the %s player wins by %+v", p, misere, outcome.Winner, outcome.Move)
			}
		}
	}
}
