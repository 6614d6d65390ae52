package read

import (
	"bufio"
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
	row             []byte // the text of the row in hand
	ours, ofPeriods bool   // as the columns say
}

func (in *input) readTable() {
	t := table{input: in}
	if !t.findHeader() {
		return
	}
	t.ours, t.ofPeriods = t.columns.isOurs(), t.columns.isOfPeriods()
	for _, c := range t.columns {
		if c.role != fieldColumn && c.header != "" && c.header != OwnTableHeader {
			t.passOver(c.title, c.isUnknown())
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
			// A column without a header counts only if it holds something.
			for i, c := range t.columns[:min(len(cells), len(t.columns))] {
				if c.header == "" && cells[i] != "" {
					t.passOver(c.title, c.isUnknown())
				}
			}
			t.emitRow(first.number, cells)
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
	for _, claim := range t.fieldsOf(cells).claims() {
		t.emitRecord(line, claim)
	}
}

func (t *table) fieldsOf(cells []string) *fields {
	fs := &fields{inTable: true, ours: t.ours, partial: !t.ofPeriods}
	for i, c := range t.columns[:min(len(cells), len(t.columns))] {
		if c.name == "" {
			continue
		}
		fs.names[c.field] = c.name
		if c.field == exceptionsField {
			fs.mayCountExceptions = !c.mapped && !t.ours && !t.columns.has(exceptionCountField)
		}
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
