package view

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Plain escapes whatever a terminal would act on instead of showing: control
// characters, line breaks and changes of direction.
func Plain(text string) string {
	if !strings.ContainsFunc(text, isActive) {
		return text
	}
	var plain strings.Builder
	for _, r := range text {
		if isActive(r) {
			plain.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			plain.WriteRune(r)
		}
	}
	return plain.String()
}

func isActive(r rune) bool { return !unicode.IsGraphic(r) || r == unicode.ReplacementChar }

// Count writes a number with commas between its thousands.
func Count(n int64) string { return inThousands(strconv.FormatInt(n, 10)) }

func inThousands(digits string) string {
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// longNumber matches five digits or more that stand alone, or as a heap in G(n+12345). A code, a set or a word does not.
var longNumber = regexp.MustCompile(`(?:^| |\b[GHW]\((?:n[+-])?)[1-9][0-9]{4,}(?:[.,:;]?(?: |$)|\))`)

// Grouped puts commas into the long numbers of our own prose. What may be typed again, such as a formula, should not have them.
func Grouped(text string) string {
	for range 2 { // neighbours share a space
		text = longNumber.ReplaceAllStringFunc(text, func(match string) string {
			digits := strings.TrimFunc(match, func(r rune) bool { return !unicode.IsDigit(r) })
			return strings.Replace(match, digits, inThousands(digits), 1)
		})
	}
	return text
}

// Plural is a count and its noun.
func Plural(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Count(n) + " " + noun
}

// Text makes users' text one visible line, cut with an ellipsis after limit
// characters. Each document still escapes its own markup.
func Text(text string, limit int) string {
	text = Plain(text)
	for offset := range text {
		if limit--; limit < 0 {
			return text[:offset] + "…"
		}
	}
	return text
}

// Join puts a separator between the parts that are not empty.
func Join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// List writes numbers with commas between them.
func List[N int | int64](numbers []N) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", ", ")
}
