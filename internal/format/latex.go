package format

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/view"
)

// LaTeXMark starts every file.
const LaTeXMark = "% Results written by mexcheck."

// MaxLaTeXResults is the most results of one status that are listed.
const MaxLaTeXResults = 10_000

const (
	// A tabular cannot cross a page, so a new one starts after this many lines.
	pageLines = 36

	opening = LaTeXMark + ` Compile this file, or \input it: it needs no package.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\mexcheckend{}
\else
  \documentclass{article}
  \def\mexcheckend{\end{document}}
  \begin{document}
\fi
`
)

// LaTeX writes the results in input order, without the columns that no row uses.
func LaTeX(w io.Writer, run view.Run) error {
	rows := make([]row, len(run.Results))
	var words []row // have a table of their own, since they would crowd out the claims
	var displays strings.Builder
	isSpelt := map[row]bool{}
	areSets := !slices.ContainsFunc(run.Results, func(r proof.Result) bool {
		game := view.Of(r).Claim.Game
		return game != nil && len(game.Members()) == 0
	})
	for i, r := range run.Results {
		c := view.Of(r)
		if rows[i] = rowOf(c); areSets && c.Claim.Game != nil { // so a set with a short code stays a set
			rows[i][gameColumn] = strings.Replace(rows[i][gameColumn], c.Claim.Game.Name(), view.GameName(*c.Claim.Game), 1)
		}
		if c.Monoid != nil && c.Claim.Quotient != nil {
			writeQuotient(&displays, c)
		}
		writeTheorem(&displays, c)
		if word := rows[i].spelt(c.Least.Word); c.Least.Word != "" && !isSpelt[word] {
			words, isSpelt[word] = append(words, word), true
		}
	}

	var text strings.Builder
	text.WriteString(opening)
	layOut(rows).write(&text, rows)
	writeNote(&text, legend(run, rows)...)
	if words != nil {
		layOut(words).write(&text, words)
		writeNote(&text, `A word is the proved sequence from heap $0$. The part in round brackets repeats for ever,`,
			`and A, B, \dots\ stand for $10, 11, \dots$.`)
	}
	fmt.Fprintf(&text, "%s\\mexcheckend\n", &displays)
	_, err := io.WriteString(w, text.String())
	return err
}

func writeNote(text *strings.Builder, lines ...string) {
	fmt.Fprintf(text, "\n{\\small\\noindent\n%s\n\\par}\n", strings.Join(lines, "\n"))
}

// legend says what the columns mean, and what the table does not cover.
func legend(run view.Run, rows []row) []string {
	var sentences []string
	if slices.ContainsFunc(rows, func(r row) bool { return r[periodColumn] != "" }) {
		sentences = append(sentences, `A row claims that the nim-values satisfy $v(n+p) = v(n) + s$ for every $n > e$,`,
			`except that $v(n+p) = v(n)$ if $n \bmod p$ is in $S$; a blank $s$ is $0$, and a blank $S$ is empty.`)
	}
	if slices.ContainsFunc(rows, func(r row) bool { return strings.Contains(r[gameColumn], "outcomes of") }) {
		sentences = append(sentences, `For outcomes, $v(n)$ is $0$ if the player to move loses a heap of $n$, and $1$ if not.`)
	}
	if slices.ContainsFunc(rows, func(r row) bool { return r[passColumn] == "heap" }) {
		sentences = append(sentences, `The pass \emph{heap} is that of Horrocks and Nowakowski.`)
	}
	if leftOut := run.LeftOut(run.Kept); leftOut != "" {
		sentences = append(sentences, "Left out of the table: "+leftOut+".")
	}
	if run.Shard.Count > 0 {
		sentences = append(sentences, fmt.Sprintf("This is only shard %d of %d.", run.Shard.Index, run.Shard.Count))
	}
	if unknown := view.UnknownColumns(run.Coverage.Inputs); unknown != nil {
		sentences = append(sentences, view.UnknownColumnsFail+": "+escape(view.Text(strings.Join(unknown, "; "), 500))+".")
	}
	return append(sentences, view.Records(run.Summary.Tally))
}
