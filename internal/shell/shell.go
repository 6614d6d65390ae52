// Package shell writes words for a person to paste into a POSIX shell.
package shell

import (
	"regexp"
	"strings"
)

var needsNoQuotes = regexp.MustCompile(`^[\w./:+-][\w./=:+-]*$`)

// Quote keeps a word one word of text.
func Quote(word string) string {
	if needsNoQuotes.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// Flag is a long flag and its value, which is joined to it if it could be taken for another flag.
func Flag(name, value string) string {
	if strings.HasPrefix(value, "-") {
		return "--" + name + "=" + Quote(value)
	}
	return "--" + name + " " + Quote(value)
}
