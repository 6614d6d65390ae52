package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
)

// maxLosing is the most losing heaps, or residues, that a line of text names.
const maxLosing = 40

func (c *Claim) losing(claim certificate.Losing) {
	c.Only, c.Last = fmt.Sprintf("heaps %d to %d", claim.From, claim.Through), claim.Through
	c.Noun, c.Numbers = "list of losing heaps", fmt.Sprintf("%s only, of which %s losing", c.Only, howMany(len(claim.Heaps)))
	list := cmp.Or(abridged(claim.Heaps, maxLosing), "none")
	c.Rest = fmt.Sprintf("losing among %s only: %s", c.Only, list)
	c.Gives = func(heap int64) (uint64, bool) {
		if _, isListed := slices.BinarySearch(claim.Heaps, heap); isListed {
			return 0, true
		}
		return 1, claim.From <= heap && heap <= claim.Through
	}
	c.Statement = func() Statement {
		return Statement{
			Lead:    []string{Grouped(fmt.Sprintf("of the heaps from %d to %d, %s exactly these:", claim.From, claim.Through, loses(claim.Sequence)))},
			Display: []string{list}, Gloss: passRule(&claim.Sequence), Notation: "Nothing is said of any other heap.",
		}
	}
}

func howMany(count int) string {
	return cmp.Or(map[int]string{0: "none is", 1: "one is"}[count], Count(int64(count))+" are")
}

func loses(s engine.Sequence) string {
	if s.IsMisere() {
		return "in misère play the player to move loses"
	}
	return "the player to move loses"
}

func (c *Claim) condition(claim certificate.Condition) {
	c.formula(certificate.Meaning(claim).(certificate.Formula))
	text := onOneLine(claim.Expression)
	c.Noun, c.Numbers, c.Rest, c.FormulaKind = "condition for losing", fmt.Sprintf("e = %d, losing when %s", claim.E, text), "losing when "+text, Kind{}
	c.Statement = func() Statement {
		return Statement{
			Lead: []string{everyPast(claim.E) + " " + loses(claim.Sequence) + " a heap of n beans exactly when"}, Display: []string{text},
			Gloss: append(passRule(&claim.Sequence), explainFormula(text)...), Notation: "The condition is a Python expression.",
		}
	}
}

// losingResidues reads the losing heaps past e from the word of a least form. It is empty if they are many.
func losingResidues(r certificate.Relation, word string) string {
	_, block, _ := strings.Cut(word, "(")
	var residues []int64
	for i, symbol := range block {
		if symbol == '0' {
			residues = append(residues, (r.E+1+int64(i))%r.P)
		}
	}
	switch slices.Sort(residues); {
	case len(residues) > maxLosing:
		return ""
	case len(residues) == 0:
		return fmt.Sprintf("No heap n > %d is losing.", r.E)
	case r.P == 1:
		return fmt.Sprintf("Every heap n > %d is losing.", r.E)
	case len(residues) == 1:
		return fmt.Sprintf("A heap n > %d is losing exactly when n%%%d == %d.", r.E, r.P, residues[0])
	}
	return fmt.Sprintf("A heap n > %d is losing exactly when n%%%d in (%s).", r.E, r.P, List(residues))
}
