package proof

import (
	"cmp"
	"context"
	"fmt"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/search"
	"github.com/mexcheck/mexcheck/certificate/internal/search/misere"
	"github.com/mexcheck/mexcheck/engine"
)

// Solve finds a sequence's least regularity, or else a formula, and proves it,
// searching deeper until a limit. A Proved result is the one that [Verifier.Verify] gives for its
// certificate. An Undecided one holds a [certificate.Mention], and says how far the search went.
// So does the result that comes with the context's error, or with [ErrTurnOver].
func (v *Verifier) Solve(ctx context.Context, s engine.Sequence) (Result, error) {
	return v.seek(ctx, certificate.Mention{Sequence: s}, func(l *lab) (Result, error) {
		l.session.KeepsNothing = true
		solution, err := search.Solve(l, s)
		open, stoppedShort := l.session.AsShortfall(err)
		if !stoppedShort {
			return v.judgeSolution(l, s.Subject(), solution, err)
		}
		r, survey := undecided(certificate.Mention{Sequence: s}, open), solution.Survey
		r.Finding = &Unsolved{survey.Heaps, survey.Of.Letter(), survey.Largest, survey.LargestAt, survey.Fits}
		return r, nil
	})
}

func (v *Verifier) judgeSolution(l *lab, subject string, solution search.Solution, fault error) (Result, error) {
	if fault != nil {
		return Result{}, fault
	}
	r, err := v.judge(l, copyOf(kernel.Goal{Claim: solution.Claim, Least: v.requireLeast}), solution.Evidence)
	if err == nil && (r.Status != Proved && r.Status != Undecided || r.Certificate.Claim.Subject() != subject) {
		err = fmt.Errorf("the search proposed a claim about %s that is %s: %s", r.Certificate.Claim.Subject(), r.Status, r.Message)
	}
	return r, err
}

func undecided(claim certificate.Claim, why LimitError) Result {
	return Result{Status: Undecided, Message: string(why), Certificate: &certificate.Certificate{Claim: claim}}
}

// MaxMisereHeaps is the most heaps that [Verifier.SolveMisere] searches, so that its certificate can be read back.
const MaxMisereHeaps = search.MaxMisereHeaps

// SolveMisere finds a game's misère quotient, with its least period, and proves
// it. If lastHeap is positive it finds the partial quotient to that heap
// instead. A Proved result is the one that [Verifier.Verify] gives for its certificate.
//
// An Undecided result holds the last partial quotient that was proved, with its
// [Monoid]. If there is none it holds a [certificate.Mention].
func (v *Verifier) SolveMisere(ctx context.Context, game engine.Code, lastHeap int64) (Result, error) {
	return v.seek(ctx, misereMention(game), func(l *lab) (Result, error) {
		r, _, err := v.solveMisere(l, game, misere.Goal{LastHeap: lastHeap, Period: lastHeap <= 0})
		return r, err
	})
}

func misereMention(game engine.Code) certificate.Mention {
	return certificate.Mention{Sequence: engine.Sequence{Game: game}, PassUnsaid: true}
}

func (v *Verifier) solveMisere(l *lab, game engine.Code, goal misere.Goal) (r Result, _ search.Solution, _ error) {
	solution, err := search.SolveMisere(l, game, goal)
	open, stoppedShort := l.session.AsShortfall(err)
	if stoppedShort {
		err = nil
	}
	if solution.Claim != nil || err != nil {
		r, err = v.judgeSolution(l, certificate.Quotient{Game: game}.Subject(), solution, err)
	}
	monoid, isProved := r.Finding.(*Monoid)
	switch {
	case err == nil && !isProved:
		r = undecided(misereMention(game), cmp.Or(open, LimitError(r.Message)))
		r.Method = certificate.TransitionTest
	case err == nil && stoppedShort:
		monoid.StoppedAt = r.Certificate.Claim.(certificate.Quotient).Words.Heaps()
		r.Status, r.Proof = Undecided, nil
		r.Message = fmt.Sprintf("the partial quotient to heap %d is proved, and has order %d; past it, %s", monoid.StoppedAt, monoid.Order, open)
	}
	return r, solution, err
}

// Propose is the search behind [Verifier.Solve] at one depth, with no proof. It
// returns the relation with the least p ≤ maxPeriod, and then the least e ≥ 0, that
// fits the values up to heap N and has 2(e+p) + k ≤ N; or nil. If a limit stops
// it, the error is a [LimitError].
func (v *Verifier) Propose(ctx context.Context, s engine.Sequence, heaps, maxPeriod int64) (*certificate.Relation, error) {
	return within(ctx, v, v.limits, func(l *lab) (*certificate.Relation, error) {
		l.session.KeepsNothing = true
		values, err := l.Peek(s, 0, max(0, heaps))
		if err != nil {
			return nil, err
		}
		r, fits, err := search.Fit(l.session.Context(), s, values, maxPeriod)
		if !fits {
			return nil, err
		}
		return &r, nil
	})
}
