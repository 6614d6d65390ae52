// Package runs makes up runs, to test the documents with.
package runs

import (
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/view"
)

// Awkward maps texts that mean something in some format to how a reader should see them.
var Awkward = func() map[string]string {
	shown := map[string]string{
		"one\ntwo\r\n# three\tfour":            `one\ntwo\r\n# three\tfour`,
		"nul\x00 bell\a escape\x1b[2J":         `nul\x00 bell\a escape\x1b[2J`,
		"turn\u202e line\u2028 no\ufffe \xff.": `turn\u202e line\u2028 no\ufffe \ufffd.`,
	}
	for _, text := range []string{
		`</script><script>document.title = "run"</script>`,
		`<!--<script> --> ]]> <![CDATA[ </details></table></svg>`,
		`"><img src=x onerror='document.title = "run"'> &amp; &#60;`,
		`a|b \| c \\| d | end\`,
		"`", "`a`` b`", strings.Repeat("`", 90) + " <b>bold</b>",
		`[link](page.html) ![image](x.png) <https://example.com> www.example.com a@example.com`,
		`**bold** _slant_ ~~gone~~ $x^2$ :tada: @name #1 [^1] {{.Version}}`,
		" 0.516 ≥ 名前 ",
	} {
		shown[text] = text
	}
	return shown
}()

// Result is a result about Kayles, whose status is simply asserted.
func Result(status proof.Status) proof.Result {
	r := proof.Result{Status: status, Verdict: status.Verdict(), Input: "claims.csv", Line: 2, Derivation: proof.Derivation{Method: certificate.GuySmith}}
	kayles, _ := engine.ParseCode("0.77")
	if status != proof.Proved {
		r.Message = "it is " + string(status)
	}
	switch status {
	case proof.Invalid:
	case proof.Unclaimed:
		r.Certificate = &certificate.Certificate{Claim: certificate.Mention{Sequence: engine.Sequence{Game: kayles}, PassUnsaid: true}}
	default:
		r.Certificate = &certificate.Certificate{Claim: certificate.Regularity{Sequence: engine.Sequence{Game: kayles}, Relation: certificate.Relation{E: 70, P: 12}}}
	}
	return r
}

// Run is a run with these results, of which it keeps limit of each status.
func Run(limit int64, results ...proof.Result) view.Run {
	run := view.Run{Sample: view.Sample{Limit: limit}, Version: "v1", Summary: job.Summary{Verdict: proof.Fail}}
	for _, r := range results {
		run.Sample.Add(r)
		run.Summary.Add(r)
	}
	run.Coverage.Records, run.Coverage.Claims = run.Summary.Total(), run.Summary.Claims()
	if run.ExitStatus() == 0 {
		run.Verdict = proof.Pass
	}
	return run
}

// Quoting is a run with one refuted claim, and with a text wherever users' text can go.
func Quoting(text string) view.Run {
	r := Result(proof.Refuted)
	r.ID, r.Source, r.Input, r.Line, r.Message = text, text, text, 0, text
	r.Checks = []proof.Check{{Name: "relation", Detail: text}}
	run := Run(1, r)
	run.Coverage.Inputs = []report.Input{{Name: text, UncheckedColumns: []string{text}, UnknownColumns: []string{text}}}
	run.Coverage.Titled, run.Regressions = []string{text}, []string{text}
	return run
}
