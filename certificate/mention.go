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

func (m Mention) about(game engine.Code) Claim {
	m.Game = game
	return m
}

func (m Mention) encode(es entries) entries {
	if m.PassUnsaid {
		return es.text(GameField, m.Game.String())
	}
	return es.sequence(m.Sequence)
}

// printedKey keeps a mention's values, in JSON, apart from those of a [Values] claim.
const printedKey = "printed"

func (m Mention) encodePrinted(es entries) entries {
	if len(m.Values) == 0 {
		return es
	}
	return append(es, Entry{printedKey, string(AppendJSON(nil, entries{}.values(m.Values, m.ValuesFrom)))})
}

var mentionKind = Kind{
	Name: "mention", noun: "a row with no period",
	fields:    regularityKind.fields,
	needs:     []Field{GameField},
	includes:  is[Mention],
	fits:      func(d *Draft) bool { return (d.InTable || d.Ours) && !d.hasRelation() },
	fitsTable: func(*Draft) bool { return false },
	decode: func(d *Draft) Claim {
		s, isSaid := d.sequenceIfSaid()
		bare, earlier := Mention{Sequence: s, PassUnsaid: !isSaid}, d.err
		m := bare
		m.Values, m.ValuesFrom = d.printed()
		// Authors write remarks in such rows, so values that cannot be read are no fault.
		if d.InTable && (d.err != nil || m.validate() != nil) || len(m.Values) == 0 && d.err == nil {
			d.err = earlier
			return bare
		}
		return m
	},
}
