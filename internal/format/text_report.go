package format

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/internal/view"
)

// Depth says how far a report was checked.
type Depth string

// The depths.
const (
	SignatureChecked Depth = "Its inputs were not checked."
	InputsChecked    Depth = "It is about exactly the inputs given."
	Replayed               = InputsChecked + " A replay bears out its results."
)

// CheckedReport describes a report that was accepted.
func CheckedReport(r *report.Report, signer report.PublicKey, depth Depth) string {
	text := fmt.Sprintf("The report is signed by %s. %s\nOptions: %s.\n", signer.ID(), depth, view.Plain(Options(r.Options)))
	for _, line := range view.UncheckedColumns(r.Inputs) {
		text += "Columns not checked: " + view.Plain(line) + "\n"
	}
	return text + fmt.Sprintf("Verdict: %s (%s).\n", r.Verdict(), view.Counts(r.Tally())) + view.ColumnAdvice(r.Inputs)
}

// Options writes a report's options as the flags that gave them.
func Options(o report.Options) string {
	var flags []string
	if o.Command != "" {
		flags = append(flags, o.Command)
	}
	if o.Misere {
		flags = append(flags, "--misere")
	}
	if o.Heaps > 0 {
		flags = append(flags, fmt.Sprint("--heaps ", o.Heaps))
	}
	if o.WithPass != nil {
		flags = append(flags, map[bool]string{true: "--with-pass", false: "--no-with-pass"}[*o.WithPass])
	}
	if o.PassRule != "" {
		flags = append(flags, "--pass-rule "+string(o.PassRule))
	}
	if o.Brackets != "" {
		flags = append(flags, "--brackets "+string(o.Brackets))
	}
	if o.AnyPreperiod {
		flags = append(flags, "--any-preperiod")
	}
	for _, field := range slices.Sorted(maps.Keys(o.BFile)) {
		flag := "--" + strings.ReplaceAll(field, "_", "-")
		if len(field) == 1 {
			flag = "-" + field
		}
		flags = append(flags, fmt.Sprintf("%s %q", flag, o.BFile[field]))
	}
	for _, name := range o.Ignore {
		flags = append(flags, fmt.Sprintf("--ignore %q", name))
	}
	for _, field := range slices.Sorted(maps.Keys(o.Columns)) {
		flags = append(flags, fmt.Sprintf("--column %s=%q", field, o.Columns[field]))
	}
	if o.AllowUnclaimed {
		flags = append(flags, "--allow-unclaimed")
	}
	if o.RequireLeast {
		flags = append(flags, "--require-least")
	}
	return strings.Join(append(flags, "--engine "+string(o.Engine), fmt.Sprint("--max-heaps ", o.MaxHeaps)), " ")
}
