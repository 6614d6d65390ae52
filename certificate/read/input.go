package read

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/mexcheck/mexcheck/certificate"
)

// input is one input being read.
type input struct {
	name    string
	options Options
	text    *bufio.Reader
	lines   lines // of text, unless it is JSON
	summary Summary

	// These serve each record in turn.
	source  line // its text
	draft   certificate.Draft
	decoder jsontext.Decoder
	object  bytes.Buffer

	gameless   layout          // that of values which it holds, if nothing names their game
	passedOver map[string]bool // whether each unchecked column is unknown

	mapped     map[string]string // see Options.mappedColumns
	keyNames   map[string]string // see Options.keyNames
	badOptions error

	yield   func(Record) bool
	records int
	stopped bool
}

// UTF8 decodes text as editors and shells save it: in UTF-8 or, after a byte-order mark, in UTF-16.
// It drops the mark, and replaces what is malformed.
func UTF8(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
}

func newInput(name string, r io.Reader, options Options) *input {
	in := &input{name: name, options: options, passedOver: map[string]bool{}}
	in.text = bufio.NewReaderSize(UTF8(r), lookAhead)
	in.draft.Defaults = certificate.Defaults{
		WithPass: options.WithPass, PassRule: options.PassRule, Measure: options.Measure,
		AnyPreperiod: options.AnyPreperiod, Brackets: options.Brackets, Lenient: options.Lenient,
	}
	in.lines.text = in.text
	in.mapped, in.badOptions = options.mappedColumns()
	if name != FlagsInput {
		in.keyNames = options.keyNames()
	}
	return in
}

func (in *input) read() {
	if in.badOptions != nil {
		in.fail(0, in.badOptions)
		return
	}
	err, isJSON := in.otherFormat(), in.isJSON() // before any line is taken
	switch laid := in.findLayout(); {
	case laid != nil:
		in.readSavedValues(laid)
	case err != nil && isRows(in.gameless):
		in.fail(0, errNoGame(in.gameless))
	case err != nil:
		in.fail(0, err)
	case isJSON:
		in.readJSON(in.extension() == ".jsonl" || in.extension() == ".ndjson")
	default:
		in.readTable()
	}
}

func (in *input) extension() string { return strings.ToLower(path.Ext(in.name)) }

var spreadsheetExtensions = []string{".xlsx", ".xlsm", ".xls", ".ods", ".numbers"}

// otherFormat names a file that holds a table in a form that is not read.
func (in *input) otherFormat() error {
	const saveAsCSV = "save the sheet as CSV, with the games' column stored as text, and verify that"
	switch extension := in.extension(); {
	case slices.Contains(spreadsheetExtensions, extension):
		return fmt.Errorf("is a spreadsheet (%s), which is not read; %s", extension, saveAsCSV)
	case extension == texExtension:
		return errors.New(`is TeX (.tex), which is not read; copy the table's rows to a .csv file, with ; for each & and without \\ and $, and verify that`)
	}
	const zipMagic = "PK\x03\x04"
	if start, _ := in.text.Peek(len(zipMagic)); string(start) == zipMagic {
		return errors.New("is a zip archive, as an .xlsx spreadsheet is, and is not read; " + saveAsCSV)
	}
	if !in.options.Earlier && oeisJSON.Match(in.peekStart()) {
		return errOtherOEISForm
	}
	return nil
}

func (in *input) isJSON() bool {
	if !in.options.Earlier && listStart.Match(in.peekStart()) {
		return false
	}
	switch in.extension() {
	case ".json", ".jsonl", ".ndjson":
		return true
	case ".csv", ".tsv":
		return false
	}
	start := bytes.TrimSpace(in.peekUntil(func(ahead []byte) bool { return len(bytes.TrimSpace(ahead)) > 0 }))
	return len(start) > 0 && (start[0] == '{' || start[0] == '[')
}

// peekStart returns enough of the text to tell JSON that holds certificates from what only begins like it.
func (in *input) peekStart() []byte {
	return bytes.TrimSpace(in.peekUntil(func(ahead []byte) bool {
		const enough = 200 // bytes
		ahead = bytes.TrimSpace(ahead)
		return len(ahead) > 0 && (ahead[0] != '[' && ahead[0] != '{' || len(ahead) > enough || bytes.ContainsAny(ahead, "]}"))
	}))
}

func (in *input) emit(line int, c certificate.Certificate, err error) {
	if in.stopped {
		return
	}
	switch {
	case err != nil && line > 0:
		err = fmt.Errorf("%s:%d: %w", in.name, line, err)
	case err != nil:
		err = fmt.Errorf("%s: %w", in.name, err)
	}
	record := Record{Input: in.name, Line: line, Certificate: c, Err: err, UnknownColumns: slices.Clip(in.summary.UnknownColumns)}
	if text := in.source.text; err != nil && in.source.number == line {
		record.Text = string(text[:min(len(text), maxTextBytes)])
	}
	in.records++
	in.stopped = !in.yield(record)
}

func (in *input) emitDraft(line int) {
	in.draft.Decode(func(c certificate.Certificate, err error) bool {
		in.emit(line, c, err)
		return !in.stopped
	})
}

func (in *input) fail(line int, err error) { in.emit(line, certificate.Certificate{}, err) }

// peekUntil returns the text ahead, as soon as it is enough or there can be no more.
// It asks for no more than it needs, since a pipe may be slow to fill.
func (in *input) peekUntil(enough func(ahead []byte) bool) []byte {
	for want := 1; ; {
		_, err := in.text.Peek(want)
		ahead, _ := in.text.Peek(in.text.Buffered())
		if err != nil || enough(ahead) {
			return ahead
		}
		want = len(ahead) + 1
	}
}
