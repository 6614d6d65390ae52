package certificate

import (
	"cmp"
	"math"

	"github.com/mexcheck/mexcheck/engine"
)

// Values claims the values of the heaps from ValuesFrom on, and nothing of any other heap.
type Values struct {
	Game       engine.Code
	WithPass   bool            // the sequence is H, not G
	PassRule   engine.PassRule // which pass; the zero rule means engine.HeapPass
	Values     []uint64
	ValuesFrom int64
}

// Sequence is the sequence that the claim is about.
func (v Values) Sequence() Sequence { return Sequence{v.Game, v.WithPass, v.PassRule}.normal() }

// Subject implements [Claim].
func (v Values) Subject() string { return v.Sequence().String() }

func (v Values) validate() error {
	if len(v.Values) == 0 {
		return fieldError("values", "is empty, so nothing is claimed")
	}
	return cmp.Or(validateValuesFrom(v.ValuesFrom, len(v.Values)), Sequence{v.Game, v.WithPass, v.PassRule}.validate())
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
	out := v.Sequence().encode()
	out.Values, out.ValuesFrom = v.Values, &v.ValuesFrom
	return out
}

func decodeValues(in canonical) (Values, error) {
	s, err := decodeSequence(in)
	if err == nil && in.E != nil {
		err = fieldError("p", "is missing")
	}
	return Values{Game: s.Game, WithPass: s.WithPass, PassRule: s.PassRule, Values: in.Values, ValuesFrom: valueOr(in.ValuesFrom, 1)}, err
}
