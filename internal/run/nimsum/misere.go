package nimsum

import (
	"context"
	"errors"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine/genus"
	"github.com/mexcheck/mexcheck/internal/run/census"
)

// quickPositions is about what the genus solver does in the time of a quick search for a quotient.
const quickPositions = 10_000

// MisereSum is a position, and how to play it when who cannot move wins. No value decides that.
type MisereSum struct {
	Position genus.Position `json:"position"`
	Winner   census.Player  `json:"winner"`
	Move     *Move          `json:"move"` // nil if the second player wins, or there is no move

	Proved certificate.Claim `json:"-"` // the quotient that decided it, or nil
}

// AnalyseMisere plays a position that [CheckSizes] accepts. If a limit stops it, the error is a [proof.LimitError].
func AnalyseMisere(ctx context.Context, options proof.Options, position genus.Position) (MisereSum, error) {
	sum, err := playOut(ctx, min(options.MaxPositions, quickPositions), position)
	if !errors.Is(err, genus.ErrLimit) {
		return sum, err
	}
	sum, err = byQuotient(ctx, proof.NewVerifier(options), position)
	noQuotient, stoppedShort := errors.AsType[proof.LimitError](err)
	if !stoppedShort {
		return sum, err
	}
	if sum, err = playOut(ctx, options.MaxPositions, position); errors.Is(err, genus.ErrLimit) {
		err = noQuotient + ". The sum is also too large to play out; raise --max-positions"
	}
	return sum, err
}

func playOut(ctx context.Context, maxPositions int, position genus.Position) (MisereSum, error) {
	played, err := census.Analyse(ctx, genus.NewSolver(maxPositions), position)
	sum := MisereSum{Position: position, Winner: played.Misere.Winner}
	if move := played.Misere.Move; move != nil {
		sum.Move = &Move{From: move.From, Takes: move.Takes, Leaves: append([]uint64{}, move.Leaves...), To: move.To.Position}
	}
	return sum, err
}

func byQuotient(ctx context.Context, verifier *proof.Verifier, position genus.Position) (MisereSum, error) {
	heaps := position.Heaps()
	var sizes []int64
	for _, heap := range heaps {
		if heap.Game != heaps[0].Game {
			return MisereSum{}, proof.LimitError("a misère quotient decides the sums of one game, and this has several")
		}
		sizes = append(sizes, int64(heap.Size))
	}
	play, err := verifier.PlayMisere(ctx, heaps[0].Game, sizes)
	sum := MisereSum{Position: position, Winner: census.Second, Proved: play.Proved}
	if play.FirstWins {
		sum.Winner = census.First
	}
	if play.From > 0 {
		sum.Move = moveIn(heaps, slices.Index(sizes, play.From), play.Takes, play.Leaves)
	}
	return sum, err
}
