// Package latex writes results as a table for a paper. The file compiles by
// itself, and also by \input in a document, where it needs no package.
package latex

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/show/account"
	"github.com/mexcheck/mexcheck/internal/show/render"
)

// Mark starts every file.
const Mark = "% Results written by mexcheck."

// MaxResults is the most results of one status that are listed.
const MaxResults = 10_000

const (
	// A tabular cannot cross a page, so a new one starts after this many lines.
	pageLines = 36

	// A column with a longer cell is set as paragraphs, of about this many characters a line.
	lineLength = 24
	paragraph  = "p{12em}"

	opening = Mark + ` Compile this file, or \input it: it needs no package.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\mexcheckend{}
\else
  \documentclass{article}
  \usepackage[a4paper,landscape,margin=15mm]{geometry}
  \def\mexcheckend{\end{document}}
  \begin{document}
\fi
`
)

// Write writes the results in input order, without the columns that no row uses.
func Write(w io.Writer, run account.Run) error {
	rows := make([]row, len(run.Results))
	for i, r := range run.Results {
		rows[i] = rowOf(r)
	}
	columns := layOut(rows)

	var text strings.Builder
	text.WriteString(opening)
	for len(rows) > 0 {
		fit, lines := 0, 0
		for ; fit < len(rows) && (fit == 0 || lines+rows[fit].lines() <= pageLines); fit++ {
			lines += rows[fit].lines()
		}
		writeTabular(&text, columns, rows[:fit])
		rows = rows[fit:]
	}
	text.WriteString("\n{\\small\\noindent\n")
	for _, sentence := range legend(run) {
		text.WriteString(sentence + "\n")
	}
	text.WriteString("\\par}\n")
	for _, r := range run.Results {
		writeQuotient(&text, r)
	}
	text.WriteString("\\mexcheckend\n")
	_, err := io.WriteString(w, text.String())
	return err
}

type placedColumn struct {
	column
	alignment string
}

func layOut(rows []row) (columns []placedColumn) {
	for c := range columnCount {
		longest := 0
		for _, r := range rows {
			longest = max(longest, r.length(c))
		}
		switch {
		case longest > lineLength:
			columns = append(columns, placedColumn{c, paragraph})
		case longest > 0 && c.isNumber():
			columns = append(columns, placedColumn{c, "r"})
		case longest > 0:
			columns = append(columns, placedColumn{c, "l"})
		}
	}
	return columns
}

func writeTabular(text *strings.Builder, columns []placedColumn, rows []row) {
	line := func(cell func(placedColumn) string, separator string) string {
		var cells []string
		for _, c := range columns {
			cells = append(cells, cell(c))
		}
		return strings.Join(cells, separator)
	}
	fmt.Fprintf(text, "\n\\begin{center}\\small\n\\begin{tabular}{%s}\n\\hline\n%s \\\\\n\\hline\n",
		line(func(c placedColumn) string { return c.alignment }, ""), line(func(c placedColumn) string { return headings[c.column] }, " & "))
	for _, r := range rows {
		// \raggedright takes over \\, but not \tabularnewline.
		text.WriteString(line(func(c placedColumn) string { return c.typeset(r[c.column]) }, " & ") + " \\tabularnewline\n")
	}
	text.WriteString("\\hline\n\\end{tabular}\n\\end{center}\n")
}

func (c placedColumn) typeset(content string) string {
	switch {
	case content == "":
		return ""
	case c.alignment == paragraph:
		return `\raggedright ` + escape(content)
	case c.isNumber() && content[0] == '-':
		return "$" + content + "$"
	}
	return escape(content)
}

// legend says what the columns mean, and what the table does not cover.
func legend(run account.Run) []string {
	var sentences []string
	if slices.ContainsFunc(run.Results, func(r proof.Result) bool { return rowOf(r)[periodColumn] != "" }) {
		sentences = append(sentences, `A row claims that the nim-values satisfy $v(n+p) = v(n) + s$ for every $n > e$,`,
			`except that $v(n+p) = v(n)$ if $n \bmod p$ is in $S$; a blank $s$ is $0$, and a blank $S$ is empty.`)
	}
	if slices.ContainsFunc(run.Results, func(r proof.Result) bool { return rowOf(r)[passColumn] == "heap" }) {
		sentences = append(sentences, `The pass \emph{heap} is that of Horrocks and Nowakowski.`)
	}
	if leftOut := run.LeftOut(run.Kept); leftOut != "" {
		sentences = append(sentences, "Left out of the table: "+leftOut+".")
	}
	if run.Shard.Count > 0 {
		sentences = append(sentences, fmt.Sprintf("This is only shard %d of %d.", run.Shard.Index, run.Shard.Count))
	}
	if unknown := render.UnknownColumns(run.Coverage.Inputs); unknown != nil {
		sentences = append(sentences, render.UnknownColumnsFail+": "+escape(account.Text(strings.Join(unknown, "; "), 500))+".")
	}
	return append(sentences, render.Records(run.Summary.Tally))
}
