package certificate

import (
	"cmp"
	"slices"

	"github.com/mexcheck/mexcheck/engine"
)

// Mention names a sequence and claims nothing of it. It is a table's row that is left blank, or a game to solve.
type Mention struct {
	engine.Sequence
	PassUnsaid bool // nothing says whether there is a pass, so the sequence is G only for want of better

	// Values are the row's, if it has any that can be read. Wrong ones refute it, and right ones prove nothing.
	Values     []uint64
	ValuesFrom int64
}

// Parts implements [Claim]. No rule decides the core.
func (m Mention) Parts() (Claim, *Values) {
	return Mention{Sequence: m.Sequence}, printedBeside(m.Sequence, m.ValuesFrom, m.Values)
}

func (m Mention) clone() Claim {
	m.Values = slices.Clone(m.Values)
	return m
}

func (m Mention) validate() error {
	if m.PassUnsaid && m.WithPass() {
		return fieldError("with_pass", "is missing")
	} else if m.PassUnsaid && len(m.Values) > 0 {
		return fieldError("values", "are given, but with_pass does not say of which sequence")
	}
	return cmp.Or(validateSequence(m.Sequence), validateValuesFrom(m.ValuesFrom, len(m.Values)))
}

// printed keeps a mention's values apart from those of a [Values] claim.
type printed struct {
	Values     []uint64 `json:"values"`
	ValuesFrom int64    `json:"values_from"`
}

func (m Mention) encode() canonical {
	out := encodeSequence(m.Sequence)
	if m.PassUnsaid {
		out.WithPass = nil
	}
	if len(m.Values) > 0 {
		out.Printed = &printed{m.Values, m.ValuesFrom}
	}
	return out
}

func decodeMention(in canonical) (m Mention, err error) {
	if m.PassUnsaid = in.WithPass == nil; m.PassUnsaid {
		in.WithPass = new(false)
	}
	if m.Sequence, err = decodeSequence(in); in.Printed != nil {
		m.Values, m.ValuesFrom = in.Printed.Values, in.Printed.ValuesFrom
	}
	return m, err
}
