package main

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/outfile"
	"github.com/mexcheck/mexcheck/internal/view"
)

// solutionSource marks each certificate that solve saves, so that it replaces no other file.
const solutionSource = "mexcheck solve"

// solutionsOutput is solve's -o.
func solutionsOutput(env *environment, path *string, force bool) output {
	kind := outfile.Kind{Name: "file of certificates from solve", Wrote: func(r io.Reader) bool {
		return eachSolution(r, func([]byte) error { return nil }) == nil
	}}
	return output{path: path, kind: kind, start: func(draft *outfile.Draft) document {
		return &solutions{env: env, draft: draft, force: force, written: map[[sha256.Size]byte]bool{}}
	}}
}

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
	env      *environment
	draft    *outfile.Draft
	force    bool
	written  map[[sha256.Size]byte]bool
	finished bool
}

func (s *solutions) Add(result proof.Result) error {
	if result.Status != proof.Proved && proof.Found[proof.Monoid](result) == nil { // an undecided game may have a partial quotient that is proved
		return nil
	}
	line, err := certificate.Certificate{Source: solutionSource, Claim: result.Certificate.Claim}.MarshalJSON()
	if err != nil {
		return err
	}
	s.written[sha256.Sum256(line)] = true
	_, err = fmt.Fprintf(s.draft, "%s\n", line)
	return err
}

func (s *solutions) Finish(context.Context, view.Run) error { return s.finish(!s.force) }

func (s *solutions) finish(keepEarlier bool) error {
	s.finished, s.draft.IsEmpty = true, len(s.written) == 0
	if !keepEarlier || s.draft.IsEmpty || !s.draft.HasContent() {
		return nil
	}
	var kept int64
	err := s.draft.Read(func(r io.Reader) error {
		return eachSolution(r, func(line []byte) (err error) {
			if !s.written[sha256.Sum256(line)] {
				kept++
				_, err = fmt.Fprintf(s.draft, "%s\n", line)
			}
			return err
		})
	})
	if err != nil {
		return fmt.Errorf("cannot add to %s: %w", s.draft.Path, err)
	}
	if kept > 0 {
		s.env.note("%s also keeps %s from before", s.draft.Path, view.Plural(kept, "certificate"))
	}
	return nil
}

// salvage saves what was solved by a run that stopped short. Even with --force, that loses nothing.
func (s *solutions) salvage() {
	if s.finished || len(s.written) == 0 {
		return
	}
	err := s.finish(true)
	if err == nil {
		err = outfile.Commit(s.draft)
	}
	if err != nil {
		s.env.note("%v", err)
		return
	}
	s.env.note("saved in %s what was finished: %s", s.draft.Path, view.Plural(int64(len(s.written)), "certificate"))
}
