package job

import (
	"slices"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/certificate/report"
)

// A report that names no reading rules was made under the first ones, and is replayed under them.
// They differ in three ways: see [read.Options.Lenient], asFirstRead and staysRefused.

// readingRules is the number that a report gives to the rules of package read.
const readingRules = 2

// asFirstRead passes over the columns that the report lists as not checked, even those that now name a field.
func asFirstRead(reading read.Options, recorded report.Input) *read.Options {
	reading.Ignore = slices.Concat(reading.Ignore, recorded.UncheckedColumns)
	return &reading
}

// staysRefused reports whether a fresh result comes from text that the first rules refused as one record,
// which may be a whole table. next is nil after the last. Such a report fails, so no pass rests on this.
func staysRefused(recorded proof.Result, next *proof.Result, fresh proof.Result) bool {
	return recorded.Status == proof.Invalid && fresh.Input == recorded.Input && fresh.Line >= recorded.Line &&
		(next == nil || next.Input != fresh.Input || fresh.Line < next.Line)
}
