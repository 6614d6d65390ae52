package format

import (
	"fmt"
	"strings"

	"github.com/mexcheck/mexcheck/internal/view"
)

// values sets each row after its first heap, with a star beside each exception.
func (t *terminal) values(table *view.ValueTable) {
	if table.Word != "" {
		t.lines("", table.Heading, "    "+table.Word)
		t.lines("", table.Notes...)
		return
	}
	label := func(row view.ValueRow) string { return view.Grouped(fmt.Sprint("n = ", row.First)) }
	margin, width := len(label(table.Rows[len(table.Rows)-1])), 0
	for _, row := range table.Rows {
		for _, value := range row.Values {
			width = max(width, len(value.Text))
		}
	}
	if columns := len(table.Rows[0].Values); margin+5+columns*(width+2) <= 80 {
		width++ // a star then touches only its own value
	}
	t.lines("", table.Heading)
	for _, row := range table.Rows {
		if row.AfterGap {
			t.line("    ⋮")
		}
		line := fmt.Sprintf("    %-*s ", margin+1, label(row)+":")
		for _, value := range row.Values {
			line += fmt.Sprintf("%*s%s", width, value.Text, map[bool]string{true: "*", false: " "}[value.IsException])
		}
		t.lines("", strings.TrimRight(line, " "))
	}
	t.lines("", table.Notes...)
}
