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

	"github.com/mexcheck/mexcheck/engine"
)

// maxBFileValues bounds a b-file, which is one record.
const maxBFileValues = 1 << 24

// bFile is the values field of a claim that an OEIS b-file supplies.
type bFile struct {
	cell   // blank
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
			hasGame = hasGame || text != "" && f == gameField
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
func (in *input) statedField(line []byte) (f field, text string) {
	if in.options.Lenient || !bytes.ContainsRune(line, '#') {
		return f, ""
	}
	match := fieldComment.FindSubmatch(line)
	if match == nil {
		return f, ""
	}
	return fieldsByName[namesByFolding[foldName(string(match[1]))]], string(match[2])
}

// state takes a field from a comment. It must agree with a flag or an earlier comment, since either could be what was meant.
func (fs *fields) state(f field, text string) error {
	given, isGiven := fs.values[f].(cell)
	switch {
	case !isGiven:
		fs.values[f] = cell{content: text}
	case f == gameField && !isGame(text): // a description of the game that was given
	case meaning(f, given) != meaning(f, cell{content: text}):
		return fmt.Errorf("this comment gives %s as %.40q, but a flag or an earlier comment gives %.40q; keep one", f, text, given.content)
	}
	return nil
}

// meaning is the same for every spelling of a field that a comment may state.
func meaning(f field, c cell) string {
	code, _ := c.code()
	if game, err := engine.ParseCode(code); f == gameField && err == nil {
		return game.String()
	}
	if truth, err := c.boolean(); f == withPassField && err == nil {
		return strconv.FormatBool(truth)
	}
	keyword, _ := c.keyword()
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
	fs := &fields{partial: true}
	for _, name := range slices.Sorted(maps.Keys(in.options.BFile)) {
		f := fieldsByName[name]
		if fs.has(f) {
			fs.refuse(f, "is given again as %s; keep one", name)
		}
		fs.values[f], fs.names[f] = cell{content: strings.TrimSpace(in.options.BFile[name])}, name
	}

	var b bFile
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
				err = fs.state(f, text)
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
	if in.options.WithPass != nil && !fs.has(withPassField) {
		fs.values[withPassField] = cell{content: strconv.FormatBool(*in.options.WithPass)}
	}
	if b.first < 0 && !fs.has(valuesFromField) {
		in.fail(firstLine, fmt.Errorf("the b-file starts at %d, which is no heap; give the heap of its first value with --values-from", b.first))
		return
	}
	fs.values[valuesField] = b
	in.emitRecord(firstLine, fs)
}

func (b *bFile) add(words []string) error {
	if len(words) != 2 {
		return fmt.Errorf("a line of a b-file is a heap and its value, but this is %.40q; start a comment with #", strings.Join(words, " "))
	}
	heap, heapErr := parseInteger(words[0])
	value, valueErr := parseInteger(words[1])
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
