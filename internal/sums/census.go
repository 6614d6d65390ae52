package sums

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/genus"
)

// Census describes the sums a + b, with 1 ≤ a ≤ b ≤ Heaps, within each game.
type Census struct {
	Games []string `json:"games"`
	Heaps uint64   `json:"heaps"`
	Pairs int      `json:"pairs"`

	TameHeaps int     `json:"tame_heaps"`
	WildHeaps []Entry `json:"wild_heaps"`

	TameTame Tally  `json:"tame_tame"`
	Mixed    Tally  `json:"tame_wild"`
	WildWild Tally  `json:"wild_wild"`
	Untamed  []Pair `json:"wild_sums_of_tame_heaps"`

	// The pairs whose sum has the XOR of their bases, or of their superscripts.
	BaseIsXOR        int `json:"base_is_xor"`
	SuperscriptIsXOR int `json:"superscript_is_xor"`

	BySymbols      Filing `json:"by_symbols"`
	ByBases        Filing `json:"by_bases"`
	BySuperscripts Filing `json:"by_superscripts"`

	// Table is every file by symbols: which two symbols give which.
	Table []File `json:"table"`
}

// Tally counts the pairs of one kind, and those with a tame sum.
type Tally struct {
	Pairs    int `json:"pairs"`
	TameSums int `json:"tame_sums"`
}

// Pair is a sum of two heaps, with the genus of each heap in the same order.
type Pair struct {
	Entry
	Parts [2]genus.Symbol `json:"parts"`
}

// TakeCensus computes the census of the heaps 1 to last. A repeated game counts once.
// It solves as many games at once as there are jobs, each within maxPositions.
func TakeCensus(ctx context.Context, games []engine.Code, last uint64, maxPositions, jobs int) (*Census, error) {
	c := &Census{Heaps: last}
	listed := map[engine.Code]bool{}
	var distinct []engine.Code
	for _, game := range games {
		if !listed[game] {
			listed[game] = true
			distinct, c.Games = append(distinct, game), append(c.Games, genus.SpellGame(game))
		}
	}
	if last > maxEntries || last*(last+1)/2 > uint64(maxEntries/max(len(c.Games), 1)) {
		return nil, fmt.Errorf("a census of these games to heap %d: %w of %d pairs", last, ErrTooMany, maxEntries)
	}

	// Games have no position in common, so each has a solver of its own.
	tables, sums := make([][]Entry, len(c.Games)), make([][]Entry, len(c.Games))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(jobs, 1))
	for i, game := range distinct {
		group.Go(func() (err error) {
			solver := genus.NewSolver(maxPositions)
			if sums[i], err = solvePairs(ctx, solver, game, last); err == nil {
				tables[i], err = Table(ctx, solver, game, last)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}

	for _, table := range tables {
		for _, heap := range table[1:] {
			if heap.Tame {
				c.TameHeaps++
			} else {
				c.WildHeaps = append(c.WildHeaps, heap)
			}
		}
	}
	var pairs []Pair // small heaps first, so that they become the witnesses
	for n := range last * (last + 1) / 2 {
		for i, table := range tables {
			heaps := sums[i][n].Position.Heaps()
			pairs = append(pairs, Pair{sums[i][n], [2]genus.Symbol{table[heaps[0].Size].Genus, table[heaps[1].Size].Genus}})
		}
	}
	for _, pair := range pairs {
		c.count(pair)
	}
	c.Table = file(pairs, genus.Symbol.String)
	c.BySymbols = summarise(c.Table)
	c.ByBases = summarise(file(pairs, baseText))
	c.BySuperscripts = summarise(file(pairs, superscriptText))
	return c, nil
}

// solvePairs returns the sums a + b in order of b and then of a. It solves the
// largest first, to meet a limit at once.
func solvePairs(ctx context.Context, solver *genus.Solver, game engine.Code, last uint64) (sums []Entry, err error) {
	for b := last; b > 0; b-- {
		for a := b; a > 0; a-- {
			sum, err := solve(ctx, solver, genus.Sum(genus.Heap{Game: game, Size: a}, genus.Heap{Game: game, Size: b}))
			if err != nil {
				return nil, err
			}
			sums = append(sums, sum)
		}
	}
	slices.Reverse(sums)
	return sums, nil
}

func (c *Census) count(pair Pair) {
	a, b := pair.Parts[0], pair.Parts[1]
	tally := &c.Mixed
	switch {
	case a.IsTame() && b.IsTame():
		tally = &c.TameTame
		if !pair.Tame {
			c.Untamed = append(c.Untamed, pair)
		}
	case !a.IsTame() && !b.IsTame():
		tally = &c.WildWild
	}
	c.Pairs++
	tally.Pairs++
	if pair.Tame {
		tally.TameSums++
	}
	if pair.Genus.Base() == a.Base()^b.Base() {
		c.BaseIsXOR++
	}
	if isTermwiseXOR(pair.Genus, a, b) {
		c.SuperscriptIsXOR++
	}
}

// isTermwiseXOR looks at as many terms as the longest spelling has bytes. That
// includes two terms where all three alternate, and later ones repeat those.
func isTermwiseXOR(sum, a, b genus.Symbol) bool {
	for k := range max(len(sum.String()), len(a.String()), len(b.String())) {
		if sum.Term(k) != a.Term(k)^b.Term(k) {
			return false
		}
	}
	return true
}
