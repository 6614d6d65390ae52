package proof

import (
	"context"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/explain"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/search"
	"github.com/mexcheck/mexcheck/certificate/internal/values"
)

// Solve finds a sequence's least regularity, or else a formula, and proves it,
// searching deeper until a limit. A Proved result is the one that [Verifier.Verify] gives for its
// certificate. An Undecided one holds a [certificate.Unclaimed], and says how far the search went.
func (v *Verifier) Solve(ctx context.Context, s engine.Sequence) (Result, error) {
	row := certificate.Unclaimed{Game: s.Game, WithPass: &s.WithPass, PassRule: s.PassRule}
	result, _, err := v.run(ctx, certificate.Certificate{Claim: row}, func(session *values.Session) (judgement, error) {
		session.KeepNothing()
		return v.solve(session, row)
	})
	return result, err
}

func (v *Verifier) solve(session *values.Session, row certificate.Unclaimed) (judgement, error) {
	solution, err := strategy.Solve(session, row.Sequence())
	if found := solution.Formula; err == nil && found != nil {
		return v.concludeFormula(session, found.Claim, found.Findings)
	} else if err == nil {
		return v.concludeRegularity(session, solution.Claim, solution.Findings)
	}
	open, stoppedShort := session.AsShortfall(err)
	if !stoppedShort {
		return judgement{}, err
	}
	j, survey := decide(row, kernel.Fact{}, nil, open), solution.Survey
	j.Searched, j.Largest = survey.Heaps, &Largest{Sequence: explain.Letter(survey.Of), Value: survey.Largest, Heap: survey.LargestAt}
	return j, nil
}

// Propose is the search behind [Verifier.Solve] at one depth, with no proof. It
// returns the relation with the least p ≤ maxPeriod, and then the least e ≥ 0, that
// fits the values up to heap N and has 2(e+p) + k ≤ N; or nil. If a limit stops
// it, the error is a [LimitError].
func (v *Verifier) Propose(ctx context.Context, s engine.Sequence, heaps, maxPeriod int64) (*certificate.Relation, error) {
	session := v.store.Open(ctx)
	defer session.Close()
	session.KeepNothing()
	r, fits, err := strategy.Fit(session.AsideFast(), s, max(0, heaps), maxPeriod)
	if err != nil || !fits {
		return nil, asLimitError(ctx, session, err)
	}
	return &r, nil
}

// LimitError says which limit stopped work that has no result to say so in.
type LimitError string

func (e LimitError) Error() string { return string(e) }

func asLimitError(ctx context.Context, session *values.Session, err error) error {
	if reason, stoppedShort := session.AsShortfall(err); stoppedShort && ctx.Err() == nil {
		return LimitError(reason)
	}
	return err
}
