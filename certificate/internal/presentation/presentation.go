// Package presentation reads and writes commutative monoids as papers print
// them, such as ⟨a, b | a² = 1, b³ = b⟩, and words in their generators.
// It is trusted as the readers are, and does no algebra.
package presentation

import (
	"strconv"
	"strings"
)

// The largest presentation that is read.
const (
	MaxGenerators = 1000
	MaxExponent   = 1_000_000_000
)

// Presentation is the commutative monoid with these generators and relations.
type Presentation struct {
	Generators []string // each a letter, perhaps with a subscript: a, c_12
	Relations  []Relation
}

// Relation says that two words are equal.
type Relation struct{ Left, Right Word }

// Word is a product of powers of distinct generators, in their order. The empty word is 1.
type Word []Power

// Power is a generator, by its index, with an exponent from 1 to [MaxExponent].
type Power struct {
	Generator int
	Exponent  int64
}

// String is the spelling that results use: <a,b | a2=1, b3=b>.
func (p Presentation) String() string {
	relations := make([]string, len(p.Relations))
	for i, r := range p.Relations {
		relations[i] = p.Spell(r.Left) + "=" + p.Spell(r.Right)
	}
	return "<" + strings.Join(p.Generators, ",") + " | " + strings.Join(relations, ", ") + ">"
}

// Spell writes a word without spaces: ab2, or ac_1^2.
func (p Presentation) Spell(w Word) string {
	if len(w) == 0 {
		return "1"
	}
	var text strings.Builder
	for _, power := range w {
		name := p.Generators[power.Generator]
		text.WriteString(name)
		if power.Exponent == 1 {
			continue
		}
		if strings.Contains(name, "_") {
			text.WriteByte('^')
		}
		text.WriteString(strconv.FormatInt(power.Exponent, 10))
	}
	return text.String()
}

// SpellAll spells each word.
func (p Presentation) SpellAll(words []Word) []string {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = p.Spell(w)
	}
	return texts
}

// Name is the usual name of the generator with an index: a to z, then a_1 to z_1, and so on.
func Name(index int) string {
	letter := string(rune('a' + index%26))
	if index < 26 {
		return letter
	}
	return letter + "_" + strconv.Itoa(index/26)
}
