package format

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/testkit/runs"
	"github.com/mexcheck/mexcheck/internal/testkit/testtool"
)

func table(t *testing.T, limit int64, results ...proof.Result) string {
	t.Helper()
	var text strings.Builder
	if err := LaTeX(&text, runs.Run(limit, results...)); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func proved(id string, claim certificate.Claim) proof.Result {
	r := runs.Result(proof.Proved)
	if r.ID = id; claim != nil {
		r.Certificate = &certificate.Certificate{Claim: claim}
	}
	return r
}

func TestRows(t *testing.T) {
	set, _ := engine.ParseCode("{2,12,14}")
	text := table(t, 3,
		proved("", nil),
		proved("", certificate.Regularity{Sequence: engine.Sequence{Game: set, Pass: engine.HeapPass}, Relation: certificate.Relation{E: -1, P: 4, Saltus: 2, Residues: []int64{0, 3}}, Exceptions: []int64{}}),
		proved("", certificate.Values{Sequence: engine.Sequence{Game: set, Pass: engine.OneTimePass}, Values: []uint64{0, 0}}),
		proved("", nil), runs.Result(proof.Invalid))
	for _, want := range []string{
		`Game & Pass & $e$ & $p$ & $s$ & $S$ & Claim & Result \\`,
		`0.77 &  & 70 & 12 &  &  &  & proved \tabularnewline`,
		`14) & heap & $-1$ & 4 & 2 & 0, 3 & \raggedright exceptions: none & proved`,
		`14) & one{-}time &  &  &  &  & \raggedright the values of heaps 0 to 1 only & proved`,
		`& \raggedright invalid (claims.csv:2) \tabularnewline`,
		"Left out of the table: 1 proved.",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %s in\n%s", want, text)
		}
	}
}

func TestEscape(t *testing.T) {
	for text, want := range map[string]string{
		`\input{x} 5% a_b`: `\textbackslash{}input\{x\} 5\% a\_b`,
		"^^5c --":          `\textasciicircum{}\textasciicircum{}5c {-}{-}`,
		"Erdős, e\u0301 名": `Erd\H{o}s, \'{e} {[}U+540D{]}`,
	} {
		if got := escape(text); got != want {
			t.Errorf("%q becomes %s, not %s", text, got, want)
		}
	}
}

func TestPDFLaTeXCompilesItAloneAndAsInput(t *testing.T) {
	pdflatex, folder := testtool.Need(t, "pdflatex"), t.TempDir()
	results := slices.Repeat([]proof.Result{proved("", nil)}, 100)
	for _, status := range []proof.Status{proof.Refuted, proof.Invalid, proof.Unclaimed} {
		results = append(results, runs.Result(status))
	}
	labels := []string{`}\errmessage{ran}{`, `^^5cerrmessage{ran}`, `\end{tabular}`, "[1pt]", "* & # $", strings.Repeat("a long label ", 1000)}
	for text := range runs.Awkward {
		labels = append(labels, text)
	}
	for r := range spellings {
		labels = append(labels, string(r))
	}
	for letters := []rune("àáâãāăżüåőčçðŋą"); len(letters) > 0; letters = letters[1:] {
		labels = append(labels, string(letters[0]))
	}
	for _, label := range labels {
		results = append(results, proved(label, nil))
	}
	// Every column is as wide as it can be, in the widest of letters.
	set, _ := engine.ParseCode("{1000,2000,3000,4000,5000,6000,7000,8000,9000}")
	long := slices.Repeat([]int64{1 << 60}, 100)
	wide := proved(strings.Repeat("W", 1000), certificate.Regularity{Sequence: engine.Sequence{Game: set, Pass: engine.OneTimePass},
		Relation: certificate.Relation{E: 1 << 60, P: 1 << 61, Saltus: 1 << 60, Residues: long}, Exceptions: long})
	var letters []proof.Result
	for r := '!'; r <= '~'; r++ {
		letters = append(letters, proved(strings.Repeat(string(r), 100), nil))
	}
	for r := range spellings {
		letters = append(letters, proved(strings.Repeat(string(r), 100), nil))
	}
	for name, text := range map[string]string{
		"wide.tex":  table(t, 1000, wide, wide),
		"signs.tex": table(t, 1000, letters...),
		"large.tex": `\documentclass[12pt]{article}\begin{document}\input{table}\input{wide}\input{signs}\end{document}`,
		"table.tex": table(t, 1000, results...),
		"short.tex": table(t, 1000, proved("a", nil), proved("[b]", nil), proved("*", nil)),
		"none.tex":  table(t, 1000),
		"paper.tex": `\documentclass{article}\begin{document}\input{table}\begin{table}\input{short}\end{table}\input{none}\input{wide}\input{signs}\typeout{went on}\end{document}`,
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for name, want := range map[string]string{"table.tex": "Output written", "large.tex": "Output written", "paper.tex": "went on"} {
		command := exec.Command(pdflatex, "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape", name)
		command.Dir = folder
		// A row that ran off the foot or the side of a page would be lost.
		if log, err := command.CombinedOutput(); err != nil || !strings.Contains(string(log), want) || strings.Contains(string(log), "Overfull") {
			t.Errorf("%s: %v\n%s\n%s", name, err, regexp.MustCompile(`Overfull.*\n.*\n`).FindAll(log, 20), log[max(0, len(log)-500):])
		}
	}
}
