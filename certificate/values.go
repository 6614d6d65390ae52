package certificate

import (
	"cmp"
	"math"
	"slices"

	"github.com/mexcheck/mexcheck/engine"
)

// Values claims the values of the heaps from ValuesFrom on, and nothing of any other heap.
type Values struct {
	engine.Sequence
	Values     []uint64
	ValuesFrom int64
}

func printedBeside(s engine.Sequence, first int64, values []uint64) *Values {
	if len(values) == 0 {
		return nil
	}
	return &Values{s, values, first}
}

// Last is the heap of the last value.
func (v Values) Last() int64 { return v.ValuesFrom + int64(len(v.Values)) - 1 }

// Parts implements [Claim].
func (v Values) Parts() (Claim, *Values) { return nil, &v }

func (v Values) clone() Claim {
	v.Values = slices.Clone(v.Values)
	return v
}

func (v Values) validate() error {
	if len(v.Values) == 0 {
		return fieldError("values", "is empty, so nothing is claimed")
	}
	return cmp.Or(validateValuesFrom(v.ValuesFrom, len(v.Values)), validateSequence(v.Sequence))
}

func validateValuesFrom(first int64, count int) error {
	switch {
	case first < 0:
		return fieldError("values_from", "must be at least 0, not %d", first)
	case first > math.MaxInt64-int64(count):
		return fieldError("values_from", "puts the values past heap 2^63 - 1")
	}
	return nil
}

func (v Values) encode() canonical {
	out := encodeSequence(v.Sequence)
	out.Values, out.ValuesFrom = v.Values, &v.ValuesFrom
	return out
}

func decodeValues(in canonical) (Values, error) {
	s, err := decodeSequence(in)
	if err == nil && in.E != nil {
		err = fieldError("p", "is missing")
	}
	return Values{Sequence: s, Values: in.Values, ValuesFrom: valueOr(in.ValuesFrom, 1)}, err
}
