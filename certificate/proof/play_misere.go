package proof

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/search/misere"
	"github.com/mexcheck/mexcheck/engine"
)

// MiserePlay is the result of best play in a sum, where who cannot move wins.
type MiserePlay struct {
	Proved    certificate.Quotient // that decided it
	FirstWins bool

	// A winning move takes so many beans from a heap of the size From, and leaves
	// these heaps, in rising order. From is 0 if the sum is lost, or has no move.
	From, Takes int64
	Leaves      []int64
}

// PlayMisere decides a sum of one game's heaps by its quotient. They may be of
// any size if the game can be solved. If a limit stops it, the error is a [LimitError].
func (v *Verifier) PlayMisere(ctx context.Context, game engine.Code, heaps []int64) (MiserePlay, error) {
	if slices.ContainsFunc(heaps, func(heap int64) bool { return heap < 0 }) {
		return MiserePlay{}, errors.New("a heap is negative")
	}
	largest := slices.Max(append([]int64{1}, heaps...))
	if !game.IsFinite() && largest > MaxMisereHeaps {
		return MiserePlay{}, LimitError(noPeriod(game))
	}
	session := v.store.Open(ctx)
	defer session.Close()
	j, found, err := v.solveMisere(session, game, misere.Goal{LastHeap: largest, Period: true})
	switch {
	case ctx.Err() != nil:
		return MiserePlay{}, ctx.Err()
	case err != nil:
		return MiserePlay{}, fmt.Errorf("%w: %w", ErrFault, err)
	case j.Status != Proved:
		return MiserePlay{}, LimitError(j.Message)
	}
	play := MiserePlay{Proved: j.claim.(certificate.Quotient), FirstWins: !found.InP(heaps)}
	if !play.FirstWins {
		return play, nil
	}
	move, canMove, err := misere.Player{Claim: play.Proved, Finding: found}.WinningMove(session.Context(), heaps)
	switch {
	case err != nil:
		return MiserePlay{}, asLimitError(ctx, session, err)
	case move != nil:
		play.From, play.Takes, play.Leaves = move.From, move.Takes, move.Leaves
	case canMove:
		return MiserePlay{}, fmt.Errorf("%w: no winning move was found in a sum that is won", ErrFault)
	}
	return play, nil
}
