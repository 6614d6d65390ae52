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

// Write writes the page of a run. No plot goes past the heap maxHeap.
func Write(ctx context.Context, w io.Writer, run view.Run, maxHeap int64) error {
	return write(ctx, w, run, NewPlotter(maxHeap))
}

func write(ctx context.Context, w io.Writer, run view.Run, plots *Plotter) error {
	v := reportView{Summary: SummaryOf(run), Version: run.Version}
	var err error
	v.Table, err = Store(ctx, RowsOf(run.Sample), plots, func(row Row) (Detail, error) {
		return DetailOf(ctx, run.Results[row.Position], plots)
	})
	if err != nil {
		return err
	}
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
