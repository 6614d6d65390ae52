package read

import (
	"bufio"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
)

const (
	maxTitleLines = 100  // lines of text above the header
	maxColumns    = 4096 // checked before a row is split, so that a row of separators costs little
	separators    = ",;\t| "
)

// table is a CSV or TSV input being read.
type table struct {
	*input
	buffer    bufio.Reader
	separator rune
	columns   header
	row       []byte // the text of the row in hand
	ours      bool   // as the columns say
}

func (in *input) readTable() {
	t := table{input: in}
	if !t.findHeader() {
		return
	}
	t.ours = t.columns.isOurs()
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
		if t.source = first; err == nil {
			t.source.text = t.row
		}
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
	if t.ours {
		t.recallUnknownColumns(cells)
	}
	t.fillDraft(cells)
	t.emitDraft(line)
}

// startDrafts tells the draft what the header says of every row.
func (t *table) startDrafts() {
	d, h := &t.draft, t.columns
	d.InTable, d.Ours = true, h.isOurs()
	d.AmongPeriods = (h.has(certificate.EField) || h.has(certificate.PField)) && !d.Ours
	if i := h.index(certificate.ExceptionsField); i >= 0 {
		d.MayCountExceptions = !h[i].mapped && !d.Ours && !h.has(certificate.ExceptionCountField)
	}
	t.fillDraft(make([]string, len(h)))
}

func (t *table) fillDraft(cells []string) {
	t.draft.Reset()
	for i, c := range t.columns[:min(len(cells), len(t.columns))] {
		if c.name == "" {
			continue
		}
		text := cells[i]
		if t.ours || !c.field.IsLabel() {
			text = t.plain(text)
		}
		var content certificate.Content
		if text != "" && (c.field.IsLabel() || !missingValueMark[text]) {
			content = cell{content: text, decimalCommas: t.separator != ','}
		}
		t.draft.Give(c.field, c.name, content)
	}
}
