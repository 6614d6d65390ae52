package automaton

import (
	"context"
	"errors"
	"math"
	"math/big"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/formula"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/machine"
	"github.com/mexcheck/mexcheck/engine"
)

// Sequence is the function f: true values for the heaps 0..e+p, then the
// relation. With a Formula it is true values for the heaps 0..e, then the
// formula; the relation then only says how the heaps fall into families.
type Sequence struct {
	Relation certificate.Relation // with e ≥ 0
	Values   []uint64
	Pass     engine.Pass // read on H
	Formula  *formula.Expr
}

// known is how many heaps past e have their true value in f.
func (f Sequence) known() int64 {
	if f.Formula != nil {
		return 0
	}
	return f.Relation.P
}

// check refuses a sequence that the proof does not cover, or on which a sum could wrap.
func (f Sequence) check() error {
	r := f.Relation
	switch {
	case r.E < 0 || r.P < 1 || r.Saltus < 0 || !slices.IsSorted(r.Residues):
		return errors.New("the automaton needs e ≥ 0, p ≥ 1, s ≥ 0 and S in order")
	case r.E >= int64(len(f.Values))-f.known():
		return errors.New("the automaton needs the values up to e+p, or with a formula up to e")
	case slices.Max(f.Values[:r.E+f.known()+1]) > math.MaxInt64:
		return errors.New("the automaton needs values below 2^63")
	}
	return nil
}

// at is the heap n = r + qp of the family r, and f(n).
func (f Sequence) at(r int64, q *big.Int) (n, value *big.Int) {
	n = affine(uint64(r), q, uint64(f.Relation.P))
	if f.Formula != nil {
		return n, new(big.Int).Set(f.Formula.At(n))
	}
	return n, affine(f.Values[r], q, f.Relation.Step(r))
}

// affine is base + q·step.
func affine(base uint64, q *big.Int, step uint64) *big.Int {
	x := new(big.Int).SetUint64(step)
	return x.Mul(x, q).Add(x, new(big.Int).SetUint64(base))
}

// function is a sequence with a machine for each family.
type function struct {
	Sequence
	families []machineID // for e+1..e+p
}

func (m *machines) load(s Sequence) (*function, error) {
	f, e, p := &function{Sequence: s}, s.Relation.E, s.Relation.P
	if s.Formula == nil {
		for r := e + 1; r <= e+p; r++ {
			f.families = append(f.families, m.line(line{int64(s.Values[r]), int64(s.Relation.Step(r))}))
		}
		return f, m.budget.check(0)
	}
	table, families, err := machine.Compile(s.Formula, e, p, m.budget.takeCompiled)
	number := m.add(table)
	for _, family := range families {
		if family.Start == machine.Dead {
			f.families = append(f.families, m.line(line{family.Base, family.Slope}))
		} else {
			f.families = append(f.families, number(family.Start))
		}
	}
	return f, err
}

// Slopes returns a formula's slope on each family e+1..e+p, or nil unless it
// compiles to a line on each, with no negative value.
func Slopes(ctx context.Context, f *formula.Expr, e, p int64, limits Limits) ([]int64, error) {
	b := &budget{ctx: ctx, limits: limits}
	_, families, err := machine.Compile(f, e, p, b.takeCompiled)
	var slopes []int64
	for _, family := range families {
		if family.Start != machine.Dead {
			return nil, nil
		}
		slopes = append(slopes, family.Slope)
	}
	return slopes, err
}
