package read

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// readRow reads the row that begins at a line. If its quotes never balance,
// only that line is lost, and the lines after it are read again.
func (t *table) readRow(first line) ([]string, error) {
	if first.tooLarge {
		return nil, errTooLarge
	}
	cells, err := t.split(first.text, t.separator, false)
	if errors.Is(err, csv.ErrBareQuote) {
		// In a row with no quoted cell, a quotation mark is just text.
		isQuoted := func(content string) bool { return strings.HasPrefix(strings.TrimSpace(content), `"`) }
		if slices.ContainsFunc(strings.Split(string(first.text), string(t.separator)), isQuoted) {
			return nil, errQuotes
		}
		return t.split(first.text, t.separator, true)
	}
	if !errors.Is(err, csv.ErrQuote) {
		return cells, err
	}
	var following []line
	text, quotes := first.text, bytes.Count(first.text, []byte(`"`))
	for quotes%2 == 1 && 1+len(following) < maxRowLines && len(text) < MaxRecordBytes {
		l, more := t.lines.next()
		if !more {
			break
		}
		if following = append(following, l); l.tooLarge {
			break
		}
		text, quotes = append(append(text, '\n'), l.text...), quotes+bytes.Count(l.text, []byte(`"`))
	}
	if cells, err = t.split(text, t.separator, false); err != nil || t.areSeveralRows(append([]line{first}, following...)) {
		t.lines.putBack(following)
		if quotes%2 == 1 && 1+len(following) == maxRowLines {
			return nil, fmt.Errorf("a quotation mark is still open after %d lines, the most that a row may have", maxRowLines)
		}
		return nil, errQuotes
	}
	return cells, nil
}

// areSeveralRows reports whether two stray quotes, such as ditto marks, could have joined these lines.
func (t *table) areSeveralRows(joined []line) bool {
	fullWidth := 0
	for i, l := range joined {
		if bytes.Count(l.text, []byte(string(t.separator))) < len(t.columns)-1 {
			continue
		}
		if fullWidth++; fullWidth > 1 || i > 0 && i < len(joined)-1 {
			return true
		}
	}
	return false
}

var errQuotes = errors.New(`a quotation mark is out of place, never closed, or joins lines that look like rows; inside a quoted cell, write it twice ("")`)

// split parses one row, and trims its cells.
func (t *table) split(text []byte, separator rune, lazyQuotes bool) ([]string, error) {
	if len(text) >= maxColumns && countSeparators(text, byte(separator), lazyQuotes) >= maxColumns {
		return nil, fmt.Errorf("a table may have at most %d columns", maxColumns)
	}
	t.buffer.Reset(bytes.NewReader(bytes.Trim(text, " ")))
	reader := csv.NewReader(&t.buffer)
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = separator, lazyQuotes, separator != '\t'
	rows, err := reader.ReadAll()
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	if len(rows) > 1 {
		return nil, csv.ErrQuote
	}
	for i, content := range rows[0] {
		rows[0][i] = strings.TrimSpace(content)
	}
	return rows[0], nil
}

// countSeparators leaves out those between quotes, unless quotes are only text.
func countSeparators(text []byte, separator byte, lazyQuotes bool) (count int) {
	quoted := false
	for _, b := range text {
		if quoted = quoted != (b == '"' && !lazyQuotes); b == separator && !quoted {
			count++
		}
	}
	return count
}
