package proof

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/internal/search"
	"github.com/mexcheck/mexcheck/engine"
)

// Twin says that one of some games has the values of the one with the index Of, Shift ≥ 0 heaps later.
type Twin struct {
	Of    int
	Shift int64
}

// So many values past the leading zeros sort the games, and each is then tried against so many that start alike.
const twinHeaps, mostRivals = 24, 8

// Twins finds, by their indexes, the games that split and that the lemma on idle moves equates with another. No twin is
// the twin of a twin. It needs no game to be solved, and may miss some. If the context ends, it returns those found so far.
func (v *Verifier) Twins(ctx context.Context, games []engine.Code) map[int]Twin {
	type start struct {
		index  int
		zeros  int64
		values [twinHeaps]uint64
	}
	var starts []start
	for i, game := range games {
		if !kernel.HasDigits(game) || game.MaxParts() < 2 || game.K() > twinHeaps || len(games) == 1 {
			continue
		}
		G, err := v.Values(ctx, engine.Sequence{Game: game}, int64(game.K()+game.MaxParts()+twinHeaps))
		if first := slices.IndexFunc(G, func(value uint64) bool { return value > 0 }); err == nil {
			starts = append(starts, start{i, int64(first - 1), [twinHeaps]uint64(G[first:])})
		}
	}
	slices.SortStableFunc(starts, func(a, b start) int { return cmp.Compare(a.zeros, b.zeros) })

	twins, rivals := map[int]Twin{}, map[[twinHeaps]uint64][]start{}
	for _, s := range starts {
		alike := rivals[s.values]
		i := slices.IndexFunc(alike, func(other start) bool {
			claim := certificate.Same{Sequence: engine.Sequence{Game: games[s.index]}, As: games[other.index], Shift: s.zeros - other.zeros}
			out, _ := within(ctx, v, v.limits, func(l *lab) (kernel.Outcome, error) { return l.Check(claim, plan.IdleMoves{Zeros: other.zeros}) })
			return out.Fact.IsTrue()
		})
		if i >= 0 {
			twins[s.index] = Twin{alike[i].index, s.zeros - alike[i].zeros}
		} else if len(alike) < mostRivals {
			rivals[s.values] = append(alike, s)
		}
	}
	return twins
}

// Share gives a twin the result of a search that found nothing in the other game's G. It fails for any other result.
func (t Twin) Share(other Result, game certificate.Claim) (_ Result, ok bool) {
	found := Found[Unsolved](other)
	if found == nil || found.Sequence != "G" || found.Fits || found.Heap+t.Shift > found.Searched || found.Largest == 0 {
		return Result{}, false
	}
	theirs := search.Survey{Heaps: found.Searched, Largest: found.Largest, LargestAt: found.Heap}
	ours := theirs
	ours.LargestAt += t.Shift
	r := NotSought(game)
	r.Finding, r.Resumed = &Unsolved{ours.Heaps, found.Sequence, ours.Largest, ours.LargestAt, false}, other.Resumed
	r.Message = strings.Replace(other.Message, theirs.Fruitless(), ours.Fruitless(), 1)
	return r, true
}
