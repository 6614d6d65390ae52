package certificate

import (
	"errors"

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

func (g Genus) encode() canonical {
	return canonical{Position: g.Position.String(), Genus: g.Symbol.String(), Tame: g.Tame}
}

func decodeGenus(in canonical) (Genus, error) {
	position, positionErr := genus.ParsePosition(in.Position)
	symbol, symbolErr := genus.ParseSymbol(in.Genus)
	return Genus{Position: position, Symbol: symbol, Tame: in.Tame}, errors.Join(positionErr, symbolErr)
}
