package certificate

import (
	"cmp"

	"github.com/mexcheck/mexcheck/engine"
)

// Formula claims that a game's sequence equals a formula for every n > E.
type Formula struct {
	Game     engine.Code
	WithPass bool            // the sequence is H, not G
	PassRule engine.PassRule // which pass; the zero rule means engine.HeapPass
	E        int64

	// Text is a Python expression in n, as its author wrote it. Validate does not
	// parse it: package read does, and package proof again.
	Text string

	// Values are the author's values of the heaps from ValuesFrom on.
	// They are compared with the true ones, and never used.
	Values     []uint64
	ValuesFrom int64
}

// Sequence is the sequence that the claim is about.
func (f Formula) Sequence() Sequence { return Sequence{f.Game, f.WithPass, f.PassRule}.normal() }

// Subject implements [Claim].
func (f Formula) Subject() string { return f.Sequence().String() }

func (f Formula) validate() error {
	return cmp.Or(
		Relation{E: f.E, P: 1}.validate(),
		validateValuesFrom(f.ValuesFrom, len(f.Values)),
		Sequence{f.Game, f.WithPass, f.PassRule}.validate(),
	)
}

func (f Formula) encode() canonical {
	out := f.Sequence().encode()
	out.E, out.Formula = &f.E, &f.Text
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
	return Formula{
		Game: s.Game, WithPass: s.WithPass, PassRule: s.PassRule,
		E: valueOr(in.E, 0), Text: *in.Formula, Values: in.Values, ValuesFrom: valueOr(in.ValuesFrom, 1),
	}, err
}
