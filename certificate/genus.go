package certificate

import (
	"errors"

	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/genus"
)

// Genus claims the misère genus of a sum of heaps.
type Genus struct {
	Position genus.Position
	Symbol   genus.Symbol
	Tame     *bool // if given
}

// Subject implements [Claim].
func (g Genus) Subject() string { return g.Position.String() }

// Parts implements [Claim].
func (g Genus) Parts() (Claim, *Values) { return g, nil }

func (g Genus) clone() Claim {
	g.Tame = clonePointer(g.Tame)
	return g
}

// Positions and symbols are well formed by construction.
func (Genus) validate() error { return nil }

func (g Genus) about(engine.Code) Claim { return g }

func (g Genus) encode(es entries) entries {
	es = es.text(PositionField, g.Position.String()).text(GenusField, g.Symbol.String())
	if g.Tame != nil {
		es = es.boolean(TameField, *g.Tame)
	}
	return es
}

var genusKind = Kind{
	Name: "genus", Title: "A misère genus", noun: "a genus certificate",
	fields:   []Field{PositionField, GenusField, TameField},
	needs:    []Field{PositionField, GenusField},
	includes: is[Genus],
	fits:     func(d *Draft) bool { return d.has(GenusField) || d.has(PositionField) },
	decode: func(d *Draft) Claim {
		parseSymbol := func(text string) (genus.Symbol, error) {
			symbol, err := genus.ParseSymbol(text)
			if d.Lenient && errors.Is(err, genus.ErrTwoReadings) {
				return symbol, nil
			}
			return symbol, err
		}
		return Genus{
			Position: parsed(d, PositionField, Content.Text, genus.ParsePosition),
			Symbol:   parsed(d, GenusField, Content.Text, parseSymbol),
			Tame:     optional(d, TameField, Content.Boolean),
		}
	},
}
