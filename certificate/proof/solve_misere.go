package proof

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/monoid"
	"github.com/mexcheck/mexcheck/certificate/internal/search/misere"
	"github.com/mexcheck/mexcheck/certificate/internal/values"
	"github.com/mexcheck/mexcheck/engine"
)

// MaxMisereHeaps is the most heaps that [Verifier.SolveMisere] searches, so that its certificate can be read back.
const MaxMisereHeaps = 1_000_000

// SolveMisere finds a game's misère quotient, with its least period, and proves
// it. If lastHeap is positive it finds the partial quotient to that heap
// instead. A Proved result is the one that [Verifier.Verify] gives for its certificate.
//
// An Undecided result holds the last partial quotient that was proved, and has
// Quotient and Searched set. If there is none it holds a [certificate.Unclaimed].
func (v *Verifier) SolveMisere(ctx context.Context, game engine.Code, lastHeap int64) (Result, error) {
	result, _, err := v.run(ctx, certificate.Certificate{Claim: certificate.Unclaimed{Game: game}}, func(session *values.Session) (judgement, error) {
		j, _, err := v.solveMisere(session, game, misere.Goal{LastHeap: lastHeap, Period: lastHeap <= 0})
		return j, err
	})
	return result, err
}

// solveMisere also returns the table of the quotient that was proved, if any was.
func (v *Verifier) solveMisere(session *values.Session, game engine.Code, goal misere.Goal) (judgement, *monoid.Finding, error) {
	unsolved := func(why values.Shortfall) (judgement, *monoid.Finding, error) {
		j := decide(certificate.Unclaimed{Game: game}, kernel.Fact{}, nil, why)
		j.Method = TransitionTest
		return j, nil, nil
	}
	if goal.LastHeap <= 0 && !game.IsFinite() {
		return unsolved(noPeriod(game) + "; --heaps N gives the partial quotient")
	}
	ctx, limits := session.QuotientBudget(game)
	limits.Heaps = min(limits.Heaps, MaxMisereHeaps)
	ctx, cancel := context.WithTimeout(ctx, session.Timeout/4*3) // the rest is for the proof
	defer cancel()
	solution, searchErr := misere.Find(ctx, game, goal, limits)
	open, stoppedShort := session.AsShortfall(searchErr)
	heaps := int64(len(solution.Pretending))
	switch {
	case searchErr != nil && !stoppedShort:
		return judgement{}, nil, searchErr
	case searchErr != nil && heaps == MaxMisereHeaps:
		open = "no search goes further"
	case errors.Is(searchErr, monoid.ErrOrder):
		open = values.Shortfall(fmt.Sprintf("the search's guesses outgrew the limit; raise --max-order, which is %d", limits.Order))
	}
	if heaps == 0 {
		return unsolved(open)
	}

	claim := quotientClaim(game, solution)
	j, found, err := v.judgeQuotient(session, claim)
	switch {
	case err != nil:
		return j, nil, err
	case j.Status == Undecided:
		return unsolved(cmp.Or(open, values.Shortfall(j.Message)))
	case j.Status != Proved:
		return j, nil, fmt.Errorf("the search proposed a quotient that is %s: %s", j.Status, j.Message)
	case searchErr == nil:
		return j, found, nil
	}
	open = values.Shortfall(fmt.Sprintf("the partial quotient to heap %d is proved, and has order %d; past it, %s", heaps, j.Quotient.Order, open))
	partial := decide(claim, j.fact, j.Checks, open)
	partial.Method, partial.Quotient, partial.Searched = j.Method, j.Quotient, heaps
	return partial, found, nil
}

func noPeriod(game engine.Code) values.Shortfall {
	return values.Shortfall("the periodicity theorem for misère play needs a finite code, and a move of " + game.Name() + " may take any number of beans")
}
