package format

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/view"
)

// Depth says how far a report was checked.
type Depth string

// The depths.
const (
	SignatureChecked Depth = "Its inputs were not checked."
	InputsChecked    Depth = "It is about exactly the inputs given."
	ClaimsListed     Depth = "It is about exactly the claims below."
	Replayed         Depth = " A replay bears out its results." // follows one of those two
)

// CheckedReport describes a report that was accepted.
func CheckedReport(r *report.Report, signer report.PublicKey, depth Depth) string {
	var t terminal
	t.line("The report is signed by %s. %s", signer.ID(), depth)
	t.line("Options: %s.", Options(r.Options))
	t.lines("Columns not checked: ", view.UncheckedColumns(r.Inputs)...)
	t.line("Verdict: %s (%s).", r.Verdict(), view.Counts(r.Tally()))
	return t.String() + view.ColumnAdvice(r.Inputs)
}

const maxTypedClaims = 40

// TypedClaims lists what a report is about that is in no file. It is empty for nil.
func TypedClaims(typed *job.Typed) string {
	if typed == nil {
		return ""
	}
	var t terminal
	for _, r := range typed.Results[:min(len(typed.Results), maxTypedClaims)] {
		claim := r.Message
		if r.Certificate != nil {
			claim = view.Phrase(r.Certificate.Claim)
		}
		t.line("  %-9s  %s", r.Status, claim)
	}
	if more := len(typed.Results) - maxTypedClaims; more > 0 {
		t.line("  and %s more, which `mexcheck report show` lists", view.Count(int64(more)))
	}
	return t.String()
}

// ReportHeading stands above a report's results, with a sentence on its signature.
func ReportHeading(r *report.Report, signature string) string {
	var t terminal
	t.line("Report by mexcheck %s. %s", r.Version, signature)
	if r.Shard != nil {
		t.line("It is only shard %d of %d, of %d records.", r.Shard.Index, r.Shard.Count, r.Shard.Records)
	}
	for _, input := range r.Inputs {
		t.line("Input: %s (SHA-256 %s)", input.Name, input.SHA256)
		if len(input.UncheckedColumns) > 0 {
			t.line("  columns not checked: %s", strings.Join(input.UncheckedColumns, ", "))
		}
	}
	t.line("Options: %s.", Options(r.Options))
	t.line("Verdict: %s.", r.Verdict())
	return t.String() + "\n"
}

// Options writes a report's options as the flags that gave them.
func Options(o report.Options) string {
	var flags []string
	add := func(isGiven bool, words ...any) {
		if isGiven {
			flags = append(flags, fmt.Sprint(words...))
		}
	}
	add(o.Command != "", o.Command)
	add(o.Outcomes, "--outcomes")
	add(o.Misere, "--misere")
	add(o.Heaps > 0, "--heaps ", o.Heaps)
	add(o.WithPass != nil && *o.WithPass, "--with-pass")
	add(o.WithPass != nil && !*o.WithPass, "--no-with-pass")
	add(o.PassRule != "", "--pass-rule ", o.PassRule)
	add(o.Terms != "", "--terms ", o.Terms)
	add(o.Brackets != "", "--brackets ", o.Brackets)
	add(o.AnyPreperiod, "--any-preperiod")
	for _, field := range slices.Sorted(maps.Keys(o.BFile)) {
		flags = append(flags, fmt.Sprintf("%s %q", view.FlagOf(field), o.BFile[field]))
	}
	for _, name := range o.Ignore {
		flags = append(flags, fmt.Sprintf("--ignore %q", name))
	}
	for _, field := range slices.Sorted(maps.Keys(o.Columns)) {
		flags = append(flags, fmt.Sprintf("--column %s=%q", field, o.Columns[field]))
	}
	add(o.AllowUnclaimed, "--allow-unclaimed")
	add(o.RequireLeast, "--require-least")
	add(o.MaxMembers > 0, "--max-members ", o.MaxMembers)
	return strings.Join(append(flags, "--engine "+string(o.Engine), fmt.Sprint("--max-heaps ", o.MaxHeaps)), " ")
}
