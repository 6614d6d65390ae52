// Package read turns JSON, JSON Lines, CSV and TSV into certificates.
//
// A record that is not a certificate is yielded with its error, and reading
// goes on. Nothing that might be a claim is dropped in silence, and an input
// that holds no record yields one error.
package read

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/mexcheck/mexcheck/certificate"
)

// MaxRecordBytes is the size limit of one record: a JSON object, or a table's row.
const MaxRecordBytes = 16 << 20

var errTooLarge = fmt.Errorf("a record may have at most %d MiB", MaxRecordBytes>>20)

// Options supplies what an input leaves unsaid.
type Options struct {
	WithPass *bool             // for records that do not say
	Columns  map[string]string // a field's name → the header of its column in a table
}

// Validate returns nil if each key of Columns names a different field, and each has its own header.
func (o Options) Validate() error {
	_, err := o.mappedColumns()
	return err
}

// Record is a certificate, or the reason why some text is not one. A pattern gives a record a game.
type Record struct {
	Input       string
	Line        int                     // from 1; 0 for the input as a whole
	Certificate certificate.Certificate // only its labels, if Err is set
	Err         error                   // names the input, the line, the field and the cause
}

// Summary describes an input that was read to its end.
type Summary struct {
	SHA256           string   // of its bytes as read, in hexadecimal
	UncheckedColumns []string // the headers that name no field
	TitleLines       int      // the lines of text above a table's header
}

// Stream yields the records of one input. The name's extension says what the
// input is; without a known one, JSON is told from a table by its first character.
// The error is r's, or [ErrStopped] if yield returned false.
func Stream(name string, r io.Reader, options Options, yield func(Record) bool) (Summary, error) {
	digest := sha256.New()
	raw := &stickyReader{r: io.TeeReader(r, digest)}
	in := &input{name: name, options: options, yield: yield}
	in.text = bufio.NewReaderSize(transform.NewReader(raw, unicode.BOMOverride(unicode.UTF8.NewDecoder())), lookAhead)

	switch extension := strings.ToLower(path.Ext(name)); {
	case extension == ".jsonl" || extension == ".ndjson":
		in.readJSON(true)
	case extension == ".csv" || extension == ".tsv":
		in.readTable()
	case extension == ".json" || in.startsLikeJSON():
		in.readJSON(false)
	default:
		in.readTable()
	}
	if in.records == 0 && raw.err == nil {
		in.fail(0, errors.New("holds no record"))
	}
	if in.stopped {
		return Summary{}, ErrStopped
	}
	// The digest covers what a syntax error left unread.
	if _, err := io.Copy(io.Discard, raw); err != nil {
		return Summary{}, err
	}
	in.summary.SHA256 = hex.EncodeToString(digest.Sum(nil))
	return in.summary, nil
}

// ErrStopped means that the caller ended a [Stream] early.
var ErrStopped = errors.New("reading was stopped")

// HasKnownExtension reports whether a file found in a folder is read.
func HasKnownExtension(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".json", ".jsonl", ".ndjson", ".csv", ".tsv":
		return true
	}
	return false
}

const lookAhead = 64 << 10

// stickyReader repeats its first failure, so that no layer above can lose it,
// and its end, so that a terminal is not asked twice.
type stickyReader struct {
	r     io.Reader
	err   error
	ended bool
}

func (s *stickyReader) Read(p []byte) (n int, err error) {
	switch {
	case s.err != nil:
		return 0, s.err
	case s.ended:
		return 0, io.EOF
	}
	if n, err = s.r.Read(p); err == io.EOF {
		s.ended = true
	} else {
		s.err = err
	}
	return n, err
}

// input is one input being read.
type input struct {
	name    string
	options Options
	text    *bufio.Reader
	summary Summary

	yield   func(Record) bool
	records int
	stopped bool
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
	in.records++
	in.stopped = !in.yield(Record{Input: in.name, Line: line, Certificate: c, Err: err})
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

func (in *input) startsLikeJSON() bool {
	start := bytes.TrimSpace(in.peekUntil(func(ahead []byte) bool { return len(bytes.TrimSpace(ahead)) > 0 }))
	return len(start) > 0 && (start[0] == '{' || start[0] == '[')
}
