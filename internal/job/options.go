package job

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/genus"
)

// Options are what a report records of the job.
func (r Request) Options() report.Options {
	task, reading, limits := r.Task, r.Reading, r.Limits
	o := report.Options{
		Command: task.Command, AllowUnclaimed: task.AllowUnclaimed, RequireLeast: task.RequireLeast, Misere: task.Misere, Heaps: task.Heaps,

		WithPass: reading.WithPass, Columns: reading.Columns, AnyPreperiod: reading.AnyPreperiod, Ignore: reading.Ignore, BFile: reading.BFile, Brackets: reading.Brackets,

		Engine: cmp.Or(limits.Engine, proof.AutoEngine), SearchHeaps: limits.SearchHeaps,
		MaxHeaps: cmp.Or(limits.MaxHeaps, proof.DefaultMaxHeaps), MaxNodes: cmp.Or(limits.MaxNodes, proof.DefaultMaxNodes),
		MaxMemory: cmp.Or(limits.MaxMemory, proof.DefaultMaxMemory), MaxOrder: cmp.Or(limits.MaxOrder, proof.DefaultMaxOrder),
		MaxPositions: cmp.Or(limits.MaxPositions, genus.DefaultMaxPositions),
	}
	if !reading.Lenient {
		o.ReadingRules = readingRules
	}
	if reading.PassRule != engine.HeapPass { // the default has one spelling, so that shards agree
		o.PassRule = reading.PassRule
	}
	return o
}

// Reading is how a report's inputs were read. It undoes [Request.Options], for every field of [read.Options].
func Reading(o report.Options) read.Options {
	return read.Options{
		WithPass: o.WithPass, Columns: o.Columns, PassRule: o.PassRule, AnyPreperiod: o.AnyPreperiod, Ignore: o.Ignore, BFile: o.BFile,
		Brackets: o.Brackets, Lenient: o.ReadingRules == 0,
	}
}

// readAlike reports whether a run read its inputs as is asked, for each option
// that is given. If not, its report is about other claims.
func readAlike(recorded, asked read.Options) bool {
	if recorded.WithPass == nil {
		asked.WithPass = nil // every record said, or was invalid
	}
	recorded.PassRule = cmp.Or(recorded.PassRule, engine.HeapPass)
	if recorded.Lenient {
		recorded.Brackets = certificate.PatternBrackets
	}
	then, now := reflect.ValueOf(recorded), reflect.ValueOf(asked)
	for i := range now.NumField() {
		if !now.Field(i).IsZero() && !reflect.DeepEqual(then.Field(i).Interface(), now.Field(i).Interface()) {
			return false
		}
	}
	return true
}

// WithColumns adds to a way of reading the columns that hold fields, each as FIELD=HEADER, and those to ignore. It validates the whole.
func WithColumns(reading read.Options, mappings, ignore []string) (read.Options, error) {
	reading.Ignore = slices.Compact(slices.Sorted(slices.Values(ignore)))
	for _, mapping := range mappings {
		field, header, _ := strings.Cut(mapping, "=")
		if _, repeated := reading.Columns[field]; repeated {
			return reading, fmt.Errorf("the column of %.40s is given twice", field)
		}
		if reading.Columns == nil {
			reading.Columns = map[string]string{}
		}
		reading.Columns[field] = header
	}
	return reading, reading.Validate()
}

// WithFlags gives a claim that was typed to the b-files among the inputs, or if there is none, adds it as an input of its own.
func WithFlags(claim read.Flags, inputs []Input, reading read.Options) ([]Input, read.Options, error) {
	if len(claim) == 0 {
		return inputs, reading, nil
	}
	withBFile, repeated := reading, error(nil)
	withBFile.BFile = map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(claim)) {
		if withBFile.BFile[name] = claim[name][0]; len(claim[name]) > 1 {
			repeated = fmt.Errorf("the b-file's %s is given twice", name)
		}
	}
	inputs = slices.Clone(inputs)
	for i := range inputs {
		if inputs[i].isBFile(withBFile) {
			return inputs, withBFile, cmp.Or(repeated, withBFile.Validate())
		}
	}
	return append(inputs, Bytes(read.FlagsInput, claim.Line(reading))), reading, nil
}

// isBFile looks at an input's start. If the input can be opened only once, it keeps what it saw for the reader.
func (input *Input) isBFile(options read.Options) bool {
	r, err := input.Open()
	if err != nil {
		return false // it fails again in its turn
	}
	if input.CanRerun {
		defer r.Close()
		return read.IsBFile(input.Name, r, options)
	}
	var seen bytes.Buffer
	input.Open = func() (io.ReadCloser, error) {
		return struct {
			io.Reader
			io.Closer
		}{io.MultiReader(&seen, r), r}, nil
	}
	return read.IsBFile(input.Name, io.TeeReader(r, &seen), options)
}
