package proof

import (
	"context"
	"fmt"
	"math/big"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/search"
	"github.com/mexcheck/mexcheck/certificate/internal/values"
)

// Table gives a sequence's values, from heap 0 to the one that it was made for.
type Table struct {
	// Proved is the claim from which far values come. It is nil if an engine computed them all.
	Proved certificate.Claim

	sequence engine.Sequence
	function *strategy.Function
}

// Tabulate returns the values up to heap last, which may be of any size if the
// sequence can be solved. If a limit stops it, the error is a [LimitError].
func (v *Verifier) Tabulate(ctx context.Context, s engine.Sequence, last int64) (*Table, error) {
	row := certificate.Unclaimed{Game: s.Game, WithPass: &s.WithPass, PassRule: s.PassRule}
	if err := (certificate.Certificate{Claim: row}).Validate(); err != nil {
		return nil, err
	}
	session := v.store.Open(ctx)
	defer session.Close()
	table, err := v.tabulate(session, row, max(0, last))
	if err != nil {
		return nil, asLimitError(ctx, session, err)
	}
	return table, nil
}

func (v *Verifier) tabulate(session *values.Session, row certificate.Unclaimed, last int64) (table *Table, err error) {
	table = &Table{sequence: row.Sequence()}
	if last > session.QuickHeaps(table.sequence) {
		solved, err := v.solve(session.AsideUpTo(last), row)
		switch {
		case err != nil:
			return nil, err
		case solved.Status == Proved:
			table.Proved = solved.claim
			if formula, ok := solved.claim.(certificate.Formula); ok {
				table.function, err = strategy.FromFormula(session, formula)
			} else {
				table.function, err = strategy.Continued(session, solved.claim.(certificate.Regularity))
			}
			return table, err
		case session.AffordSpan(table.sequence, last, last) != nil:
			return nil, values.Shortfall(fmt.Sprintf("heap %d is past the engine's limits, and %s was not solved: %s", last, table.sequence, solved.Message))
		}
	}
	table.function, err = strategy.Computed(session.AsideFast(), table.sequence, last)
	return table, err
}

// Value is that of one heap. It may pass 64 bits.
func (t *Table) Value(heap int64) *big.Int { return t.function.Value(heap) }

// MoveTo finds a move from a plain heap to a lower value: the beans that it
// takes, and the heaps that it leaves, in rising order. The move is checked.
func (t *Table) MoveTo(ctx context.Context, heap int64, value *big.Int) (takes int64, leaves []int64, err error) {
	if t.sequence.WithPass {
		return 0, nil, fmt.Errorf("moves are found for plain heaps, not for %s", t.sequence)
	}
	move, err := t.function.MoveTo(ctx, heap, value)
	return move.Takes, move.Leaves, err
}
