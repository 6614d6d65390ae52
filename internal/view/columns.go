package view

import (
	"strings"

	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/certificate/report"
)

// UnknownColumnsFail says why a run with such columns does not pass. Their names follow a colon.
const UnknownColumnsFail = "The run cannot pass, since these columns name no field and were not checked"

// UncheckedColumns has a line for each input with columns that were passed over, for whatever reason.
func UncheckedColumns(inputs []report.Input) []string {
	return byInput(inputs, func(input report.Input) []string { return input.UncheckedColumns })
}

// UnknownColumns has a line for each input with columns that keep the run from passing.
func UnknownColumns(inputs []report.Input) []string {
	return byInput(inputs, func(input report.Input) []string { return input.UnknownColumns })
}

func byInput(inputs []report.Input, columnsOf func(report.Input) []string) (lines []string) {
	for _, input := range inputs {
		if columns := columnsOf(input); len(columns) > 0 {
			lines = append(lines, input.Name+": "+strings.Join(columns, ", "))
		}
	}
	return lines
}

// ColumnAdvice names the columns that keep a run from passing, and ends with the flags that pass over them. It is empty if there is none.
func ColumnAdvice(inputs []report.Input) string {
	var flags []string
	seen := map[string]bool{}
	for _, input := range inputs {
		for _, name := range input.UnknownColumns {
			if !seen[name] {
				flags, seen[name] = append(flags, read.IgnoreFlag(name)), true
			}
		}
	}
	if flags == nil {
		return ""
	}
	return UnknownColumnsFail + ": " + Plain(strings.Join(UnknownColumns(inputs), "; ")) +
		"\nTo have one checked, rename it or use --column FIELD=HEADER." +
		"\nIf they are no part of the claims, add: " + Plain(strings.Join(flags, " ")) + "\n"
}
