package read

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
)

// A file of saved values is one record. Its terms are laid out as a b-file, a bare list, labelled rows or an OEIS
// entry, and flags or comments give the other fields. The options and the API call each of these a b-file.

// layout reads one way of setting out terms.
type layout interface {
	// read takes a line that is no comment, with its words.
	read(t *terms, l line, words []string) (isTitle bool, err error)
	// end says which heap the terms start at, and refuses a file that stops short.
	end(t *terms, s *stated) error
}

// IsBFile reports whether [Stream] would read this input as saved values. It reads only the start of r.
func IsBFile(name string, r io.Reader, options Options) bool {
	return newInput(name, r, options).findLayout() != nil
}

// lineOverhead is about what it costs to keep a line, beyond its text.
const lineOverhead = 40

// findLayout is nil unless the input starts with terms among its lines, and no table's
// header, and has a game: from the options, or from a comment above the terms.
func (in *input) findLayout() layout {
	isTeX := in.extension() == texExtension && !in.options.Earlier
	if in.otherFormat() != nil && !isTeX || in.isJSON() {
		return nil
	}
	var ahead []line
	defer func() { in.lines.putBack(ahead) }()
	hasGame, signs := in.options.hasGame(), signs{}
	for seen, size := 0, 0; seen <= maxTitleLines && size < MaxRecordBytes && signs.sure == nil; {
		l, more := in.lines.next()
		if !more {
			break
		}
		ahead, size = append(ahead, l), size+len(l.text)+lineOverhead
		words := bFileWords(l.text)
		if len(words) == 0 {
			name, text := in.statedBy(l.text)
			hasGame = hasGame || text != "" && name == certificate.GameField.String()
			continue
		}
		if seen++; !in.options.Earlier {
			signs.add(l, words)
		} else if isPair(words) {
			signs.pairs++
		}
		if signs.sure == nil && in.namesFields(l.text) {
			return nil
		}
		if !hasGame && signs.layout() != nil {
			in.gameless = signs.layout()
			return nil
		}
	}
	if isTeX && !isRows(signs.sure) {
		return nil
	}
	return signs.layout()
}

// signs are what some lines show of their layout.
type signs struct {
	sure                  layout
	pairs, singles, wider int // lines of two terms, of one, and of more
	startsWide            bool
}

func (s *signs) add(l line, words []string) {
	switch {
	case entryStart.Match(l.text):
		s.sure = &entry{}
	case bytes.Contains(l.text, []byte(oeisPageMark)):
		s.sure = oeisPage{}
	case isRowOfTerms(l.text):
		s.sure = &rows{}
	case isPair(words) || len(words) == 2 && isNumber(words[0]) && isLetter(words[1]):
		s.pairs++
	case !areMostlyTerms(words), !isTerm(words[0]) && isSpeltGame(words[0]): // the row of a table that lacks its header
	case len(words) == 1:
		s.singles++
	default:
		s.startsWide = s.startsWide || s.pairs+s.singles == 0
		s.wider++
	}
}

// layout takes two columns for a b-file, even if some are spoilt. A list's last line may hold two terms as well.
func (s signs) layout() layout {
	switch {
	case s.sure != nil:
		return s.sure
	case s.pairs > 0 && !(s.startsWide && s.wider >= s.pairs):
		return pairs{}
	case s.singles+s.wider > 0:
		return &list{}
	}
	return nil
}

// errNoGame is the message for terms that are of no known game.
func errNoGame(of layout) error {
	what := "a list of values"
	switch of.(type) {
	case pairs:
		what = "an OEIS b-file"
	case *entry, oeisPage:
		what = "an OEIS entry"
	}
	return fmt.Errorf("looks like %s, which does not name its game; add --game CODE, or start it with the line \"# game: CODE\"; and add --with-pass or --no-with-pass", what)
}

var errNoValues = errors.New("holds no values that can be read: give a heap and its value on each line, a list such as 0,1,2, rows that start 0+ and 20+, " +
	"or an OEIS entry in its internal format; give packed digits, such as 0(0011), with --word; or, for a table, head it with fields, such as game, e and p")

// lostCell matches what would pass for a comment or an empty line, and so drop terms that have no index to miss.
var lostCell = regexp.MustCompile(`^[^#%]*#(N/A|[A-Z/0]+[!?])|^""$`)

func (in *input) readSavedValues(laid layout) {
	s, t := in.statedByFlags(), terms{}
	for l, more := in.lines.next(); more; l, more = in.lines.next() {
		var isTitle bool
		var err error
		words := bFileWords(l.text)
		if l.tooLarge {
			err = errTooLarge
		} else if laid != (pairs{}) && lostCell.Match(l.text) {
			err = errors.New("a value here is blank, or is a spreadsheet's error such as #N/A; fill it in")
		} else if len(words) > 0 {
			isTitle, err = laid.read(&t, l, words)
		} else if name, text := in.statedBy(l.text); text != "" {
			err = s.add(name, text)
		}
		if err == nil && in.options.Earlier && t.gapLine+t.letterLine > 0 {
			err = errors.New("this gap or letter was not read under the report's rules")
		}
		if err != nil {
			in.source = l
			in.fail(l.number, err)
			return
		} else if isTitle {
			in.summary.TitleLines++
		}
	}
	if err := laid.end(&t, s); err != nil {
		in.fail(t.firstLine, err)
	} else if faultLine, err := t.give(s); err != nil {
		in.fail(cmp.Or(faultLine, t.firstLine), err)
	} else {
		in.emitDraft(t.firstLine)
	}
}

// areMostlyTerms reports whether a line belongs to a list, though it may be spoilt in a few places.
func areMostlyTerms(words []string) bool {
	return 2*count(words, func(word string) bool { return isTerm(strings.Trim(word, listBrackets)) }) > len(words)
}
