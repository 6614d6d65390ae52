// Package play finds winning moves, however large the heaps. It is not trusted:
// the values are those of the kernel's tables, which confirm each move.
package play

import (
	"context"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/machine"
	"github.com/mexcheck/mexcheck/certificate/internal/search"
	"github.com/mexcheck/mexcheck/certificate/internal/search/guess"
	"github.com/mexcheck/mexcheck/engine"
)

// families splits a game's heaps as the carry automaton does: each heap up to e is fixed,
// and each r after it, up to e + p, stands for the heaps r + qp. The digits of a
// repeating code have the same families.
type families struct {
	e, p     int64
	of       func(first int64) part
	machines machine.Table // of a formula's families that are not linear
}

// familiesOf takes the claim by which a table goes on for ever, or nil if it ends at heap last.
func familiesOf(ctx context.Context, game engine.Code, table kernel.Table, proved certificate.Claim, last int64) (f families, err error) {
	r := certificate.Relation{E: last, P: 1}
	var compiled []machine.Family
	switch c := proved.(type) {
	case certificate.Regularity:
		r = c.Relation
	case certificate.Formula:
		r.E, r.P = c.E, guess.Period(c.Expression.Tree())
	}
	split := search.AutomatonFor(engine.Sequence{Game: game}, r.E, r.P)
	if c, ok := proved.(certificate.Formula); ok {
		f.machines, compiled, err = machine.Compile(c.Expression.Tree(), split.E, split.P, func(int64) error { return ctx.Err() })
	}
	f.e, f.p = split.E, split.P
	f.of = func(first int64) part {
		if compiled != nil && first > f.e {
			family := compiled[first-f.e-1]
			return part{state: family.Start, carry: uint64(family.Base), slope: uint64(family.Slope)}
		}
		return part{carry: table.Low(first), slope: uint64(f.p/r.P) * r.Step(first)}
	}
	return f, err
}
