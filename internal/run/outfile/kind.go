package outfile

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/mexcheck/mexcheck/certificate/read"
)

// Kind is a kind of output.
type Kind struct {
	Name   string               // as in "an earlier JUnit file"
	Wrote  func(io.Reader) bool // whether a file's text is an output of this kind
	Marked bool                 // it replaces only its own kind, whatever the file's name
}

// A file's start is enough to say what it is.
const startBytes = 256 << 10

// Matching recognises an output by a regular expression, which is sought in the file's start.
func Matching(pattern string) func(io.Reader) bool {
	mark := regexp.MustCompile(pattern)
	return func(r io.Reader) bool {
		start, _ := io.ReadAll(io.LimitReader(r, startBytes))
		return mark.Match(start)
	}
}

var (
	key          = regexp.MustCompile(`-----BEGIN [A-Z0-9 ]*KEY|(ssh-\w+|ecdsa-sha2-\w+)(@\S+)? AAAA|^PuTTY-User-Key-File`)
	waypoints    = regexp.MustCompile(`^\{"mexcheck_waypoints":`)
	signedReport = regexp.MustCompile(`^\s*\{\s*"(payloadType|payload|signatures|mediaType|dsseEnvelope)"`)

	// Beside those of read.HasKnownExtension: b-files, and the sources of tables.
	dataExtensions = []string{".txt", ".xlsx", ".xls", ".ods", ".tex"}
)

// wouldLose names what the file at path holds, unless the output may replace it.
// The usual cause is an output whose name was left out, so that it took the first input's.
func (c Command) wouldLose(f File, path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text := transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	start, err := io.ReadAll(io.LimitReader(text, startBytes))
	switch {
	case err != nil:
		return "", err
	case f.Kind.Wrote(io.MultiReader(bytes.NewReader(start), text)):
		return "", nil
	case signedReport.Match(start):
		return "the signed report in it, which is not an earlier " + f.Kind.Name, nil
	case waypoints.Match(start):
		return "the waypoints in it", nil
	case key.Match(start):
		return "the key in it", nil
	case c.holdsCertificates(path, start):
		return "the certificates in it", nil
	case f.Kind.Marked || c.isNamedAsInput(f.Path) || c.isNamedAsInput(path):
		return "what it holds, which is not an earlier " + f.Kind.Name, nil
	}
	return "", nil
}

func (c Command) isNamedAsInput(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return read.HasKnownExtension(path) || slices.Contains(dataExtensions, extension) ||
		extension != "" && slices.ContainsFunc(c.Sources, func(s Source) bool { return strings.EqualFold(filepath.Ext(s.Name), extension) })
}

func (c Command) holdsCertificates(name string, start []byte) (holds bool) {
	for _, options := range []read.Options{c.Reading, {}} {
		options.WithPass = new(false)
		read.Stream(name, bytes.NewReader(start), options, func(record read.Record) bool {
			holds = holds || record.Err == nil
			return !holds
		})
	}
	return holds
}
