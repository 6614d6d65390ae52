package view

import (
	"fmt"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
)

// MaxWords is the most heaps whose words are shown.
const MaxWords = 1200

// WordRows lays a quotient's words out in rows, so that a short period runs down the columns.
func WordRows(claim certificate.Quotient) [][]string {
	width := 10
	if 0 < claim.P && claim.P <= 12 {
		width = 12 / int(claim.P) * int(claim.P)
	}
	return slices.Collect(slices.Chunk(claim.Words.Pretending()[:min(claim.Words.Heaps(), MaxWords)], width))
}

// WordsEnd says what holds of the heaps after those in [WordRows].
func WordsEnd(claim certificate.Quotient) string {
	var text string
	if claim.Words.Heaps() > MaxWords {
		text = fmt.Sprintf("The words go on to heap %d; the certificate has them all. ", claim.Words.Heaps())
	}
	if claim.P == 0 {
		return text + fmt.Sprintf("Nothing is claimed of a heap above %d.", claim.Words.Heaps())
	}
	return text + fmt.Sprintf("Past heap %d the words repeat with period %d.", claim.E, claim.P)
}

func quotientNumbers(claim certificate.Quotient) string {
	if claim.P == 0 {
		return fmt.Sprintf("a partial quotient, to heap %d only", claim.Words.Heaps())
	}
	return fmt.Sprintf("a quotient with e = %d, p = %d", claim.E, claim.P)
}
