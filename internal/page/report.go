package page

import (
	"context"
	_ "embed"
	"fmt"
	"io"

	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/internal/view"
)

const maxInputs = 200

//go:embed report.html
var reportBody string

type reportView struct {
	Summary
	Version string
	Inputs  []report.Input
	Table   Stored
}

// Write writes the page of a run.
func Write(ctx context.Context, w io.Writer, run view.Run, plots *Plotter) error {
	table, err := Store(ctx, RowsOf(run.Sample), run.Results, plots)
	if err != nil {
		return err
	}
	v := reportView{Summary: SummaryOf(run), Version: run.Version, Table: table}
	if plots.Skipped > 0 {
		v.Notes = append(v.Notes, fmt.Sprintf("The time or space for plots ran out, which left %s without one. Failures were drawn first.", view.Plural(plots.Skipped, "result")))
	}
	for _, input := range run.Coverage.Inputs[:min(len(run.Coverage.Inputs), maxInputs)] {
		v.Inputs = append(v.Inputs, report.Input{Name: view.Text(input.Name, MaxCell), SHA256: input.SHA256})
	}
	if more := len(run.Coverage.Inputs) - maxInputs; more > 0 {
		v.Notes = append(v.Notes, fmt.Sprintf("The list of inputs leaves out %s.", view.Plural(int64(more), "file")))
	}
	return Document{Title: "mexcheck: " + v.Headline, Body: reportBody, Data: v, Script: StoredScript}.Write(w)
}

// Summary is what stands above a run's table.
type Summary struct {
	Passes   bool         `json:"passes"`
	Headline string       `json:"headline"`
	Totals   string       `json:"totals"`
	Census   []view.Group `json:"census"`
	Notes    []string     `json:"notes"`
}

// SummaryOf summarises a run, and says which rows its table leaves out.
func SummaryOf(run view.Run) Summary {
	s := Summary{Passes: run.Passes(), Headline: run.Headline(), Totals: run.Totals(), Census: run.Census.Groups()}
	for _, note := range run.Notes() {
		s.Notes = append(s.Notes, note.String())
	}
	if leftOut := run.LeftOut(run.Kept); leftOut != "" {
		s.Notes = append(s.Notes, fmt.Sprintf("The table lists the first %s results of each status, and leaves out %s. The counts above include them.", view.Count(run.Limit), leftOut))
	}
	return s
}
