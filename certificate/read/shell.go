package read

import (
	"regexp"
	"strings"
)

var needsNoQuotes = regexp.MustCompile(`^[\w./:+-][\w./=:+-]*$`)

// ShellWord keeps a word one word of text, for a person to paste into a POSIX shell.
func ShellWord(word string) string {
	if needsNoQuotes.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// IgnoreFlag is the flag that passes over a column or a key, to paste into a shell.
func IgnoreFlag(name string) string { return shellFlag("ignore", name) }

// shellFlag is a long flag and its value, which is joined to it if it could be taken for another flag.
func shellFlag(name, value string) string {
	if strings.HasPrefix(value, "-") {
		return "--" + name + "=" + ShellWord(value)
	}
	return "--" + name + " " + ShellWord(value)
}
