package inbrowser

import (
	"regexp"
	"strings"
	"sync"
)

// advice pairs what a message tells a user of the command with what a visitor does instead, in the order in which they are
// tried. A name in curly quotes is that of a control. The tests hold this against every message, and against the page.
var advice = [][2]string{
	{`add --with-pass or --no-with-pass`, `choose under “Pass”`},
	{`with --with-pass or --no-with-pass`, `under “Pass”`},
	{`--no-with-pass says`, `“Pass” says`},
	{`add --game CODE`, `fill in “Game”`},
	{`a flag or an earlier comment`, `the form or an earlier comment`},
	{`with --any-preperiod`, `with “Some e” ticked`},
	{`with -e and -p`, `in “e” and “p”`},
	{`with --word`, `as a word, under “Check a claim”`},
	{`with --where`, `with “Where”`},
	{`--heaps N`, `a number in “Up to heap”`},
	{`with --values-from 0 or --values-from 1`, `in “First heap”`},
	{`with --values-from`, `in “First heap”`},
	{`add --brackets pattern or --brackets repeat`, `for a file choose under “Square brackets”`},
	{`--allow-unclaimed is given`, `“Allow unclaimed rows” is ticked`},

	{`add --outcomes for the single heaps`, `for the single heaps, set “Find” to misère outcomes`},
	{`give --outcomes instead of --terms losing`, `set “About” to outcomes, and “Terms” to the heaps’ values`},
	{`add --outcomes( or --misere)?`, `set “About” to outcomes`},
	{`with --outcomes`, `under “About”`},
	{`add --terms losing`, `set “Terms” to the losing heaps`},
	{`leave out --terms losing`, `say so under “Terms”`},

	{`one flag for each, as in --column (\S+)( --column \S+)*`, `a line for each in “Other names”, such as $1`},
	{`--column[ =](?:'([^']*)'|([^\s;,]*=[^\s;,]*))`, `the line $1$2 in “Other names”`},
	{`--column`, `“Other names”`},
	{`add --ignore[ =](?:'[^']*'(?:\\''[^']*')*|[^\s;,]+)`, `name it in “Ignore”`},
	{`--ignore`, `“Ignore”`},

	{`raise --[a-z-]+(, which is \S+)?|--search-heaps above \S+ tries harder`, `the command mexcheck can go further`},
	{`no value of --max-heaps`, `no limit`},
	{`than --max-members`, `than the limit`},
	{`--json`, `“Results as JSON”`},
	{"`mexcheck key public[^`]*` prints the public half of a key", `ask the signer for the public half`},
}

var advicePatterns = sync.OnceValue(func() (patterns []*regexp.Regexp) {
	for _, pair := range advice {
		patterns = append(patterns, regexp.MustCompile(pair[0]))
	}
	return patterns
})

// Reword makes a message name the page's controls where it names the command's flags. It is for display:
// what is downloaded stays the command's own.
func Reword(message string) string {
	if !strings.Contains(message, " -") && !strings.HasPrefix(message, "--") && !strings.Contains(message, " flag ") {
		return message
	}
	for i, pattern := range advicePatterns() {
		message = pattern.ReplaceAllString(message, advice[i][1])
	}
	return message
}
