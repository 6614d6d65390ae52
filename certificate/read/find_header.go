package read

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
)

var errNoHeader = errors.New("no header was found: a table needs a row that names its fields, such as game, e and p, with commas, " +
	"semicolons or tabs between them; if yours has other names, give one flag for each, as in --column game=Rules --column e=Start --column p=Cycle")

var errClaimInTitle = errors.New("this row looks like a claim, but stands above the header; move it below, " +
	"or, if it has a header of its own, to a file of its own; to keep it as a title, start it with # and a space")

// findHeader takes the first row that, under some separator, names two fields or more.
func (t *table) findHeader() bool {
	var above []line
	for t.summary.TitleLines <= maxTitleLines {
		l, more := t.lines.next()
		if !more {
			break
		}
		if t.tryHeader(l); t.columns != nil {
			for _, title := range above {
				if t.source = title; t.hidesClaim(title) {
					t.fail(title.number, errClaimInTitle)
				}
			}
			t.startDrafts()
			err := t.columns.check(t.options, t.draft.HeadsClaims())
			if t.source = l; err != nil {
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
	t.summary.TitleLines = 0
	switch {
	case t.gameless != nil:
		t.fail(0, errNoGame(t.gameless))
	case t.options.hasGame() && len(above) > 0:
		t.fail(0, errNoValues)
	case len(above) > maxTitleLines:
		t.fail(0, fmt.Errorf("%w; at most %d lines of text may stand above it", errNoHeader, maxTitleLines))
	case len(above) > 0:
		t.fail(0, errNoHeader)
	}
	return false
}

// tryHeader sets the separator and the columns, if a header begins at this line.
func (t *table) tryHeader(first line) {
	text, following := t.joinQuoted(first, lookAhead)
	if len(following) > 0 {
		t.nameColumnsBy(text)
		if t.columns != nil && !slices.ContainsFunc(following, t.hidesClaim) {
			return
		}
		t.columns = nil
		t.lines.putBack(following)
	}
	t.nameColumnsBy(first.text)
}

func (t *table) nameColumnsBy(text []byte) {
	best := 1
	for _, separator := range separators {
		cells, err := t.split(text, separator, false)
		if err != nil {
			continue
		}
		columns := t.nameColumns(plainHeaders(cells, separator))
		score := columns.score()
		// A title is words with spaces between them too, and may well use the names of fields.
		isPlausible := score >= 3 || columns.has(certificate.GameField) || columns.has(certificate.PositionField) || score == len(cells)
		if separator == ' ' {
			isPlausible = columns.isPlausibleWithSpaces()
		}
		if score > best && isPlausible && (score >= 3 || t.nextRowFits(separator, len(cells))) {
			best, t.separator, t.columns = score, separator, columns
		}
	}
}

func (h header) isPlausibleWithSpaces() bool {
	isOtherWord := func(c column) bool { return c.role != fieldColumn && c.role != ignoredColumn }
	return !slices.ContainsFunc(h, isOtherWord) && h.has(certificate.GameField) && h.score() >= 3
}

// namesFields reports whether a line could be a header.
func (in *input) namesFields(text []byte) bool {
	for _, separator := range separators {
		h := in.nameColumns(plainHeaders(looseCells(text, separator), separator))
		if h.score() >= 2 && (separator != ' ' || in.options.Earlier || h.isPlausibleWithSpaces()) {
			return true
		}
	}
	return false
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
			return len(cells) >= width && t.nameColumns(cells).score() < 2
		}
	}
	return true
}
