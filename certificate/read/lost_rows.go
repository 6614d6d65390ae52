package read

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine/genus"
)

// Titles, comments and the insides of quoted cells are not judged. This file finds the claims that would be lost in them.

// looksLikeClaim reports whether some cells hold a game or a position in its column, and something more.
func (t *table) looksLikeClaim(cells []string) bool {
	if count(cells, isFilled) < 2 {
		return false
	}
	game := t.cellOf(certificate.GameField, cells)
	// A title may well start with a game's name.
	return isGame(game) && (strings.ContainsAny(game, "0123456789?") || count(cells, isNumbers) > 1) || isPosition(t.cellOf(certificate.PositionField, cells))
}

func (t *table) cellOf(f certificate.Field, cells []string) string {
	if i := t.columns.index(f); 0 <= i && i < len(cells) {
		return t.plain(cells[i])
	}
	return ""
}

// hidesClaim reports whether a line above the header's end is a row: of this table, or of one laid out otherwise.
func (t *table) hidesClaim(l line) bool {
	if bytes.HasPrefix(l.text, []byte("# ")) && !t.looksLikeClaim(looseCells(l.text, t.separator)) {
		return false
	}
	if cells, _ := t.split(l.text, t.separator, true); l.tooLarge || t.looksLikeClaim(cells) || bytes.HasPrefix(l.text, []byte(`{"`)) {
		return true
	}
	for _, separator := range separators {
		cells, _ := t.split(l.text, separator, true)
		cells = plainHeaders(cells, separator)
		numbers, games := count(cells, isNumbers), count(cells, isSpeltGame)
		switch {
		case separator == ' ': // a sentence has words too
			if games > 0 && numbers >= 2 && count(cells, func(c string) bool { return !isNumbers(c) && !isTruth(c) }) <= 2 {
				return true
			}
		case games > 0 && (numbers >= 2 || slices.ContainsFunc(cells, isList)),
			numbers >= 4 && (slices.Contains(cells, "0") || slices.Contains(cells, "4")), // a code split at its decimal comma
			slices.ContainsFunc(cells, isPosition) && slices.ContainsFunc(cells, isSymbol):
			return true
		}
	}
	return false
}

// swallowsRow reports whether two stray quotes, such as ditto marks, have joined rows into these cells, which are not trimmed.
func (t *table) swallowsRow(cells []string, joined []line) bool {
	subject := t.columns.index(certificate.GameField)
	if t.cellOf(certificate.PositionField, cells) != "" || subject < 0 {
		subject = t.columns.index(certificate.PositionField)
	}
	own := strings.Count(strings.Join(cells[:min(len(cells), max(0, subject))], ""), "\n")
	for i, l := range joined {
		row := looseCells(l.text, t.separator)
		isFull := len(row) >= len(t.columns)
		namesGame := isSpeltGame(t.cellOf(certificate.GameField, row)) || isPosition(t.cellOf(certificate.PositionField, row))
		hasDitto := slices.ContainsFunc(strings.Split(string(l.text), string(t.separator)), func(c string) bool { return strings.TrimSpace(c) == `"` })
		if i != own && (namesGame && (isFull || count(row, isNumbers) >= 2) || isFull && hasDitto) {
			return true
		}
	}
	return false
}

// looseCells splits a line that is not a row by itself, and drops its quotation marks.
func looseCells(text []byte, separator rune) []string {
	cells := strings.SplitN(string(text), string(separator), maxColumns)
	for i, content := range cells {
		cells[i] = strings.Trim(content, " \t\"")
	}
	if separator == ' ' {
		return slices.DeleteFunc(cells, func(content string) bool { return content == "" })
	}
	return cells
}

func isGame(content string) bool {
	code, _ := cell{content: content}.Code()
	_, err := certificate.ParsePattern(code)
	return err == nil
}

// isSpeltGame leaves out the codes 0, 4, 8 and C, which without a point are likelier to be something else.
func isSpeltGame(content string) bool { return len(content) > 1 && isGame(content) }

func isPosition(content string) bool {
	_, err := genus.ParsePosition(content)
	return err == nil
}

func isSymbol(content string) bool {
	_, err := genus.ParseSymbol(content)
	return err == nil || errors.Is(err, genus.ErrTwoReadings)
}

var wholeNumbers = regexp.MustCompile(`^[\[{(]?-?[0-9]+([.,]0+|([,;] *| +)[0-9]+)*[\]})]?$`)

// isNumbers reports whether a cell holds a whole number, or a list of them.
func isNumbers(content string) bool { return wholeNumbers.MatchString(content) }

func isList(content string) bool { return isNumbers(content) && strings.Contains(content, " ") }

func isTruth(content string) bool {
	_, known := truthValues[strings.ToLower(content)]
	return known
}

func count(cells []string, is func(string) bool) (n int) {
	for _, content := range cells {
		if is(content) {
			n++
		}
	}
	return n
}
