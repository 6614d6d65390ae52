package sums

import (
	"context"
	"errors"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine/genus"
)

// quickPositions is about what the genus solver does in the time of a quick search for a quotient.
const quickPositions = 10_000

// MisereSum is a position, and how to play it when who cannot move wins. No value decides that.
type MisereSum struct {
	Position genus.Position `json:"position"`
	Outcome[genus.Position]

	Proved certificate.Claim `json:"-"` // the quotient that decided it, or nil
}

// PlayMisere plays a position that [CheckSizes] accepts. If a limit stops it, the error is a [proof.LimitError].
func PlayMisere(ctx context.Context, options proof.Options, position genus.Position) (MisereSum, error) {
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
	played, err := PlayByGenus(ctx, genus.NewSolver(maxPositions), position)
	sum := MisereSum{Position: position, Outcome: Outcome[genus.Position]{Winner: played.Misere.Winner}}
	if move := played.Misere.Move; move != nil {
		sum.Move = &Spelled[genus.Position]{move.From, move.Takes, move.Leaves, move.To.Position}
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
	sum := MisereSum{Position: position, Outcome: Outcome[genus.Position]{Winner: Second}, Proved: play.Proved}
	if play.FirstWins {
		sum.Winner = First
	}
	if play.Move != nil {
		sum.Outcome = wonBy(heaps[0].Game, *play.Move, position.After(heaps[0].Game, *play.Move))
	}
	return sum, err
}
