package job

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/mexcheck/mexcheck/certificate/report"
)

// ErrReadOtherwise marks a report whose run did not read its inputs as is asked, and which is so about other claims.
var ErrReadOtherwise = fmt.Errorf("%w: it read its inputs with other options", report.ErrNotAccepted)

// Check accepts a report of a whole run that read as is given, and, unless none are given, is about exactly the inputs.
// A file is its bytes, and what was typed is its meaning.
// It returns those in the report's order. The error wraps [report.ErrNotAccepted], unless an input cannot be read.
func Check(r *report.Report, given Request) (subjects []Input, err error) {
	if err := r.IsWhole(); err != nil {
		return nil, err
	}
	if isQuotient := r.Options.Misere && !r.Options.Outcomes; !readAlike(Reading(r.Options), given.Reading) && !readsRespelt(r, given) || given.Task.Misere && !isQuotient {
		return nil, ErrReadOtherwise
	}
	if len(given.Inputs) == 0 {
		return nil, nil
	}
	inputs, err := respelt(r, given)
	if err != nil {
		return nil, err
	}
	byDigest, err := match(r, inputs)
	if err != nil {
		return nil, err
	}
	for _, subject := range r.Inputs {
		input := byDigest[subject.SHA256]
		if input.listsGames != (r.Options.Command != Verify) {
			return nil, fmt.Errorf("%w: a report of solve is about games, and one of verify is about files", report.ErrNotAccepted)
		}
		input.Name = subject.Name // which says how the bytes were read
		subjects = append(subjects, input)
	}
	return subjects, nil
}

// Recall is [Run] for the results that a report holds, which it takes at their word. The baseline may be nil.
func Recall(ctx context.Context, r *report.Report, baseline *Baseline, sinks ...Sink) (Summary, error) {
	s := Summary{AllowUnclaimed: r.Options.AllowUnclaimed, Report: r}
	for i := range r.Tally().Total() {
		result, err := r.Result(i)
		if err == nil && baseline != nil && !isResult(result) {
			err = fmt.Errorf("%w: result %d has no certificate, or no known status", report.ErrUnreadable, i+1)
		}
		if err == nil {
			s.Add(result)
			baseline.add(result, s.AllowUnclaimed)
			err = addTo(sinks, result)
		}
		if err != nil {
			return s, err
		}
	}
	coverage := Coverage{Inputs: r.Inputs, Records: s.Total(), Claims: s.Claims()}
	if r.Shard != nil {
		coverage.Records, coverage.Claims = r.Shard.Records, r.Shard.Claims
	}
	s.conclude(coverage, baseline)
	return s, finish(ctx, sinks, s)
}

// match returns the inputs by their digests, if the report is about exactly them.
func match(r *report.Report, inputs []Input) (map[string]Input, error) {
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
	if in.recalled != nil {
		return digests{exact: in.recalled.Subject.SHA256}, nil
	}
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
