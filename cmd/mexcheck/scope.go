package main

import (
	"bytes"
	"context"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/format"
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/outfile"
)

// scope is what a run is about. It tells an earlier output of the same command from one of other inputs.
type scope struct {
	ctx    context.Context
	run    job.Run
	misere bool
}

// isNameless reports whether an input's name says nothing of what it held.
func isNameless(input string) bool {
	return input == "-" || input == read.FlagsInput || input == job.Games(nil).Name
}

// holdPipes lets a preview read the inputs that could be read only once, if any of these files is there to be compared with them.
func holdPipes(inputs []job.Input, paths ...*string) {
	if !slices.ContainsFunc(paths, func(path *string) bool { return path != nil && outfile.File{Path: *path}.HasContent() }) {
		return
	}
	for i, pipe := range inputs {
		if pipe.CanRerun {
			continue
		}
		content := sync.OnceValues(func() ([]byte, error) {
			r, err := pipe.Open()
			if err != nil {
				return nil, err
			}
			defer r.Close()
			return io.ReadAll(r)
		})
		inputs[i].CanRerun, inputs[i].Open = true, func() (io.ReadCloser, error) {
			text, err := content()
			return io.NopCloser(bytes.NewReader(text)), err
		}
	}
}

// preview yields, unjudged, the records of the chosen inputs.
func (s scope) preview(chosen func(job.Input) bool, yield func(proof.Result) error) error {
	run := s.run
	run.Inputs = slices.DeleteFunc(slices.Clone(run.Inputs), func(input job.Input) bool { return !input.CanRerun || !chosen(input) })
	run.Verify = func(_ context.Context, c certificate.Certificate) (proof.Result, error) {
		if sequence, _ := certificate.SequenceOf(c.Claim); s.misere {
			c.Claim = certificate.Mention{Sequence: engine.Sequence{Game: sequence.Game}, PassUnsaid: true}
		}
		return proof.Result{Certificate: &c}, nil
	}
	_, err := run.Do(s.ctx, yield)
	return err
}

// rowsLost finds a row of other inputs in an earlier table. A file is known by its name, so that it may
// have been edited since; one that is gone does not count, if the table has rows of another that is still read.
func (s scope) rowsLost(origins func(io.Reader, func(format.Origin)) error) func(io.Reader) (string, error) {
	return func(table io.Reader) (lost string, _ error) {
		nameless := map[format.Origin]bool{}
		err := s.preview(func(input job.Input) bool { return isNameless(input.Name) }, func(result proof.Result) error {
			origin, err := format.OriginOf(result)
			nameless[origin] = true
			return err
		})
		if err != nil {
			return "", err
		}
		isRead := map[string]bool{}
		for _, input := range s.run.Inputs {
			isRead[input.Name] = input.Info != nil || !isNameless(input.Name)
		}
		var gone string
		sharesInput := false
		err = origins(table, func(row format.Origin) {
			switch {
			case isRead[row.Input] || nameless[row]:
				sharesInput = true
			case lost != "" || row.Input == gone && gone != "":
			case row.Input == "":
				lost = "rows that were added to its table"
			case isNameless(row.Input):
				lost = "its table of other games, passes or kinds of play"
			case exists(row.Input):
				lost = tableOf(row.Input)
			default:
				gone = row.Input
			}
		})
		if lost == "" && gone != "" && !sharesInput {
			lost = tableOf(gone)
		}
		return lost, err
	}
}

func tableOf(input string) string { return "its table of other inputs, such as " + input }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
