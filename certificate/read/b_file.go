package read

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
)

// maxBFileValues bounds a b-file, which is one record.
const maxBFileValues = 1 << 24

// bFile is what an OEIS b-file supplies of a claim.
type bFile struct {
	stated map[certificate.Field]string // by a flag or a comment
	values []uint64
	first  int64
}

// IsBFile reports whether [Stream] would read this input as a b-file. It reads only the start of r.
func IsBFile(name string, r io.Reader, options Options) bool {
	in := newInput(name, r, options)
	return in.otherFormat() == nil && !in.isJSON() && in.isBFile()
}

// isBFile reports whether the input starts with a pair of numbers among its lines, and no
// table's header, and has a game: from the options, or from a comment above the pair.
func (in *input) isBFile() bool {
	var ahead []line
	defer func() { in.lines.putBack(ahead) }()
	hasGame, hasPair := in.options.BFile["game"] != "" || in.options.BFile["code"] != "", false
	for seen, size := 0, 0; seen <= maxTitleLines && size < MaxRecordBytes; {
		l, more := in.lines.next()
		if !more {
			break
		}
		ahead, size = append(ahead, l), size+len(l.text)+lineOverhead
		words := bFileWords(l.text)
		if len(words) == 0 {
			f, text := in.statedField(l.text)
			hasGame = hasGame || text != "" && f == certificate.GameField
			continue
		}
		if in.namesFields(l.text) {
			return false
		}
		if hasPair, seen = hasPair || isPair(words), seen+1; hasPair && !hasGame {
			in.isBFileOfNoGame = true
			return false
		}
	}
	return hasPair
}

// lineOverhead is about what it costs to keep a line, beyond its text.
const lineOverhead = 40

var fieldComment = regexp.MustCompile(`(?i)^[\s"]*#[\s#,;]*(game|with[ _-]pass|pass[ _-]rule)\s*[:=][\s",;]*(.*?)[\s",;]*$`)

// statedField reads a comment that says which sequence a b-file holds, such as "# game: 0.137". Any other line has no text.
func (in *input) statedField(line []byte) (f certificate.Field, text string) {
	if in.options.Lenient || !bytes.ContainsRune(line, '#') {
		return f, ""
	}
	match := fieldComment.FindSubmatch(line)
	if match == nil {
		return f, ""
	}
	f, _ = fieldOf(string(match[1]))
	return f, string(match[2])
}

// state takes a field from a comment. It must agree with a flag or an earlier comment, since either could be what was meant.
func (b *bFile) state(d *certificate.Draft, f certificate.Field, text string) error {
	given, isGiven := b.stated[f]
	switch {
	case !isGiven:
		b.stated[f] = text
		d.Give(f, f.String(), cell{content: text})
	case f == certificate.GameField && !isGame(text): // a description of the game that was given
	case meaning(f, cell{content: given}) != meaning(f, cell{content: text}):
		return fmt.Errorf("this comment gives %s as %.40q, but a flag or an earlier comment gives %.40q; keep one", f, text, given)
	}
	return nil
}

// meaning is the same for every spelling of a field that a comment may state.
func meaning(f certificate.Field, c cell) string {
	code, _ := c.Code()
	if game, err := engine.ParseCode(code); f == certificate.GameField && err == nil {
		return game.String()
	}
	if truth, err := c.Boolean(); f == certificate.WithPassField && err == nil {
		return strconv.FormatBool(truth)
	}
	keyword, _ := c.Keyword()
	return keyword
}

var spreadsheetError = regexp.MustCompile(`^#(N/A|[A-Z/0]+[!?])[\t,; ]`)

// bFileWords splits a line, without its comment. A b-file that was saved by a spreadsheet has other separators.
func bFileWords(text []byte) []string {
	// A spreadsheet's #N/A or #REF! is a spoilt number, and no comment.
	if !spreadsheetError.Match(text) {
		text, _, _ = bytes.Cut(text, []byte("#"))
	}
	return strings.FieldsFunc(string(text), func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' || r == '"' || r == '`' })
}

func isNumber(word string) bool {
	_, err := strconv.ParseFloat(word, 64)
	return err == nil
}

func isPair(words []string) bool { return len(words) == 2 && isNumber(words[0]) && isNumber(words[1]) }

// isTitle tells a title from a first line of values that is spoilt in one place.
func isTitle(words []string) bool {
	isNumeric := func(word string) bool { return isNumber(word) || strings.TrimFunc(word, unicode.IsDigit) == "" }
	return !isNumeric(words[0]) && (len(words) > 3 || !isNumeric(words[len(words)-1]))
}

func (in *input) readBFile() {
	b, d := bFile{stated: map[certificate.Field]string{}}, &in.draft
	for _, name := range slices.Sorted(maps.Keys(in.options.BFile)) {
		f, _ := certificate.FieldNamed(name)
		b.stated[f] = strings.TrimSpace(in.options.BFile[name])
		d.Give(f, name, cell{content: b.stated[f]})
	}
	firstLine := 0
	for {
		l, more := in.lines.next()
		if !more {
			break
		}
		var err error
		switch words := bFileWords(l.text); {
		case l.tooLarge:
			err = errTooLarge
		case len(words) == 0:
			if f, text := in.statedField(l.text); text != "" {
				err = b.state(d, f, text)
			}
		case firstLine == 0 && isTitle(words):
			in.summary.TitleLines++
		default:
			firstLine, err = cmp.Or(firstLine, l.number), b.add(words)
		}
		if err != nil {
			in.fail(l.number, err)
			return
		}
	}
	// These are flags of the one claim, which h must not overrule as it does a default.
	if _, isStated := b.stated[certificate.WithPassField]; in.options.WithPass != nil && !isStated {
		d.Give(certificate.WithPassField, certificate.WithPassField.String(), cell{content: strconv.FormatBool(*in.options.WithPass)})
	}
	if _, isStated := b.stated[certificate.ValuesFromField]; b.first < 0 && !isStated {
		in.fail(firstLine, fmt.Errorf("the b-file starts at %d, which is no heap; give the heap of its first value with --values-from", b.first))
		return
	}
	d.GiveValues(b.values, b.first)
	in.emitDraft(firstLine)
}

func (b *bFile) add(words []string) error {
	if len(words) != 2 {
		return fmt.Errorf("a line of a b-file is a heap and its value, but this is %.40q; start a comment with #", strings.Join(words, " "))
	}
	heap, heapErr := certificate.ParseInteger(words[0])
	value, valueErr := certificate.ParseInteger(words[1])
	if len(b.values) == 0 {
		b.first = heap
	}
	previous := b.first + int64(len(b.values)) - 1
	switch {
	case heapErr != nil || valueErr != nil:
		return fmt.Errorf("%w; a line of a b-file is a heap and its value, and a comment starts with #", cmp.Or(heapErr, valueErr))
	case len(b.values) > 0 && heap <= previous:
		return fmt.Errorf("heap %d follows heap %d, so it is out of order or repeated; a b-file lists each heap once, rising", heap, previous)
	case heap != previous+1:
		return fmt.Errorf("heap %d follows heap %d, so there is a gap or a line out of order; fill it, or split the file there", heap, previous)
	case value < 0:
		return fmt.Errorf("%d is negative, and no nim-value is", value)
	case len(b.values) == maxBFileValues:
		return errBFileTooLong
	}
	b.values = append(b.values, uint64(value))
	return nil
}

var (
	errBFileTooLong = fmt.Errorf("a b-file may have at most %d values; split the file here", maxBFileValues)
	errBFileGame    = errors.New("looks like an OEIS b-file, which does not name its game; add --game CODE, or start it with the line \"# game: CODE\"; and add --with-pass or --no-with-pass")
)
