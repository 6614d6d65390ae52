// Package certificate says what can be claimed about a game, and which claims
// are well formed. It does not say whether a claim is true.
package certificate

import (
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/genus"
)

// Format is the number of the certificate format that this package describes.
const Format = 1

// Certificate is a claim with its author's labels.
type Certificate struct {
	ID, Source string
	Claim      Claim
}

// Claim is a [Regularity], a [Genus] or [Unclaimed].
type Claim interface {
	// Subject names what the claim is about. Two claims have the same subject
	// exactly when they are about the same sequence or the same position.
	Subject() string

	validate() error
}

// Method names a way to prove a [Regularity].
type Method string

// The methods that a certificate may name.
const (
	Auto       Method = "auto"
	Theorem1   Method = "theorem1"
	Corollary1 Method = "corollary1"
	GuySmith   Method = "guy-smith"
	Automaton  Method = "automaton"
)

// Regularity claims that a game's sequence satisfies a relation for ever.
type Regularity struct {
	Game     engine.Code
	WithPass bool // the sequence is H, not G
	Relation Relation
	H        *int64 // the h of Theorem 1, if given
	Method   Method

	// Values are the author's values of the heaps from ValuesFrom on.
	// They are compared with the true ones, and never used.
	Values     []uint64
	ValuesFrom int64
}

// Subject implements [Claim].
func (r Regularity) Subject() string {
	if r.WithPass {
		return r.Game.String() + " with a pass"
	}
	return r.Game.String()
}

// DefaultMethod is the method of a certificate that names none.
func (r Regularity) DefaultMethod() Method {
	switch {
	case r.H == nil:
		return Auto
	case r.Relation.Saltus > 0:
		return Theorem1
	}
	return Corollary1
}

// Genus claims the misère genus of a sum of heaps.
type Genus struct {
	Position genus.Position
	Symbol   genus.Symbol
	Tame     *bool // if given
}

// Subject implements [Claim].
func (g Genus) Subject() string { return g.Position.String() }

// Unclaimed is a table's row that names a game and claims nothing of it.
type Unclaimed struct {
	Game     engine.Code
	WithPass *bool // if given
}

// Subject implements [Claim].
func (u Unclaimed) Subject() string {
	return Regularity{Game: u.Game, WithPass: u.WithPass != nil && *u.WithPass}.Subject()
}
