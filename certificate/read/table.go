package read

import (
	"bufio"
	"fmt"
	"slices"
	"strings"
)

const (
	maxTitleLines = 100  // lines of text above the header
	maxRowLines   = 200  // a quoted cell may hold line breaks
	maxColumns    = 4096 // checked before a row is split, so that a row of separators costs little
	separators    = ",;\t| "
)

// table is a CSV or TSV input being read.
type table struct {
	*input
	lines     lines
	buffer    bufio.Reader
	separator rune
	columns   []column
}

func (in *input) readTable() {
	t := table{input: in, lines: lines{text: in.text}}
	if !t.findHeader() {
		return
	}
	noted := make([]bool, len(t.columns))
	for i, c := range t.columns {
		if noted[i] = c.name != "" || c.header != ""; c.name == "" && c.header != "" {
			t.summary.UncheckedColumns = append(t.summary.UncheckedColumns, c.header)
		}
	}
	for !t.stopped {
		first, more := t.lines.next()
		if !more {
			return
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
	saysSomething := func(content string) bool { return strings.Trim(content, "-:= ") != "" }
	return !slices.ContainsFunc(cells, saysSomething) ||
		strings.HasPrefix(cells[0], "#") && !slices.ContainsFunc(cells[1:], isFilled) ||
		strings.HasPrefix(cells[0]+" ", "# ") && len(cells) != len(t.columns) && !t.looksLikeClaim(cells) ||
		slices.EqualFunc(cells, t.columns, func(content string, c column) bool { return content == c.header })
}

func (t *table) emitRow(line int, cells []string) {
	if err := t.checkWidth(cells); err != nil {
		t.fail(line, err)
		return
	}
	fs := &fields{inTable: true}
	for i, c := range t.columns[:min(len(cells), len(t.columns))] {
		if c.name == "" {
			continue
		}
		fs.names[c.field] = c.name
		isLabel := c.field == idField || c.field == sourceField
		if cells[i] != "" && (isLabel || !missingValueMark[cells[i]]) {
			fs.values[c.field] = cell{content: cells[i], decimalCommas: t.separator != ','}
		}
	}
	t.emitRecord(line, fs)
}

// checkWidth refuses a row whose cells might stand under the wrong headers.
func (t *table) checkWidth(cells []string) error {
	width := len(t.columns)
	for width > len(cells) && t.columns[width-1].header == "" {
		width--
	}
	switch {
	case len(cells) < width:
		return fmt.Errorf("the row has %d cells and the header %d, so it is cut short or a cell is left out; keep a separator for each blank cell", len(cells), width)
	case len(cells) > width && (slices.ContainsFunc(cells[width:], isFilled) || t.mayBeShifted(cells)):
		return fmt.Errorf("the row has %d cells and the header %d; put quotes round a list or a number that holds the separator", len(cells), width)
	}
	return nil
}

// mayBeShifted reports whether a row with blank cells to spare could instead be
// one whose cell was split in two, by a decimal comma or a list without quotes.
func (t *table) mayBeShifted(cells []string) bool {
	isNumber := func(content string) bool { return content != "" && strings.Trim(content, "0123456789") == "" }
	for i, c := range t.columns {
		splits := c.field == gameField || c.field == residuesField || c.field == valuesField
		if t.separator == ',' && c.name != "" && splits && isNumber(cells[i]) && isNumber(cells[i+1]) {
			return true
		}
	}
	return false
}
