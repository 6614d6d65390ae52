// Package page writes a run as one HTML page that needs no other file and no network.
//
// The summary is plain HTML. The table's rows are JSON, from which a script
// shows a hundred at a time. The checks and plots are gzipped in blocks, and a
// block is unpacked only when one of its claims is opened.
package page

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/internal/show/account"
	"github.com/mexcheck/mexcheck/internal/show/render"
)

// MaxResults is the most results of one status that the table lists.
const MaxResults = 10_000

const maxInputs = 200

var (
	//go:embed page.html
	layout string
	//go:embed page.css
	styleSheet string
	//go:embed page.js
	script string
)

type statusCount struct {
	Status proof.Status
	Count  string
}

type view struct {
	account.Run
	Policy string
	Style  template.CSS
	Script template.JS

	Census    []string
	Statuses  []statusCount
	Inputs    []report.Input
	Omissions []string
	Table     table
}

// Write writes the page. No plot goes past the heap maxHeap.
func Write(ctx context.Context, w io.Writer, run account.Run, maxHeap int64) error {
	return write(ctx, w, run, newPlotter(maxHeap))
}

func write(ctx context.Context, w io.Writer, run account.Run, plots *plotter) error {
	// A browser hashes the text after it has turned CRLF, as in a checkout on Windows, into LF.
	css, js := strings.ReplaceAll(styleSheet, "\r", ""), strings.ReplaceAll(script, "\r", "")
	v := view{
		Run: run, Style: template.CSS(css), Script: template.JS(js), Census: render.Census(run.Summary),
		Policy: fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; base-uri 'none'; form-action 'none'", hashSource(css), hashSource(js)),
	}
	var err error
	if v.Table, err = tableOf(ctx, run.Sample, plots); err != nil {
		return err
	}
	for _, status := range account.Statuses {
		if count := run.Count(status); count > 0 {
			v.Statuses = append(v.Statuses, statusCount{status, render.Count(count)})
		}
	}
	for _, input := range run.Coverage.Inputs[:min(len(run.Coverage.Inputs), maxInputs)] {
		v.Inputs = append(v.Inputs, report.Input{Name: account.Text(input.Name, maxCell), SHA256: input.SHA256})
	}
	v.Omissions = omissions(run, plots)

	page, err := template.New("page").Parse(layout)
	if err != nil {
		return err
	}
	return page.Execute(w, v)
}

// omissions says what this page leaves out. Its foot gives the rules that hold for every page.
func omissions(run account.Run, plots *plotter) (sentences []string) {
	if leftOut := run.LeftOut(run.Kept); leftOut != "" {
		sentences = append(sentences, fmt.Sprintf("The table lists the first %s results of each status, and leaves out %s. The counts above include them.", render.Count(run.Limit), leftOut))
	}
	if plots.skipped > 0 {
		sentences = append(sentences, fmt.Sprintf("The time or space for plots ran out, which left %s without one. Failures were drawn first.", render.Plural(plots.skipped, "result")))
	}
	if more := len(run.Coverage.Inputs) - maxInputs; more > 0 {
		sentences = append(sentences, fmt.Sprintf("The list of inputs leaves out %s.", render.Plural(int64(more), "file")))
	}
	return sentences
}

func hashSource(text string) string {
	digest := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(digest[:]) + "'"
}
