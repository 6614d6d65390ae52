package certificate

import (
	"cmp"
	"slices"

	"github.com/mexcheck/mexcheck/certificate/internal/formula"
	"github.com/mexcheck/mexcheck/engine"
)

// Formula claims that a sequence equals an expression for every n > E.
type Formula struct {
	engine.Sequence
	E          int64
	Expression Expression

	// Values are the author's values of the heaps from ValuesFrom on.
	// They are compared with the true ones, and never used.
	Values     []uint64
	ValuesFrom int64
}

// Expression is a Python expression in n. Its String is the author's text, and At its value at a heap.
type Expression = formula.Formula

// ParseExpression reads the field formula.
func ParseExpression(text string) (Expression, error) { return formula.Parse(text) }

// Parts implements [Claim].
func (f Formula) Parts() (Claim, *Values) {
	return Formula{Sequence: f.Sequence, E: f.E, Expression: f.Expression}, printedBeside(f.Sequence, f.ValuesFrom, f.Values)
}

func (f Formula) clone() Claim {
	f.Values = slices.Clone(f.Values)
	return f
}

func (f Formula) validate() error {
	if f.Expression.String() == "" {
		return fieldError("formula", "is missing")
	}
	return cmp.Or(Relation{E: f.E, P: 1}.validate(), validateValuesFrom(f.ValuesFrom, len(f.Values)), validateSequence(f.Sequence))
}

func (f Formula) encode() canonical {
	out := encodeSequence(f.Sequence)
	out.E, out.Formula = &f.E, new(f.Expression.String())
	if len(f.Values) > 0 {
		out.Values, out.ValuesFrom = f.Values, &f.ValuesFrom
	}
	return out
}

func decodeFormula(in canonical) (Formula, error) {
	s, err := decodeSequence(in)
	if err == nil && (in.E == nil || in.P != nil) {
		err = fieldError("formula", "needs an e, and no p")
	}
	expression, parseErr := ParseExpression(*in.Formula)
	return Formula{Sequence: s, E: valueOr(in.E, 0), Expression: expression, Values: in.Values, ValuesFrom: valueOr(in.ValuesFrom, 1)}, cmp.Or(err, parseErr)
}
