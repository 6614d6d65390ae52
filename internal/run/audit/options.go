package audit

import (
	"cmp"
	"reflect"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/engine"
)

// Recorded adds to a command's own options how its inputs are read, and its limits.
func Recorded(o report.Options, reading read.Options, limits proof.Options) report.Options {
	o.WithPass, o.Columns = reading.WithPass, reading.Columns
	o.AnyPreperiod, o.Ignore, o.BFile = reading.AnyPreperiod, reading.Ignore, reading.BFile
	if o.Brackets = reading.Brackets; !reading.Lenient {
		o.ReadingRules = readingRules
	}
	if reading.PassRule != engine.HeapPass { // the default has one spelling, so that shards agree
		o.PassRule = reading.PassRule
	}
	o.Engine, o.MaxHeaps, o.MaxNodes, o.MaxMemory, o.MaxPositions = limits.Engine, limits.MaxHeaps, limits.MaxNodes, limits.MaxMemory, limits.MaxPositions
	o.SearchHeaps, o.MaxOrder = limits.SearchHeaps, limits.MaxOrder
	return o
}

// Reading is how a report's inputs were read. It undoes [Recorded], for every field of [read.Options].
func Reading(o report.Options) read.Options {
	return read.Options{
		WithPass: o.WithPass, Columns: o.Columns, PassRule: o.PassRule, AnyPreperiod: o.AnyPreperiod, Ignore: o.Ignore, BFile: o.BFile,
		Brackets: o.Brackets, Lenient: o.ReadingRules == 0,
	}
}

// ReadAlike reports whether a run read its inputs as is asked, for each option
// that is given. If not, its report is about other claims.
func ReadAlike(recorded, asked read.Options) bool {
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
