package render

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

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

func (p *page) quotient(claim certificate.Quotient) {
	p.line("Claim (%s): the second player wins a sum", Numbers(claim))
	p.line("exactly when the product of its heaps' words is in P, where")
	p.wrapped("Q = " + claim.Words.Monoid())
	p.wrapped("P = {" + strings.Join(claim.Words.PSet(), ", ") + "}")
	table, heap := tabwriter.NewWriter(p, 0, 0, 2, ' ', 0), 1
	for _, row := range WordRows(claim) {
		fmt.Fprintf(table, "    heaps %d to %d:\t%s\n", heap, heap+len(row)-1, strings.Join(row, "\t")) // words hold only letters and digits
		heap += len(row)
	}
	table.Flush() // cannot fail on a page
	p.line("%s", WordsEnd(claim))
}

// wrapped indents a list, and breaks it after commas.
func (p *page) wrapped(text string) {
	const width = 100
	line := "    "
	for item := range strings.SplitAfterSeq(text, ", ") {
		if len(line)+len(item) > width && strings.TrimSpace(line) != "" {
			p.line("%s", strings.TrimRight(line, " "))
			line = "        "
		}
		line += item
	}
	p.line("%s", line)
}
