package csvtable

import (
	"regexp"
	"strings"
)

// A cell that starts with this is text to a spreadsheet. Package read takes it off again.
const textMark = "'"

var (
	// A formula may start after blanks, and in East Asian settings with a full-width sign.
	startsActively = regexp.MustCompile(`^[=+\-@'＝＋－＠\pZ\pC]`)

	// A spreadsheet rewrites 007, 1/2, 12:30, 5% and 1E5, but not a short whole number.
	readsAsNumber = regexp.MustCompile(`^[0-9.,/:%\- ]+$|^[0-9.]+[eE][+-]?[0-9]+$`)
	shortInteger  = regexp.MustCompile(`^(0|[1-9][0-9]{0,8})$`)

	// As numbers, 0.1E2 is 10, 0.00001 is saved as 1E-05, and a long code is rounded.
	fragileCode = regexp.MustCompile(`^[0-9]\.([0-9]*E[0-9]+|0000[0-9]+|[0-9]{10,})$`)
)

// asText marks text that a spreadsheet would run or rewrite.
func asText(text string) string {
	if text = strings.ToValidUTF8(text, "\uFFFD"); startsActively.MatchString(text) || readsAsNumber.MatchString(text) && !shortInteger.MatchString(text) {
		return textMark + text
	}
	return text
}

// asCode marks only the codes that would not survive as numbers.
func asCode(code string) string {
	if fragileCode.MatchString(code) {
		return textMark + code
	}
	return code
}
