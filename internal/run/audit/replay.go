package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/report"
)

// Replay judges a report's inputs afresh, and compares each result with the
// recorded one. byDigest holds the inputs, which the report is known to cover.
// A contradiction outranks a result that the replay could not reach.
func (r Run) Replay(ctx context.Context, recorded *report.Report, byDigest map[string]Input, judged func(proof.Status)) error {
	// The recorded name says how the bytes were read.
	r.Inputs = nil
	names := map[string]bool{}
	for _, subject := range recorded.Inputs {
		input := byDigest[subject.SHA256]
		input.Name, names[subject.Name] = subject.Name, true
		if r.Read.Lenient {
			input.reading = asFirstRead(r.Read, subject)
		}
		r.Inputs = append(r.Inputs, input)
	}

	var index int64
	var then proof.Result
	var next *proof.Result // nil after the last
	advance := func() error {
		for next = nil; next == nil && index < recorded.Tally().Total(); index++ {
			result, err := recorded.Result(index)
			if err != nil {
				return err
			}
			// An input that could not be read has an invalid result and no digest.
			if names[result.Input] || result.Status != proof.Invalid {
				next = &result
			}
		}
		return nil
	}
	if err := advance(); err != nil {
		return err
	}

	var unfinished error
	coverage, err := r.Do(ctx, func(fresh proof.Result) error {
		if r.Read.Lenient && staysRefused(then, next, fresh) {
			return nil
		}
		judged(fresh.Status)
		if next == nil {
			return fmt.Errorf("%w: the inputs hold more records than it has results", report.ErrNotAccepted)
		}
		then = *next
		err := advance()
		if err != nil || r.Read.Lenient && staysRefused(then, nil, fresh) {
			return err
		}
		if err = report.CompareReplay(then, fresh); err == nil {
			return nil
		}
		if err = fmt.Errorf("%s:%d: %w", fresh.Input, fresh.Line, err); !errors.Is(err, report.ErrReplayUnfinished) {
			return err
		}
		if unfinished == nil {
			unfinished = err
		}
		return nil
	})
	if err != nil {
		return err
	}
	if next != nil {
		return fmt.Errorf("%w: it has more results than the inputs hold records", report.ErrNotAccepted)
	}
	if !slices.EqualFunc(coverage.Inputs, recorded.Inputs, func(a, b report.Input) bool { return a.SHA256 == b.SHA256 }) {
		return fmt.Errorf("%w: an input changed during the replay", report.ErrNotAccepted)
	}
	for i, input := range coverage.Inputs {
		for _, name := range input.UnknownColumns {
			if !r.Read.Lenient && !slices.Contains(recorded.Inputs[i].UnknownColumns, name) {
				return fmt.Errorf("%w: it does not record that the column %.40q of %s is unknown", report.ErrNotAccepted, name, input.Name)
			}
		}
	}
	return unfinished
}

// NoDeeperThan returns a judge that searches a game which the report left unsolved
// only as far as the report did. A search uses all that it is allowed, and would contradict nothing by going on.
func NoDeeperThan(recorded *report.Report, judge Judge, upTo func(heaps int64) Judge) (Judge, error) {
	searched := map[string]int64{}
	for i := range recorded.Tally().Total() {
		result, err := recorded.Result(i)
		if err != nil {
			return nil, err
		}
		if result.Certificate == nil {
			continue
		}
		heaps, subject := int64(math.MaxInt64), result.Certificate.Claim.Subject()
		if quotient, ok := result.Certificate.Claim.(certificate.Quotient); ok {
			subject = certificate.Unclaimed{Game: quotient.Game}.Subject() // as the judge is given it
		}
		if result.Status == proof.Undecided {
			heaps = cmp.Or(result.Searched, recorded.Options.MaxHeaps)
		}
		searched[subject] = max(searched[subject], heaps)
	}
	return func(ctx context.Context, game certificate.Certificate) (proof.Result, error) {
		if heaps := searched[game.Claim.Subject()]; 0 < heaps && heaps < math.MaxInt64 {
			return upTo(heaps)(ctx, game)
		}
		return judge(ctx, game)
	}, nil
}
