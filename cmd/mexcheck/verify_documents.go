package main

import (
	"bytes"
	"context"
	"io"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/run/audit"
	"github.com/mexcheck/mexcheck/internal/show/account"
	"github.com/mexcheck/mexcheck/internal/show/junit"
	"github.com/mexcheck/mexcheck/internal/show/markdown"
	"github.com/mexcheck/mexcheck/internal/show/page"
)

// documentFlags ask for unsigned accounts of a run.
type documentFlags struct {
	HTML     *string `placeholder:"FILE" help:"Write one self-contained page: a table of the results, with checks and plots."`
	JUnit    *string `name:"junit" placeholder:"FILE" help:"Write JUnit XML, with a test case for each record."`
	Markdown *string `placeholder:"FILE" help:"Write a job summary, such as to $GITHUB_STEP_SUMMARY."`
}

// documentFile is an account of a run, written when the run is over.
type documentFile struct {
	path   string
	run    *account.Run
	format func(context.Context, io.Writer, account.Run) error
}

// documents puts the page last, as its plots take time.
func (c *verifyCommand) documents(options proof.Options) (files []documentFile) {
	add := func(path *string, limit int64, format func(context.Context, io.Writer, account.Run) error) {
		if path == nil {
			return
		}
		files = append(files, documentFile{path: *path, format: format, run: &account.Run{
			Sample: account.Sample{Limit: limit}, Version: version(), Shard: audit.Shard(c.Shard),
			AllowUnclaimed: c.AllowUnclaimed, HasBaseline: c.Baseline != nil,
		}})
	}
	add(c.JUnit, junit.MaxResults, func(_ context.Context, w io.Writer, run account.Run) error { return junit.Write(w, run) })
	add(c.Markdown, markdown.MaxResults, func(_ context.Context, w io.Writer, run account.Run) error { return markdown.Write(w, run) })
	add(c.HTML, page.MaxResults, func(ctx context.Context, w io.Writer, run account.Run) error {
		return page.Write(ctx, w, run, options.MaxHeaps)
	})
	return files
}

func (d documentFile) write(ctx context.Context, ending ending) error {
	d.run.Summary, d.run.Coverage, d.run.Verdict = ending.summary, ending.coverage, ending.verdict
	d.run.Regressions = ending.regressions
	var text bytes.Buffer
	if err := d.format(ctx, &text, *d.run); err != nil {
		return err
	}
	return writeFile(d.path, text.Bytes())
}
