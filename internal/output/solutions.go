package output

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/outfile"
	"github.com/mexcheck/mexcheck/internal/view"
)

// solutionSource marks each certificate that solve saves, so that it replaces no other file.
const solutionSource = "mexcheck solve"

var solutionsKind = outfile.Kind{Name: "file of certificates from solve", Wrote: func(r io.Reader) bool {
	return eachSolution(r, func([]byte) error { return nil }) == nil
}}

// eachSolution yields the lines of a file that solve saved, and fails at any other.
func eachSolution(r io.Reader, yield func(line []byte) error) error {
	mark, lines := fmt.Appendf(nil, `{"source":%q,`, solutionSource), bufio.NewScanner(r)
	lines.Buffer(nil, 1<<30)
	for lines.Scan() {
		line := bytes.TrimSpace(lines.Bytes())
		if len(line) == 0 {
			continue
		}
		if !bytes.HasPrefix(line, mark) {
			return errors.New("it holds a line that solve did not save")
		}
		if err := yield(line); err != nil {
			return err
		}
	}
	return lines.Err()
}

// solutions writes the run's certificates, and after them the others that the file held.
type solutions struct {
	files   *outfile.Set
	file    *outfile.File
	written map[digest]bool
}

type digest = [sha256.Size]byte

func (s *solutions) Add(result proof.Result) error {
	if result.Status != proof.Proved && proof.Found[proof.Monoid](result) == nil { // an undecided game may have a partial quotient that is proved
		return nil
	}
	line, err := certificate.Certificate{Source: solutionSource, Claim: result.Certificate.Claim}.MarshalJSON()
	if err != nil {
		return err
	}
	s.written[sha256.Sum256(line)] = true
	_, err = fmt.Fprintf(s.file, "%s\n", line)
	return err
}

func (s *solutions) Finish(context.Context, job.Summary) error { return s.save(!s.files.Force) }

func (s *solutions) save(keepEarlier bool) error {
	if s.file.IsEmpty = len(s.written) == 0; !keepEarlier || s.file.IsEmpty || !s.file.HasContent() {
		return outfile.Commit(s.file)
	}
	var kept int64
	err := s.file.Read(func(r io.Reader) error {
		return eachSolution(r, func(line []byte) (err error) {
			if !s.written[sha256.Sum256(line)] {
				kept++
				_, err = fmt.Fprintf(s.file, "%s\n", line)
			}
			return err
		})
	})
	if err != nil {
		return fmt.Errorf("cannot add to %s: %w", s.file.Path, err)
	}
	if kept > 0 {
		s.files.Note("%s also keeps %s from before", s.file.Path, view.Plural(kept, "certificate"))
	}
	return outfile.Commit(s.file)
}

// Salvage saves what was solved by a run that stopped short. Even with --force, that loses nothing.
func (s *solutions) Salvage(stranded []proof.Result) (err error) {
	for _, result := range stranded {
		err = cmp.Or(err, s.Add(result))
	}
	if len(s.written) == 0 {
		return err
	}
	if err = cmp.Or(err, s.save(true)); err != nil {
		s.files.Note("%v", err) // since an interrupt hides the run's error
	} else {
		s.files.Note("saved in %s what was finished: %s", s.file.Path, view.Plural(int64(len(s.written)), "certificate"))
	}
	return nil
}
