package page

import (
	"context"
	_ "embed"
	"fmt"
	"io"

	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/internal/page/table"
	"github.com/mexcheck/mexcheck/internal/show/account"
	"github.com/mexcheck/mexcheck/internal/show/render"
)

// MaxResults is the most results of one status that the table lists.
const MaxResults = table.MaxResults

const maxInputs = 200

//go:embed report.html
var reportBody string

type reportView struct {
	table.Summary
	Version string
	Inputs  []report.Input
	Table   table.Stored
}

// Write writes the page of a run. No plot goes past the heap maxHeap.
func Write(ctx context.Context, w io.Writer, run account.Run, maxHeap int64) error {
	return write(ctx, w, run, table.NewPlotter(maxHeap))
}

func write(ctx context.Context, w io.Writer, run account.Run, plots *table.Plotter) error {
	v := reportView{Summary: table.SummaryOf(run), Version: run.Version}
	var err error
	v.Table, err = table.Store(ctx, table.RowsOf(run.Sample), plots, func(row table.Row) (table.Detail, error) {
		return table.DetailOf(ctx, run.Results[row.Position], plots)
	})
	if err != nil {
		return err
	}
	if plots.Skipped > 0 {
		v.Notes = append(v.Notes, fmt.Sprintf("The time or space for plots ran out, which left %s without one. Failures were drawn first.", render.Plural(plots.Skipped, "result")))
	}
	for _, input := range run.Coverage.Inputs[:min(len(run.Coverage.Inputs), maxInputs)] {
		v.Inputs = append(v.Inputs, report.Input{Name: account.Text(input.Name, table.MaxCell), SHA256: input.SHA256})
	}
	if more := len(run.Coverage.Inputs) - maxInputs; more > 0 {
		v.Notes = append(v.Notes, fmt.Sprintf("The list of inputs leaves out %s.", render.Plural(int64(more), "file")))
	}
	return Document{Title: "mexcheck: " + v.Headline, Body: reportBody, Data: v, Script: StoredScript}.Write(w)
}
