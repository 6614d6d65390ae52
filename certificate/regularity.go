package certificate

import (
	"cmp"
	"math"

	"github.com/mexcheck/mexcheck/engine"
)

// Regularity claims that a game's sequence satisfies a relation for ever.
type Regularity struct {
	Game     engine.Code
	WithPass bool // the sequence is H, not G
	Relation Relation
	H        *int64 // the h of Theorem 1, if given
	Method   Method // the zero Method means Auto

	// Values are the author's values of the heaps from ValuesFrom on.
	// They are compared with the true ones, and never used.
	Values     []uint64
	ValuesFrom int64

	PassRule engine.PassRule // which pass; the zero rule means engine.HeapPass

	// Exceptions, unless nil, are claimed to be exactly the heaps n ≥ 1 where the
	// sequence differs from the relation continued backwards. They are in increasing order.
	Exceptions []int64

	// ExceptionCount, if given, is claimed to be the number of those heaps.
	ExceptionCount *int64

	// AnyPreperiod claims the relation for some e. Relation.E is then 0, and means nothing.
	AnyPreperiod bool
}

// Sequence is the sequence that the claim is about.
func (r Regularity) Sequence() Sequence { return Sequence{r.Game, r.WithPass, r.PassRule}.normal() }

// Subject implements [Claim].
func (r Regularity) Subject() string { return r.Sequence().String() }

func (r Regularity) validate() error {
	return cmp.Or(
		r.Relation.validate(),
		validateValuesFrom(r.ValuesFrom, len(r.Values)),
		Sequence{r.Game, r.WithPass, r.PassRule}.validate(),
		r.validateAnyPreperiod(),
		r.validateH(),
		r.validateMethod(),
		validateExceptions(r.Exceptions),
		validateExceptionCount(valueOr(r.ExceptionCount, 0)),
	)
}

func (r Regularity) validateAnyPreperiod() error {
	switch {
	case !r.AnyPreperiod:
		return nil
	case r.Relation.E != 0:
		return fieldError("any_preperiod", "is true although e is given; leave one of them out")
	case cmp.Or(r.Method, Auto) != Auto:
		return fieldError("e", "is missing, and a named method is applied to the numbers as they stand; only auto finds e itself")
	}
	return nil
}

func validateExceptions(heaps []int64) error {
	for i, heap := range heaps {
		switch {
		case heap < 1:
			return fieldError("exceptions", "lists heaps from 1 on, so leave out %d", heap)
		case i > 0 && heap == heaps[i-1]:
			return fieldError("exceptions", "holds %d twice", heap)
		case i > 0 && heap < heaps[i-1]:
			return fieldError("exceptions", "must be in increasing order")
		}
	}
	return nil
}

func validateExceptionCount(count int64) error {
	if count < 0 || count >= math.MaxInt32 {
		return fieldError("exception_count", "must be from 0 to %d, not %d", math.MaxInt32-1, count)
	}
	return nil
}

func (r Regularity) encode() canonical {
	out := r.Sequence().encode()
	out.P, out.Saltus, out.Residues = &r.Relation.P, &r.Relation.Saltus, r.Relation.Residues
	if out.Residues == nil {
		out.Residues = []int64{}
	}
	if !r.AnyPreperiod {
		out.E = &r.Relation.E
	}
	out.AnyPreperiod, out.Exceptions = r.AnyPreperiod, r.Exceptions
	out.ExceptionCount = r.ExceptionCount
	out.H, out.Method = r.H, r.Method
	if len(r.Values) > 0 {
		out.Values, out.ValuesFrom = r.Values, &r.ValuesFrom
	}
	return out
}

func decodeRegularity(in canonical) (Regularity, error) {
	s, err := decodeSequence(in)
	if err == nil && in.E == nil && !in.AnyPreperiod {
		err = fieldError("e", "is missing")
	}
	claim := Regularity{
		Game: s.Game, WithPass: s.WithPass, PassRule: s.PassRule,
		Relation:     Relation{E: valueOr(in.E, 0), P: *in.P, Saltus: valueOr(in.Saltus, 0), Residues: in.Residues},
		AnyPreperiod: in.AnyPreperiod, Exceptions: in.Exceptions, ExceptionCount: in.ExceptionCount,
		H: in.H, Values: in.Values, ValuesFrom: valueOr(in.ValuesFrom, 1),
	}
	claim.Method = cmp.Or(in.Method, claim.DefaultMethod())
	return claim, err
}
