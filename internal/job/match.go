package job

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/mexcheck/mexcheck/certificate/report"
)

// Match returns the inputs by their digests, if the report is about exactly
// them. The error wraps [report.ErrNotAccepted], unless an input cannot be read.
func Match(r *report.Report, inputs []Input) (map[string]Input, error) {
	recorded := map[string]bool{}
	for _, subject := range r.Inputs {
		recorded[subject.SHA256] = true
	}
	var given []report.Input
	byDigest := map[string]Input{}
	var hint string
	for _, input := range inputs {
		digests, err := input.digests()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", input.Name, withoutPath(err))
		}
		given, byDigest[digests.exact] = append(given, report.Input{Name: input.Name, SHA256: digests.exact}), input
		if hint == "" && !recorded[digests.exact] && (recorded[digests.withLF] || recorded[digests.withCRLF]) {
			signed := map[bool]string{true: "LF", false: "CRLF"}[recorded[digests.withLF]]
			hint = fmt.Sprintf("; %s differs from a signed input only in its line ends, which were %s. "+
				"Git can change them on checkout, unless .gitattributes has the line `* -text`", input.Name, signed)
		}
	}
	if err := r.Covers(given); err != nil {
		return nil, fmt.Errorf("%w%s", err, hint)
	}
	return byDigest, nil
}

// digests are the SHA-256 of an input, and of it with each kind of line end.
type digests struct{ exact, withLF, withCRLF string }

// digests reads the input once, since it may be a pipe.
func (in Input) digests() (digests, error) {
	r, err := in.Open()
	if err != nil {
		return digests{}, err
	}
	defer r.Close()
	exact, withLF, withCRLF := sha256.New(), sha256.New(), sha256.New()
	pieces := bufio.NewScanner(r)
	pieces.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		if !atEOF {
			data = bytes.TrimSuffix(data, []byte("\r")) // which may be half of a line end
		}
		if len(data) == 0 {
			return 0, nil, nil
		}
		return len(data), data, nil
	})
	for pieces.Scan() {
		plain := bytes.ReplaceAll(pieces.Bytes(), []byte("\r\n"), []byte("\n"))
		exact.Write(pieces.Bytes())
		withLF.Write(plain)
		withCRLF.Write(bytes.ReplaceAll(plain, []byte("\n"), []byte("\r\n")))
	}
	return digests{hex.EncodeToString(exact.Sum(nil)), hex.EncodeToString(withLF.Sum(nil)), hex.EncodeToString(withCRLF.Sum(nil))}, pieces.Err()
}
