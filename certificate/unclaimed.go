package certificate

import "github.com/mexcheck/mexcheck/engine"

// Unclaimed is a table's row that names a game and claims no relation of it.
type Unclaimed struct {
	Game     engine.Code
	WithPass *bool           // if given
	PassRule engine.PassRule // which pass; the zero rule means engine.HeapPass

	// Printed holds the row's values, if it has any that can be read. They are of
	// the row's own sequence. Wrong ones refute the row, and right ones prove nothing.
	Printed *Values
}

// Sequence is the sequence that the row names: G, unless it says that there is a pass.
func (u Unclaimed) Sequence() Sequence {
	return Sequence{u.Game, valueOr(u.WithPass, false), u.PassRule}.normal()
}

// Subject implements [Claim].
func (u Unclaimed) Subject() string { return u.Sequence().String() }

func (u Unclaimed) validate() error {
	if err := (Sequence{u.Game, valueOr(u.WithPass, false), u.PassRule}).validate(); err != nil || u.Printed == nil {
		return err
	}
	if u.WithPass == nil || u.Printed.Sequence() != u.Sequence() {
		return fieldError("values", "are of %s, which is not the sequence that the row names", u.Printed.Subject())
	}
	return u.Printed.validate()
}

// printed keeps an unclaimed row's values apart from those of a [Values] claim.
type printed struct {
	Values     []uint64 `json:"values"`
	ValuesFrom int64    `json:"values_from"`
}

func (u Unclaimed) encode() canonical {
	out := u.Sequence().encode()
	out.WithPass = u.WithPass
	if u.Printed != nil {
		out.Printed = &printed{u.Printed.Values, u.Printed.ValuesFrom}
	}
	return out
}

func decodeUnclaimed(in canonical) (Unclaimed, error) {
	game, err := engine.ParseCode(in.Game)
	row := Unclaimed{Game: game, WithPass: in.WithPass, PassRule: in.PassRule}
	if in.Printed != nil {
		row.Printed = &Values{game, valueOr(in.WithPass, false), in.PassRule, in.Printed.Values, in.Printed.ValuesFrom}
	}
	return row, err
}
