package main

import (
	"context"
	"io"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/format"
	"github.com/mexcheck/mexcheck/internal/outfile"
	"github.com/mexcheck/mexcheck/internal/page"
	"github.com/mexcheck/mexcheck/internal/view"
)

// outputFlags say where results go.
type outputFlags struct {
	JSON        bool `group:"Output" help:"Print one JSON object a line, for each result."`
	reportFlags `group:"Output"`

	HTML     *string `group:"Output" placeholder:"FILE" help:"Write one self-contained page: a table of the results, with checks and plots."`
	JUnit    *string `group:"Output" name:"junit" placeholder:"FILE" help:"Write JUnit XML, with a test case for each record."`
	Markdown *string `group:"Output" placeholder:"FILE" help:"Write a job summary, such as to $GITHUB_STEP_SUMMARY."`
	CSV      *string `group:"Output" placeholder:"FILE" help:"Write a table for a spreadsheet, which verify reads back."`
	LaTeX    *string `group:"Output" name:"latex" placeholder:"FILE" help:"Write a table for a paper, to compile or to \\input."`
}

// output is an unsigned file of results. Its kind must recognise what its document writes, and nothing of the user's.
type output struct {
	path  *string // nil if it was not asked for
	kind  outfile.Kind
	start func(*outfile.Draft) document
}

// document takes the results in order, and then the run without them. It may write as it goes.
type document interface {
	Add(proof.Result) error
	Finish(context.Context, view.Run) error
}

// documents puts the page last, as its plots take time.
func (f outputFlags) documents(env *environment, covered scope, maxHeaps int64) []output {
	return []output{{
		path:  f.JUnit,
		kind:  withVerdict("JUnit file", `^<\?xml .*\s+<testsuites name="mexcheck`, ``, `[^>]* failures="0" errors="0"`),
		start: sampled(format.MaxJUnitResults, func(_ context.Context, w io.Writer, run view.Run) error { return writeJUnit(env, w, run) }),
	}, {
		path:  f.Markdown,
		kind:  withVerdict("job summary", `^## mexcheck: `, `(PASS|FAIL|WORSE)\b`, `PASS`),
		start: sampled(format.MaxMarkdownResults, func(_ context.Context, w io.Writer, run view.Run) error { return format.Markdown(w, run) }),
	}, {
		path:  f.CSV,
		kind:  outfile.Kind{Name: "table from --csv", Wrote: outfile.Matching(format.CSVMark), Loses: covered.rowsLost(format.CSVOrigins)},
		start: func(draft *outfile.Draft) document { return csvDocument{format.NewCSV(draft)} },
	}, {
		path:  f.LaTeX,
		kind:  outfile.Kind{Name: "table from --latex", Wrote: outfile.Matching("^" + format.LaTeXMark), Loses: covered.rowsLost(latexOrigins)},
		start: sampled(format.MaxLaTeXResults, writeLaTeX),
	}, {
		path: f.HTML,
		kind: withVerdict("page of results", `(?is)^<!DOCTYPE html>.*<title>mexcheck: `, `(PASS|FAIL|WORSE)\b`, `PASS`),
		start: sampled(page.MaxResults, func(ctx context.Context, w io.Writer, run view.Run) error {
			return page.Write(ctx, w, run, maxHeaps)
		}),
	}}
}

// withVerdict is a kind that is known by its opening and the verdict that follows.
func withVerdict(name, opening, anyVerdict, pass string) outfile.Kind {
	return outfile.Kind{Name: name, Wrote: outfile.Matching(opening + anyVerdict), Passes: outfile.Matching(opening + pass)}
}

type csvDocument struct{ format.CSV }

func (d csvDocument) Finish(context.Context, view.Run) error { return d.Flush() }

func writeJUnit(env *environment, w io.Writer, run view.Run) error {
	counted := &countingWriter{Writer: w}
	err := format.JUnit(counted, run)
	if err == nil && counted.bytes > format.MaxJUnitBytes {
		env.note("the JUnit file has %.1f MB, and CI services such as GitLab read at most %d MB; split the run with --shard", float64(counted.bytes)/1e6, format.MaxJUnitBytes/1_000_000)
	}
	return err
}

type countingWriter struct {
	io.Writer
	bytes int64
}

func (c *countingWriter) Write(p []byte) (int, error) {
	c.bytes += int64(len(p))
	return c.Writer.Write(p)
}

// sampled is a document that is written when the run is over, from the first results of each status.
func sampled(limit int64, write func(context.Context, io.Writer, view.Run) error) func(*outfile.Draft) document {
	return func(draft *outfile.Draft) document {
		return &sampledDocument{view.Sample{Limit: limit}, draft, write}
	}
}

type sampledDocument struct {
	sample view.Sample
	w      io.Writer
	write  func(context.Context, io.Writer, view.Run) error
}

func (d *sampledDocument) Add(result proof.Result) error {
	d.sample.Add(result)
	return nil
}

func (d *sampledDocument) Finish(ctx context.Context, run view.Run) error {
	run.Sample = d.sample
	return d.write(ctx, d.w, run)
}
