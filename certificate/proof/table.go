package proof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/play"
	"github.com/mexcheck/mexcheck/certificate/internal/search"
	"github.com/mexcheck/mexcheck/certificate/internal/search/misere"
	"github.com/mexcheck/mexcheck/certificate/internal/values"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/genus"
)

// If a limit stops a function of this file, its error is a [LimitError].

// Values returns those of the heaps from 0 to last, as an engine computes them.
func (v *Verifier) Values(ctx context.Context, s engine.Sequence, last int64) ([]uint64, error) {
	return within(ctx, v, v.limits, func(l *lab) ([]uint64, error) {
		outcome, err := l.pretend(s, last)
		if outcome == nil || err != nil {
			defer l.session.Require(last)()
			values, peekErr := l.Peek(s, 0, last)
			return values.Copy(), cmp.Or(err, peekErr)
		} else if err := l.Cost(s).Afford(0, last); err != nil {
			return nil, err
		}
		values := make([]uint64, last+1)
		for heap := range values {
			values[heap] = outcome(int64(heap))
		}
		return values, nil
	})
}

// pretend gives misère outcomes up to heap last, if a small quotient covers them. Otherwise it is nil.
func (l *lab) pretend(s engine.Sequence, last int64) (func(heap int64) uint64, error) {
	if !kernel.NeedsQuotient(s) {
		return nil, nil
	}
	quotient, err := search.Quotient(l, s, last, true)
	if _, stoppedShort := l.session.AsShortfall(err); stoppedShort {
		return nil, nil
	}
	return quotient.Outcomes(s, last), err
}

// Stretch is the values of the heaps from First to Last, which last until the next stretch is given.
type Stretch = values.Stretch

// maxPlayedOut is far past what the genus solver reaches, where a heap splits into sums that no small quotient describes.
const maxPlayedOut = 5000

// List is [Verifier.Values] for more heaps than can be kept: it visits them in order. No limit on heaps binds it.
func (v *Verifier) List(ctx context.Context, s engine.Sequence, last int64, visit func(Stretch) error) error {
	_, err := within(ctx, v, v.limits, func(l *lab) (any, error) {
		outcome, err := l.pretend(s, last)
		if outcome == nil && err == nil && kernel.NeedsQuotient(s) && last > maxPlayedOut {
			return nil, LimitError(fmt.Sprintf("heap %d is out of reach in misère play: no small quotient of %s was found, and without one each heap is played out, "+
				"which is not tried past heap %d and seldom gets past a few hundred; ask for fewer heaps", last, s.Game.Name(), maxPlayedOut))
		} else if outcome == nil && err == nil {
			return nil, l.session.List(s, last, visit)
		}
		for end := int64(-1); end < last && err == nil; err = cmp.Or(err, ctx.Err()) {
			first := end + 1
			end = min(last, kernel.Sum(end+1, 1<<16))
			err = visit(Stretch{First: first, Last: end, At: outcome, Fraction: float64(end) / float64(last)})
		}
		return nil, err
	})
	return err
}

// Table gives a sequence's values, from heap 0 to the one that it was made for.
type Table struct {
	// Proved is the claim from which far values come. It is nil if an engine computed them all.
	Proved certificate.Claim

	sequence engine.Sequence
	verdict  kernel.Verdict
	values   kernel.Table
}

// Tabulate returns the values up to heap last, which may be of any size if the sequence can be solved.
func (v *Verifier) Tabulate(ctx context.Context, s engine.Sequence, last int64) (*Table, error) {
	if err := (certificate.Certificate{Claim: certificate.Mention{Sequence: s}}).Validate(); err != nil {
		return nil, err
	}
	last, limits := max(0, last), v.limits
	limits.MaxHeaps = min(limits.MaxHeaps, last) // a search need not go past the heaps that it would spare
	return within(ctx, v, limits, func(l *lab) (_ *Table, err error) {
		t := &Table{sequence: s}
		if kernel.NeedsQuotient(s) {
			return t, t.playOut(l, last)
		} else if last > l.Cost(s).Quick() {
			solution, err := search.Solve(l, s)
			if err == nil {
				return t, t.continueBy(l, solution)
			} else if open, stoppedShort := l.session.AsShortfall(err); !stoppedShort {
				return nil, err
			} else if l.Cost(s).Afford(last, last) != nil {
				return nil, LimitError(fmt.Sprintf("heap %d is past the engine's limits, and %s was not solved: %s", last, s.Subject(), open))
			}
		}
		t.values, err = l.checker.List(s, last)
		return t, err
	})
}

// playOut takes misère outcomes from a small quotient, or else from the genus solver, or else from a large quotient.
func (t *Table) playOut(l *lab, last int64) error {
	quotient, err := search.Quotient(l, t.sequence, last, true)
	if _, stoppedShort := l.session.AsShortfall(err); stoppedShort || err == nil && !quotient.IsTrue() {
		if t.values, err = l.checker.List(t.sequence, last); !errors.Is(err, genus.ErrLimit) {
			return err
		}
		quotient, err = search.Quotient(l, t.sequence, last, false)
	}
	if err == nil {
		t.Proved = quotient.Claim()
		t.values, err = l.checker.Pretend(quotient, t.sequence, last)
	}
	return err
}

func (t *Table) continueBy(l *lab, solution search.Solution) error {
	verdict, err := l.checker.Decide(kernel.Goal{Claim: solution.Claim}, solution.Evidence.Facts()...)
	t.verdict, t.Proved = verdict, verdict.Fact().Claim()
	if s, _ := certificate.SequenceOf(t.Proved); err != nil || s != t.sequence {
		return cmp.Or(err, errors.New("the search's claim is not proved of this sequence"))
	}
	t.values, err = l.checker.Continue(verdict)
	return err
}

// Value is that of one heap. It may pass 64 bits.
func (t *Table) Value(heap int64) *big.Int { return t.values.Value(heap) }

// MoveTo finds a move from a plain heap to a lower value.
func (t *Table) MoveTo(ctx context.Context, heap int64, value *big.Int) (engine.Move, error) {
	if t.sequence != t.sequence.Plain() {
		return engine.Move{}, fmt.Errorf("moves are found by the values of plain heaps, not for %s", t.sequence.Subject())
	}
	move, err := play.MoveTo(ctx, t.sequence.Game, t.values, t.verdict.Fact().Claim(), heap, new(big.Int).Set(value))
	if err == nil && (move.From != heap || !t.values.Confirms(move, value)) {
		err = fmt.Errorf("%w: the move %v is not legal, or has not the value %s", ErrFault, move, value)
	}
	return move, err
}

// MiserePlay is the result of best play in a sum, where who cannot move wins.
type MiserePlay struct {
	Proved    certificate.Quotient // that decided it
	FirstWins bool
	Move      *engine.Move // that wins; nil if the sum is lost, or has no move
}

// PlayMisere decides a sum of one game's heaps by its quotient. They may be of any size if the game can be solved.
func (v *Verifier) PlayMisere(ctx context.Context, game engine.Code, heaps []int64) (MiserePlay, error) {
	if slices.ContainsFunc(heaps, func(heap int64) bool { return heap < 0 }) {
		return MiserePlay{}, errors.New("a heap is negative")
	}
	return within(ctx, v, v.limits, func(l *lab) (best MiserePlay, _ error) {
		r, solution, err := v.solveMisere(l, game, misere.Goal{LastHeap: slices.Max(append([]int64{1}, heaps...)), Period: true})
		if err != nil {
			return best, fmt.Errorf("%w: %w", ErrFault, err)
		} else if r.Status != Proved {
			return best, LimitError(r.Message)
		}
		best.Proved, _ = r.Certificate.Claim.(certificate.Quotient)
		verdict, err := l.checker.Decide(kernel.Goal{Claim: best.Proved}, solution.Evidence.Facts()...)
		table, ok := verdict.Core().MisereTable()
		if err != nil || !ok {
			return best, errors.Join(ErrFault, err)
		}
		if best.FirstWins = !table.InP(table.With(0, heaps...)); !best.FirstWins {
			return best, nil
		}
		move, err := play.MisereMove(l.session.Context(), best.Proved, table, slices.Clone(heaps))
		if best.Move = move; err == nil && !table.Confirms(heaps, move) {
			err = fmt.Errorf("%w: no winning move was found in a sum that is won", ErrFault)
		}
		return best, err
	})
}
