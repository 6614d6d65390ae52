package certificate

import (
	"fmt"
	"regexp"
	"strings"
)

// Brackets says what a code such as 0.[37] is. The zero Brackets does not say.
type Brackets string

// The two meanings.
const (
	PatternBrackets Brackets = "pattern" // the games 0.3 and 0.7
	RepeatBrackets  Brackets = "repeat"  // the game 0.(37), as CGSuite writes it
)

// endsInSet matches a code whose only brackets come last and hold nothing but digits.
var endsInSet = regexp.MustCompile(`^([^\[(]*[.·][^\[(]*)\[([[:xdigit:]]+)\]$`)

// UnmarshalText reads the name of a meaning.
func (b *Brackets) UnmarshalText(text []byte) error {
	if *b = Brackets(text); *b != PatternBrackets && *b != RepeatBrackets {
		return fmt.Errorf("%.40q is not %s or %s", text, PatternBrackets, RepeatBrackets)
	}
	return nil
}

// Parse is [ParsePattern], with this meaning for the brackets.
func (b Brackets) Parse(text string) (Pattern, error) {
	if b == RepeatBrackets {
		text = endsInSet.ReplaceAllString(text, "$1($2)")
	}
	return ParsePattern(text)
}

// Doubt gives both readings of a pattern whose meaning b leaves open. For any other text it is empty.
func (b Brackets) Doubt(text string) string {
	match := endsInSet.FindStringSubmatch(text)
	if _, err := ParsePattern(text); b != "" || match == nil || err != nil {
		return ""
	}
	start, digits := match[1], match[2]
	return fmt.Sprintf("%s could be a pattern, with a game for each digit in the brackets, or CGSuite's code in which %s repeats for ever; "+
		"write '%s[%s]' or '%[3]s(%[2]s)', or add --brackets pattern or --brackets repeat", text, digits, start, strings.Join(strings.Split(digits, ""), ","))
}
