package format

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// ems is a width, in hundredths of the font's em.
type ems int

const (
	// The text of a plain article is 35.6 em of \small wide at 12 points, and more at 10 or 11.
	textWidth ems = 3550
	columnGap ems = 70
	// tight starts a table whose columns are columnGap apart.
	tight = `\begin{center}\small\setlength{\tabcolsep}{.35em}`
)

// widthOf is at least the width of plain text in Computer Modern.
func widthOf(text string) (width ems) {
	for _, r := range strings.TrimRight(text, " ") {
		switch {
		case strings.ContainsRune(" .,;:'!()[]-fijlrt", r):
			width += 40
		case strings.ContainsRune("0123456789acegsz", r):
			width += 50
		case strings.ContainsRune("bdhknopquvxy", r):
			width += 56
		case r <= unicode.MaxASCII && !strings.ContainsRune("mMW%#", r):
			width += 80
		case r > unicode.MaxASCII && strings.Contains(escape(string(r)), "U+"):
			width += 600
		case r == '…':
			width += 140
		default:
			width += 105
		}
	}
	return width
}

// wordPattern ends after spaces or a comma, where TeX may break a line.
var wordPattern = regexp.MustCompile(`[^ ,]*[ ,] *|[^ ,]+`)

// wrap cuts text into lines that fit a width. It cuts a word only if that is wider.
func wrap(text string, width ems) (lines []string) {
	for _, word := range wordPattern.FindAllString(text, -1) {
		pieces := []string{word}
		if widthOf(word) > width {
			pieces = strings.Split(word, "")
		}
		for _, piece := range pieces {
			if last := len(lines) - 1; last >= 0 && widthOf(lines[last]+piece) <= width {
				lines[last] += piece
			} else {
				lines = append(lines, piece)
			}
		}
	}
	return lines
}

// widen shares the rest of the text's width among columns, the narrowest first, and gives none more than it wants.
func widen(widths, wanted []ems) {
	spare := spareBeside(widths)
	for level := ems(1); spare > 0 && !slices.Equal(widths, wanted); level++ {
		for i := range widths {
			if spare > 0 && widths[i] < min(level, wanted[i]) {
				widths[i]++
				spare--
			}
		}
	}
}

// spareBeside is what columns leave of the text's width.
func spareBeside(widths []ems) ems {
	spare := textWidth + columnGap
	for _, width := range widths {
		spare -= width + columnGap
	}
	return spare
}
