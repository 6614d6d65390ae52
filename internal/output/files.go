// Package output holds the command's sinks: the console, and each kind of file with
// the way in which an earlier one is known. Package outfile has the rule for replacing them.
package output

import (
	"bytes"
	"context"
	"io"
	"os"
	"slices"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/format"
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/outfile"
	"github.com/mexcheck/mexcheck/internal/page"
	"github.com/mexcheck/mexcheck/internal/view"
)

// Paths are the unsigned files that a job may write. Each is nil unless it was asked for.
type Paths struct{ Solutions, Waypoints, JUnit, Markdown, CSV, LaTeX, HTML *string }

// Files is the set of a command's outputs, which spares its standard streams.
func (c Console) Files(force bool) *outfile.Set {
	files := &outfile.Set{Force: force, Stdout: statStream(c.Stdout), Note: c.Note}
	if stdin := statStream(c.Stdin); stdin != nil {
		files.Sources = append(files.Sources, outfile.Source{Name: "standard input", Info: stdin})
	}
	return files
}

// statStream describes a standard stream, or is nil.
func statStream(stream any) os.FileInfo {
	if file, ok := stream.(*os.File); ok {
		if info, err := file.Stat(); err == nil {
			return info
		}
	}
	return nil
}

// Documents adds the files to the set, and returns their sinks. The page is last, as its plots take time.
// Each kind must recognise what its sink writes, and nothing of the user's.
func Documents(files *outfile.Set, paths Paths, r *job.Request) (sinks []job.Sink) {
	// A sampled document is written when the run is over, from the first results of each status.
	sampled := func(limit int64, write func(context.Context, io.Writer, view.Run) error) func(*outfile.File) job.Sink {
		return func(file *outfile.File) job.Sink {
			run := view.Run{Sample: view.Sample{Limit: limit}, Version: job.Version()}
			return document{file, func(result proof.Result) error { run.Sample.Add(result); return nil }, func(ctx context.Context, s job.Summary) error {
				run.Summary = s
				return write(ctx, file, run)
			}}
		}
	}
	for _, o := range []struct {
		path  *string
		kind  outfile.Kind
		start func(*outfile.File) job.Sink
	}{{
		paths.Solutions, solutionsKind,
		func(file *outfile.File) job.Sink {
			return &solutions{files: files, file: file, written: map[digest]bool{}}
		},
	}, {
		paths.Waypoints, outfile.Kind{Name: "file of waypoints", Wrote: outfile.Matching(`^\{"mexcheck_waypoints":`), Loses: waypointsLost(r)},
		func(file *outfile.File) job.Sink { return saveWaypoints(files, file, &r.Limits) },
	}, {
		paths.JUnit, withVerdict("JUnit file", `^<\?xml .*\s+<testsuites name="mexcheck`, ``, `[^>]* failures="0" errors="0"`),
		sampled(format.MaxJUnitResults, func(_ context.Context, w io.Writer, run view.Run) error { return writeJUnit(w, run, files.Note) }),
	}, {
		paths.Markdown, withVerdict("job summary", `^## mexcheck: `, `(PASS|FAIL|WORSE)\b`, `PASS`),
		sampled(format.MaxMarkdownResults, func(_ context.Context, w io.Writer, run view.Run) error { return format.Markdown(w, run) }),
	}, {
		paths.CSV, outfile.Kind{Name: "table from --csv", Wrote: outfile.Matching(format.CSVMark), Loses: rowsLost(r, format.CSVOrigins)},
		func(file *outfile.File) job.Sink {
			table := format.NewCSV(file)
			return document{file, table.Add, func(context.Context, job.Summary) error { return table.Flush() }}
		},
	}, {
		paths.LaTeX, outfile.Kind{Name: "table from --latex", Wrote: outfile.Matching("^" + format.LaTeXMark), Loses: rowsLost(r, latexOrigins)},
		sampled(format.MaxLaTeXResults, writeLaTeX),
	}, {
		paths.HTML, withVerdict("page of results", `(?is)^<!DOCTYPE html>.*<title>mexcheck: `, `(PASS|FAIL|WORSE)\b`, `PASS`),
		sampled(page.MaxResults, func(ctx context.Context, w io.Writer, run view.Run) error {
			return page.Write(ctx, w, run, page.NewPlotter(r.Limits.MaxHeaps))
		}),
	}} {
		if o.path != nil {
			sinks = append(sinks, o.start(files.Add(*o.path, o.kind)))
		}
	}
	return sinks
}

// withVerdict is a kind that is known by its opening and the verdict that follows.
func withVerdict(name, opening, anyVerdict, pass string) outfile.Kind {
	return outfile.Kind{Name: name, Wrote: outfile.Matching(opening + anyVerdict), Passes: outfile.Matching(opening + pass)}
}

// document is a sink that fills one file, as it goes or at the end.
type document struct {
	file *outfile.File
	job.Each
	finish func(context.Context, job.Summary) error
}

func (d document) Finish(ctx context.Context, s job.Summary) error {
	d.file.IsEmpty = s.IsEmpty()
	if err := d.finish(ctx, s); err != nil {
		return err
	}
	return outfile.Commit(d.file)
}

func writeJUnit(w io.Writer, run view.Run, note func(string, ...any)) error {
	var text bytes.Buffer
	if err := format.JUnit(&text, run); err != nil {
		return err
	}
	if text.Len() > format.MaxJUnitBytes {
		note("the JUnit file has %.1f MB, and CI services such as GitLab read at most %d MB; split the run with --shard", float64(text.Len())/1e6, format.MaxJUnitBytes/1_000_000)
	}
	_, err := text.WriteTo(w)
	return err
}

// SpareInputs has the set leave a job's inputs alone. A file that was found in a folder,
// and not named, leaves the inputs instead if it is an earlier output that the set will replace.
func SpareInputs(files *outfile.Set, r *job.Request) error {
	for _, file := range files.Files {
		info, err := os.Stat(file.Path)
		isIt := func(input job.Input) bool { return input.Info != nil && os.SameFile(input.Info, info) }
		isNamed := func(input job.Input) bool { return isIt(input) && !input.IsFound }
		if err != nil || !slices.ContainsFunc(r.Inputs, isIt) || slices.ContainsFunc(r.Inputs, isNamed) {
			continue
		}
		if lost, err := file.Loss(); lost == "" && err == nil {
			files.Note("skipped %s, which is this command's output", file.Path)
			r.Inputs = slices.DeleteFunc(r.Inputs, isIt)
		}
	}
	for _, input := range r.Inputs {
		if input.Info == nil {
			continue
		}
		if input.Info.Mode().IsRegular() && files.Stdout != nil && os.SameFile(input.Info, files.Stdout) {
			return outfile.Refusal(input.Name + " is both an input and the output; send the output somewhere else")
		}
		files.Sources = append(files.Sources, outfile.Source{Name: input.Name, Info: input.Info})
	}
	return nil
}
