// Package read turns JSON, JSON Lines, CSV, TSV and saved values, such as OEIS b-files, into certificates.
//
// A record that is not a certificate is yielded with its error, and reading
// goes on. Nothing that might be a claim is dropped in silence, and an input
// that holds no record yields one error.
//
// Each format only fills in a [certificate.Draft], so none knows the kinds of claim.
package read

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
)

// MaxRecordBytes is the size limit of one record: a JSON object, or a table's row.
const MaxRecordBytes = 16 << 20

var errTooLarge = fmt.Errorf("a record may have at most %d MiB", MaxRecordBytes>>20)

// Record is a certificate, or the reason why some text is not one. A pattern gives a record a game.
type Record struct {
	Input       string
	Line        int                     // from 1; 0 for the input as a whole
	Certificate certificate.Certificate // only its labels, if Err is set
	Err         error                   // names the input, the line, the field and the cause
	Text        string                  // if Err is set, the start of the row or object at fault, where there is one

	UnknownColumns []string // those of [Summary] that have been met so far
}

// Summary describes an input that was read to its end.
type Summary struct {
	SHA256           string   // of its bytes as read, in hexadecimal
	UncheckedColumns []string // the headers that name no field, and the keys that were ignored
	TitleLines       int      // the lines of text above a table's header

	// UnknownColumns are the unchecked ones that are neither usual labels nor ignored.
	// They may hold claims, so an input that has one must not pass.
	UnknownColumns []string
}

// Stream yields the records of one input. The name's extension says what the
// input is; without a known one, JSON is told from a table by its first character.
// The error is r's, or [ErrStopped] if yield returned false.
func Stream(name string, r io.Reader, options Options, yield func(Record) bool) (Summary, error) {
	digest := sha256.New()
	raw := &stickyReader{r: io.TeeReader(r, digest)}
	in := newInput(name, raw, options)
	in.yield = yield
	in.read()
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

// HasKnownExtension reports whether a file is named as one of claims.
func HasKnownExtension(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".json", ".jsonl", ".ndjson", ".csv", ".tsv":
		return true
	}
	return false
}

const (
	lookAhead    = 64 << 10
	maxTextBytes = 8 << 10 // of [Record.Text], which is more than any page shows
)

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
