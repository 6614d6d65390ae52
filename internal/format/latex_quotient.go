package format

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/internal/view"
)

// maxListed keeps a paragraph within TeX's memory.
const maxListed = 2000

var power = regexp.MustCompile(`(\pL)(?:_([0-9]+))?\^?([0-9]*)`)

// mathOf typesets words, which are spelled as results spell them, with the signs between them.
func mathOf(words string) string {
	return "$" + power.ReplaceAllStringFunc(words, func(text string) string {
		parts := power.FindStringSubmatch(text)
		tex := parts[1]
		if len(tex) > 1 {
			tex = `\mbox{` + escape(tex) + `}`
		}
		if parts[2] != "" {
			tex += "_{" + parts[2] + "}"
		}
		if parts[3] != "" {
			tex += "^{" + parts[3] + "}"
		}
		return tex
	}) + "$"
}

// mathList can break between its items.
func mathList(items []string) string {
	var tex []string
	for _, item := range items[:min(len(items), maxListed)] {
		if item != "" {
			tex = append(tex, mathOf(item))
		}
	}
	if len(items) > maxListed {
		tex = append(tex, fmt.Sprintf(`and %d more`, len(items)-maxListed))
	}
	return strings.Join(tex, ",\n")
}

// writeQuotient prints a misère quotient that was proved, as papers do.
func writeQuotient(text *strings.Builder, c view.Card) {
	claim := c.Claim.Quotient
	generators, relations, _ := strings.Cut(strings.Trim(claim.Words.Monoid(), "<>"), " | ")
	fmt.Fprintf(text, "\n{\\raggedright\\noindent %s, of order %d:\\par\\noindent\n", escape(view.Text(claim.Subject(), maxLaTeXCell)), c.Monoid.Order)
	fmt.Fprintf(text, "$\\mathcal{Q} = \\langle$%s $\\mid$\n%s$\\rangle$,\\par\\noindent\n", mathList(strings.Split(generators, ",")), mathList(strings.Split(relations, ", ")))
	fmt.Fprintf(text, "$\\mathcal{P} = \\{$%s$\\}$.\n%s\\par}\n", mathList(claim.Words.PSet()), escape(claim.End()))
	heap := 1
	for rows := range slices.Chunk(narrowed(claim.Rows()), pageLines/2) {
		fmt.Fprintf(text, "%s\n\\begin{tabular}{@{}r|%s@{}}\n", tight, strings.Repeat("c", len(rows[0])))
		for _, row := range rows {
			fmt.Fprintf(text, "%d--%d", heap, heap+len(row)-1)
			for _, word := range row {
				text.WriteString(" & " + mathOf(word))
			}
			text.WriteString(" \\\\\n")
			heap += len(row)
		}
		text.WriteString("\\end{tabular}\n\\end{center}\n")
	}
}

// narrowed cuts rows of words into the fewest equal parts that fit the text, so that a period still lines up.
func narrowed(rows [][]string) [][]string {
	all := slices.Concat(rows...)
	for count := len(all); count > 0; count-- {
		if len(rows[0])%count != 0 {
			continue
		}
		widths := make([]ems, count)
		for i, word := range all {
			widths[i%count] = max(widths[i%count], widthOf(word))
		}
		heaps := widthOf(fmt.Sprint(len(all), "0", len(all))) // the dash is as wide as a digit
		if count == 1 || spareBeside(append(widths, heaps)) >= 0 {
			return slices.Collect(slices.Chunk(all, count))
		}
	}
	return nil
}
