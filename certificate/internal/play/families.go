package play

import (
	"math/big"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/formula"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/machine"
	"github.com/mexcheck/mexcheck/certificate/internal/search/guess"
	"github.com/mexcheck/mexcheck/certificate/internal/values"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/fast"
)

// Function is a sequence's values: an engine's up to heap e + p, and a proved relation's
// after; or an engine's up to e, and a proved formula's after.
type Function struct {
	game     engine.Code
	relation certificate.Relation
	computed func(heap int64) uint64

	formula  *formula.Expr    // if there is one, the relation only says how the heaps fall into families
	compiled []machine.Family // its families
	machines machine.Table    // of those that are not linear
}

// Computed is the function of the heaps up to last, with no relation.
func Computed(session *values.Session, s engine.Sequence, last int64) (*Function, error) {
	computed, err := keep(session, s, last)
	return &Function{game: s.Game, relation: certificate.Relation{E: last, P: 1}, computed: computed}, err
}

// Continued is the function of every heap, given a relation with e ≥ 0 that is proved.
func Continued(session *values.Session, c certificate.Regularity) (*Function, error) {
	computed, err := keep(session, c.Sequence(), kernel.Sum(c.Relation.E, c.Relation.P))
	return &Function{game: c.Game, relation: c.Relation, computed: computed}, err
}

// FromFormula is the function of every heap, given a formula that is proved.
func FromFormula(session *values.Session, c certificate.Formula) (*Function, error) {
	tree, err := session.Parse(c.Text)
	if err != nil {
		return nil, err
	}
	split := automatonFor(c.Sequence(), c.E, formulas.Period(tree))
	f := &Function{game: c.Game, relation: certificate.Relation{E: split.E, P: split.P}, formula: tree}
	if f.computed, err = keep(session, c.Sequence(), split.E); err == nil {
		f.machines, f.compiled, err = machine.Compile(tree, split.E, split.P, func(int64) error { return session.Context().Err() })
	}
	return f, err
}

// keep holds long sequences in as few bytes a heap as their values need.
func keep(session *values.Session, s engine.Sequence, last int64) (func(int64) uint64, error) {
	if !session.IsLong(s, last) {
		v, err := session.Values(s, last)
		return func(heap int64) uint64 { return v[heap] }, err
	}
	if err := session.AffordStream(s, last, last); err != nil {
		return nil, err
	}
	var all engine.Block
	err := session.Stream(s, last, func(b engine.Block) int64 {
		for j, plane := range b.Through(last).Bytes {
			if j == len(all.Bytes) {
				all.Bytes = append(all.Bytes, make([]uint8, last+1))
			}
			copy(all.Bytes[j][b.First:], plane)
		}
		return last
	})
	return func(heap int64) uint64 { return all.At(int(heap)) }, err
}

// Value may pass 64 bits.
func (f *Function) Value(heap int64) *big.Int {
	r := f.relation
	if f.formula != nil && heap > r.E {
		return new(big.Int).Set(f.formula.At(big.NewInt(heap)))
	}
	periods := max(0, heap-r.E-1) / r.P
	value := new(big.Int).SetUint64(r.Step(heap))
	value.Mul(value, big.NewInt(periods))
	return value.Add(value, new(big.Int).SetUint64(f.computed(heap-periods*r.P)))
}

// families says how the heaps fall into families: each heap up to e is fixed, and
// each r after it, up to e + p, stands for the heaps r + qp. The digits of a
// repeating code have the same families.
func (f *Function) families() (e, p int64, family func(r int64) part) {
	r := f.relation
	e, m := r.E, int64(1)
	if !f.game.IsFinite() {
		e, m = max(e, int64(f.game.K())), multiplier(r.P, int64(f.game.Block()))
	}
	return e, m * r.P, func(first int64) part {
		if f.formula != nil && first > e {
			family := f.compiled[first-e-1]
			return part{state: family.Start, carry: uint64(family.Base), slope: uint64(family.Slope)}
		}
		periods := max(0, first-r.E-1) / r.P
		return part{carry: f.computed(first-periods*r.P) + uint64(periods)*r.Step(first), slope: uint64(m) * r.Step(first)}
	}
}
