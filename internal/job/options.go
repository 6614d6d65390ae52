package job

import (
	"cmp"
	"fmt"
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
		ReadingRules: rulesOf(reading),

		Engine: cmp.Or(limits.Engine, proof.AutoEngine), SearchHeaps: limits.SearchHeaps,
		MaxHeaps: cmp.Or(limits.MaxHeaps, proof.DefaultMaxHeaps), MaxNodes: cmp.Or(limits.MaxNodes, proof.DefaultMaxNodes),
		MaxMemory: cmp.Or(limits.MaxMemory, proof.DefaultMaxMemory), MaxOrder: cmp.Or(limits.MaxOrder, proof.DefaultMaxOrder),
		MaxPositions: cmp.Or(limits.MaxPositions, genus.DefaultMaxPositions),
	}
	if limits.MaxMembers != proof.DefaultMaxMembers {
		o.MaxMembers = limits.MaxMembers
	}
	if reading.Measure != engine.NimValues {
		o.Outcomes, o.Misere = true, reading.Measure == engine.MisereOutcomes
	}
	if reading.Terms != read.ValueTerms {
		o.Terms = string(reading.Terms)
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
		Brackets: o.Brackets, Measure: Measure(o.Outcomes, o.Outcomes && o.Misere), Terms: read.Terms(o.Terms),
		Lenient: o.ReadingRules == firstRules, Earlier: o.ReadingRules <= secondRules,
	}
}

// Measure is the one that the flags --outcomes and --misere name.
func Measure(outcomes, misere bool) engine.Measure {
	switch {
	case misere:
		return engine.MisereOutcomes
	case outcomes:
		return engine.Outcomes
	}
	return engine.NimValues
}

// readAlike reports whether a run read its inputs as is asked, for each option
// that is given. If not, its report is about other claims.
func readAlike(recorded, asked read.Options) bool {
	for _, o := range []*read.Options{&recorded, &asked} {
		if o.IsPlainUnlessSaid() {
			o.WithPass = new(false)
		}
	}
	if recorded.WithPass == nil {
		asked.WithPass = nil // every record said, or was invalid
	}
	recorded.PassRule, recorded.Terms = cmp.Or(recorded.PassRule, engine.HeapPass), cmp.Or(recorded.Terms, read.ValueTerms)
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
