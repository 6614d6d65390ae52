package read

import (
	"bufio"
	"fmt"
	"slices"
	"strings"
)

const (
	maxTitleLines = 100  // lines of text above the header
	maxColumns    = 4096 // checked before a row is split, so that a row of separators costs little
	separators    = ",;\t| "
)

// table is a CSV or TSV input being read.
type table struct {
	*input
	buffer          bufio.Reader
	separator       rune
	columns         header
	ours, ofPeriods bool // as the columns say
}

func (in *input) readTable() {
	t := table{input: in}
	if !t.findHeader() {
		return
	}
	t.ours, t.ofPeriods = t.columns.isOurs(), t.columns.isOfPeriods()
	noted := make([]bool, len(t.columns))
	for i, c := range t.columns {
		if noted[i] = c.name != "" || c.header != ""; c.name == "" && c.header != "" && c.header != OwnTableHeader {
			t.summary.UncheckedColumns = append(t.summary.UncheckedColumns, c.header)
		}
		if c.guarded {
			t.summary.Notes = append(t.summary.Notes, fmt.Sprintf("the column %.40q is not checked, since %s; to have it checked as the field %s, add --column %[3]s=%.40[1]q",
				c.header, guardedColumns[c.field].unless, c.field))
		}
	}
	for !t.stopped {
		first, more := t.lines.next()
		if !more {
			return
		}
		if t.isProse(first) {
			continue
		}
		cells, err := t.readRow(first)
		switch {
		case err != nil:
			t.fail(first.number, err)
		case !t.isFiller(cells):
			t.emitRow(first.number, cells)
			// A column without a header is worth a note only if it holds something.
			for i, content := range cells[:min(len(cells), len(noted))] {
				if !noted[i] && content != "" {
					noted[i] = true
					t.summary.UncheckedColumns = append(t.summary.UncheckedColumns, fmt.Sprintf("column %d", i+1))
				}
			}
		}
	}
}

func isFilled(content string) bool { return content != "" }

// isFiller reports whether a row is empty, a rule, a comment, or the header
// again, as where tables were joined.
func (t *table) isFiller(cells []string) bool {
	saysSomething := func(content string) bool { return strings.Trim(content, "-:= `") != "" }
	return !slices.ContainsFunc(cells, saysSomething) ||
		strings.HasPrefix(cells[0], "#") && !slices.ContainsFunc(cells[1:], isFilled) ||
		strings.HasPrefix(cells[0]+" ", "# ") && len(cells) != len(t.columns) && !t.looksLikeClaim(cells) ||
		slices.EqualFunc(cells, t.columns, func(content string, c column) bool { return content == c.header || t.plain(content) == c.header })
}

func (t *table) emitRow(line int, cells []string) {
	if err := t.checkWidth(cells); err != nil {
		t.fail(line, err)
		return
	}
	t.emitRecord(line, t.fieldsOf(cells))
}

func (t *table) fieldsOf(cells []string) *fields {
	fs := &fields{inTable: true, ours: t.ours, partial: !t.ofPeriods}
	for i, c := range t.columns[:min(len(cells), len(t.columns))] {
		if c.name == "" {
			continue
		}
		fs.names[c.field] = c.name
		content := cells[i]
		if t.ours || !c.field.isLabel() {
			content = t.plain(content)
		}
		if content != "" && (c.field.isLabel() || !missingValueMark[content]) {
			fs.values[c.field] = cell{content: content, decimalCommas: t.separator != ','}
		}
	}
	return fs
}
