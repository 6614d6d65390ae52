package read

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine/genus"
)

// findHeader takes the first row that, under some separator, names two fields or more.
func (t *table) findHeader() bool {
	mapped, err := t.options.mappedColumns()
	if err != nil {
		t.fail(0, err)
		return false
	}
	var above []line
	for t.summary.TitleLines <= maxTitleLines {
		l, more := t.lines.next()
		if !more {
			break
		}
		if t.nameColumnsBy(l, mapped); t.columns != nil {
			for _, title := range above {
				if cells, _ := t.split(title.text, t.separator, true); title.tooLarge || t.looksLikeClaim(cells) {
					t.fail(title.number, errors.New("this row looks like a claim, but stands above the header; move it below"))
				}
			}
			if err = checkHeader(t.columns, t.options); err != nil {
				t.fail(l.number, err)
			}
			return err == nil
		}
		if l.tooLarge || len(bytes.Trim(l.text, separators+`"`)) > 0 {
			t.summary.TitleLines++
			if len(l.text) > lookAhead { // no title is so long
				l.text, l.tooLarge = nil, true
			}
			above = append(above, l)
		}
	}
	titleLines := t.summary.TitleLines
	t.summary.TitleLines = 0
	if titleLines > maxTitleLines {
		t.fail(0, fmt.Errorf("%w, and at most %d lines of text above it", errNoHeader, maxTitleLines))
	} else if titleLines > 0 {
		t.fail(0, errNoHeader)
	}
	return false
}

// looksLikeClaim reports whether some cells hold a game or a position, and something more.
func (t *table) looksLikeClaim(cells []string) bool {
	filled := slices.DeleteFunc(slices.Clone(cells), func(content string) bool { return content == "" })
	for i, c := range t.columns[:min(len(cells), len(t.columns))] {
		var err error
		switch {
		case c.name == "" || len(filled) < 2:
			continue
		case c.field == gameField:
			code, _ := cell{content: cells[i]}.code()
			_, err = certificate.ParsePattern(code)
		case c.field == positionField:
			_, err = genus.ParsePosition(cells[i])
		default:
			continue
		}
		if err == nil {
			return true
		}
	}
	return false
}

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
