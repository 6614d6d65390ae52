package read

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"regexp"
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
		cells, err := t.readRow(first, t.separator)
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

// findHeader takes the first row that, under some separator, names two fields or more.
func (t *table) findHeader() bool {
	mapped, err := t.options.mappedColumns()
	if err != nil {
		t.fail(0, err)
		return false
	}
	var aboveHeader []int // the lines that look like claims
	for t.summary.TitleLines < maxTitleLines {
		l, more := t.lines.next()
		if !more {
			break
		}
		if t.nameColumnsBy(l, mapped); t.columns != nil {
			for _, number := range aboveHeader {
				t.fail(number, errors.New("this row looks like a claim, but stands above the header; move it below"))
			}
			if err = checkHeader(t.columns, t.options); err != nil {
				t.fail(l.number, err)
			}
			return err == nil
		}
		if l.tooLarge || len(bytes.Trim(l.text, separators+`"`)) > 0 {
			t.summary.TitleLines++
		}
		if l.tooLarge || looksLikeClaim.Match(l.text) {
			aboveHeader = append(aboveHeader, l.number)
		}
	}
	if t.summary.TitleLines > 0 {
		t.summary.TitleLines = 0
		t.fail(0, errNoHeader)
	}
	return false
}

// looksLikeClaim matches a cell that is a game, followed by two that are numbers, or a position.
var looksLikeClaim = regexp.MustCompile(`^(?:[^#].*[,;\t|])? *"?(?:[048Cc]?[.,·][\dA-Fa-f?\[\]-]+"?(?:.*?[,;\t|] *"?-?\d+\b){2}|\S+:\d+.*\^)|^ *[048Cc]?[.·]\S+(?: +\w+)?(?: +-?\d+){2}`)

// nameColumnsBy sets the separator and the columns, if the line is a header.
func (t *table) nameColumnsBy(l line, mapped map[string]string) {
	best := 1
	for _, separator := range separators {
		cells, err := t.split(l.text, separator, false)
		if err != nil {
			continue
		}
		columns := nameColumns(cells, mapped)
		score := headerScore(columns)
		// A title is words with spaces between them too, and may well use the names of fields.
		isPlausible := score >= 3 || hasField(columns, gameField) || hasField(columns, positionField) || score == len(cells)
		if separator == ' ' {
			isPlausible = score == len(cells) && hasField(columns, gameField) && score >= 3
		}
		if score > best && isPlausible && (score >= 3 || t.nextRowFits(separator, len(cells))) {
			best, t.separator, t.columns = score, separator, columns
		}
	}
}

// nextRowFits tells a header that names few fields from a title that happens to name as many.
func (t *table) nextRowFits(separator rune, width int) bool {
	var ahead []line
	defer func() { t.lines.putBack(ahead) }()
	for len(ahead) < maxTitleLines {
		l, more := t.lines.next()
		if !more {
			break
		}
		ahead = append(ahead, l)
		if cells, _ := t.split(l.text, separator, true); slices.ContainsFunc(cells, isFilled) {
			return len(cells) >= width && headerScore(nameColumns(cells, nil)) < 2
		}
	}
	return true
}

func isFilled(content string) bool { return content != "" }

// readRow reads the row that begins at a line. If its quotes never balance,
// only that line is lost, and the lines after it are read again.
func (t *table) readRow(first line, separator rune) ([]string, error) {
	if first.tooLarge {
		return nil, errTooLarge
	}
	cells, err := t.split(first.text, separator, false)
	if errors.Is(err, csv.ErrBareQuote) {
		// In a row with no quoted cell, a quotation mark is just text.
		isQuoted := func(content string) bool { return strings.HasPrefix(strings.TrimSpace(content), `"`) }
		if slices.ContainsFunc(strings.Split(string(first.text), string(separator)), isQuoted) {
			return nil, errQuotes
		}
		return t.split(first.text, separator, true)
	}
	if !errors.Is(err, csv.ErrQuote) {
		return cells, err
	}
	var following []line
	text, quotes := first.text, bytes.Count(first.text, []byte(`"`))
	for quotes%2 == 1 && len(following) < maxRowLines && len(text) < MaxRecordBytes {
		l, more := t.lines.next()
		if !more {
			break
		}
		if following = append(following, l); l.tooLarge {
			break
		}
		text, quotes = append(append(text, '\n'), l.text...), quotes+bytes.Count(l.text, []byte(`"`))
	}
	// Two stray quotes could swallow the rows between them into one cell.
	rows := 0
	for _, l := range append([]line{first}, following...) {
		if bytes.Count(l.text, []byte(string(separator))) >= len(t.columns)-1 && (l.number == first.number || looksLikeClaim.Match(l.text)) {
			rows++
		}
	}
	if cells, err = t.split(text, separator, false); err != nil || rows > 1 {
		t.lines.putBack(following)
		return nil, errQuotes
	}
	return cells, nil
}

var errQuotes = errors.New(`a quotation mark is out of place or never closed; inside a quoted cell, write it twice ("")`)

// split parses one row, and trims its cells.
func (t *table) split(text []byte, separator rune, lazyQuotes bool) ([]string, error) {
	if separator != ' ' && !bytes.Contains(text, []byte(`"`)) && bytes.Count(text, []byte(string(separator))) >= maxColumns {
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

// isFiller reports whether a row is empty, a rule, a comment, or the header
// again, as where tables were joined.
func (t *table) isFiller(cells []string) bool {
	saysSomething := func(content string) bool { return strings.Trim(content, "-:= ") != "" }
	return !slices.ContainsFunc(cells, saysSomething) ||
		strings.HasPrefix(cells[0], "#") && !slices.ContainsFunc(cells[1:], isFilled) ||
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
