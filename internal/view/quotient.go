package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
)

// maxWords is the most heaps whose words are shown.
const maxWords = 1200

// Quotient is the part of a claim that each format sets out in its own way, between a statement's equations and its gloss.
type Quotient struct{ certificate.Quotient }

// Rows lays the words out from heap 1, so that a short period runs down the columns.
func (q Quotient) Rows() [][]string {
	width := 10
	if 0 < q.P && q.P <= 12 {
		width = 12 / int(q.P) * int(q.P)
	}
	return slices.Collect(slices.Chunk(q.Words.Pretending()[:min(q.Words.Heaps(), maxWords)], width))
}

// End says what holds of the heaps after those in the rows.
func (q Quotient) End() string {
	var text string
	if q.Words.Heaps() > maxWords {
		text = fmt.Sprintf("The words go on to heap %d; the certificate has them all. ", q.Words.Heaps())
	}
	if q.P == 0 {
		return text + fmt.Sprintf("Nothing is claimed of a heap above %d.", q.Words.Heaps())
	}
	return text + fmt.Sprintf("Past heap %d the words repeat with period %d.", q.E, q.P)
}

func (c *Claim) quotient(claim certificate.Quotient) {
	q, numbers := Quotient{claim}, fmt.Sprintf("a quotient with e = %d, p = %d", claim.E, claim.P)
	if claim.P == 0 {
		numbers = fmt.Sprintf("a partial quotient, to heap %d only", claim.Words.Heaps())
	}
	c.Noun, c.Numbers, c.Rest, c.Game, c.Quotient, c.isOfSums = "quotient", numbers, numbers, &q.Game, &q, true
	c.Statement = func() Statement {
		return Statement{
			Brief:    numbers,
			Lead:     []string{"the second player wins a sum", "exactly when the product of its heaps' words is in P, where"},
			Display:  []string{"Q = " + q.Words.Monoid(), "P = {" + strings.Join(q.Words.PSet(), ", ") + "}"},
			Gloss:    []string{q.End()},
			Notation: "This is misère play of " + GameName(q.Game) + ", where who cannot move wins. No smaller monoid than Q does this. The word ab2 means ab².",
		}
	}
}
