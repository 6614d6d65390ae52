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
	t.row = first.text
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
	text, following := t.joinQuoted(first, MaxRecordBytes)
	if cells, err = t.splitUntrimmed(text, t.separator, false); err != nil || t.swallowsRow(cells, append([]line{first}, following...)) {
		t.lines.putBack(following)
		return nil, errQuotes
	}
	t.row = text
	return trimmed(cells), nil
}

// joinQuoted adds lines to the first until its quotes balance, or it is too long.
func (t *table) joinQuoted(first line, maxBytes int) (text []byte, following []line) {
	text = first.text
	for open := hasOpenQuote(text); open && len(text) < maxBytes; {
		l, more := t.lines.next()
		if !more {
			break
		}
		if following = append(following, l); l.tooLarge {
			break
		}
		text, open = append(append(text, '\n'), l.text...), !hasOpenQuote(l.text)
	}
	return text, following
}

func hasOpenQuote(text []byte) bool { return bytes.Count(text, []byte(`"`))%2 == 1 }

var errQuotes = errors.New(`a quotation mark is out of place, never closed, or joins lines that look like rows; inside a quoted cell, write it twice ("")`)

// split parses one row, and trims its cells.
func (t *table) split(text []byte, separator rune, lazyQuotes bool) ([]string, error) {
	cells, err := t.splitUntrimmed(text, separator, lazyQuotes)
	return trimmed(cells), err
}

func trimmed(cells []string) []string {
	for i, content := range cells {
		cells[i] = strings.TrimSpace(content)
	}
	return cells
}

func (t *table) splitUntrimmed(text []byte, separator rune, lazyQuotes bool) ([]string, error) {
	if len(text) >= maxColumns && countSeparators(text, byte(separator), lazyQuotes) >= maxColumns {
		return nil, fmt.Errorf("a table may have at most %d columns", maxColumns)
	}
	if separator != ' ' && len(text) > 0 && !bytes.ContainsRune(text, '"') {
		return joinEscaped(strings.Split(string(text), string(separator)), separator), nil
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
	return joinEscaped(rows[0], separator), nil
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
