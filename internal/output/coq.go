package output

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/mexcheck/mexcheck/certificate/coq"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/format"
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/outfile"
	"github.com/mexcheck/mexcheck/internal/view"
)

// export is the sink of export coq. It prints each record's theorem, and writes the folder at the end.
type export struct {
	Console
	files   *outfile.Set
	folder  string
	project coq.Project
	unsaid  format.Unsaid
}

// Export checks the files whose names are known before the work, and leaves no project in the folder that Coq would accept.
func (c Console) Export(files *outfile.Set, folder string, project coq.Project) (job.Sink, error) {
	if err := outfile.CheckFolder(folder); err != nil {
		return nil, err
	}
	e := &export{Console: c, files: files, folder: folder, project: project}
	for _, name := range coq.FixedFiles() {
		if err := e.check(e.file(name, true)); err != nil {
			return nil, err
		}
	}
	return e, errors.Join(e.file(coq.ClaimsFile, true).SetAside(), e.remove([]string{coq.ClaimsFile}, compiled...))
}

func (e *export) Add(result proof.Result) error {
	_, err := io.WriteString(e.Stdout, e.unsaid.Once(result, format.Theorem(e.project.Add(result), result)))
	return err
}

func (e *export) Finish(_ context.Context, s job.Summary) error {
	defer e.noteAside()
	if e.explain(s); s.Proved > 0 {
		if err := e.replace(); err != nil {
			return err
		}
	}
	_, err := io.WriteString(e.Stdout, e.unsaid.Rest()+e.conclusion(s.Tally, e.project.Time()))
	return err
}

func (e *export) Salvage(stranded []proof.Result) error {
	defer e.noteAside()
	for _, result := range stranded {
		if _, err := io.WriteString(e.Stdout, format.Brief(result)); err != nil {
			return err
		}
	}
	return nil
}

func (e *export) noteAside() { e.files.NoteAside(e.file(coq.ClaimsFile, true)) }

// file is an output of the export. The mark is not enough to make it ours, since a user's copy has that too.
func (e *export) file(name string, isOurName bool) *outfile.File {
	isMarked := outfile.Matching("^" + regexp.QuoteMeta(coq.Mark(name)))
	kind := outfile.Kind{Name: "export", Wrote: func(r io.Reader) bool { return isOurName && isMarked(r) }, Passes: isMarked}
	return &outfile.File{Path: filepath.Join(e.folder, name), Kind: kind}
}

func (e *export) check(file *outfile.File) error {
	if _, err := os.Lstat(file.Path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err := e.files.Check(file); err != nil {
		return fmt.Errorf("nothing was exported: %w", err)
	}
	return nil
}

// compiled are the endings of what Coq makes of a file, which Require would still load without it.
var compiled = []string{"o", "os", "ok"}

// replace changes nothing until every file is drafted.
func (e *export) replace() error {
	if err := os.MkdirAll(e.folder, 0o777); err != nil {
		return err
	}
	fixed, earlier := coq.FixedFiles(), coq.Parts(os.DirFS(e.folder))
	theorems := []string{coq.ClaimsFile}
	var drafts []*outfile.File
	for name, text := range e.project.Files() {
		if !slices.Contains(fixed, name) {
			theorems = append(theorems, name)
		}
		file := e.file(name, slices.Contains(fixed, name) || slices.Contains(earlier, name))
		if old, err := os.ReadFile(file.Path); err == nil && string(old) == text {
			continue // so that make does not compile it again
		}
		if err := e.check(file); err != nil {
			return err
		}
		defer file.Abandon()
		if _, err := io.WriteString(file, text); err != nil {
			return err
		}
		drafts = append(drafts, file)
	}
	stale := slices.DeleteFunc(earlier, func(part string) bool {
		lost, err := e.file(part, true).Loss()
		return slices.Contains(theorems, part) || lost != "" || err != nil
	})
	if err := e.remove(slices.Concat(theorems, stale), compiled...); err != nil {
		return err
	}
	if err := outfile.Commit(drafts...); err != nil {
		return err
	}
	return e.remove(stale, "")
}

func (e *export) remove(names []string, endings ...string) error {
	for _, name := range names {
		for _, ending := range endings {
			if err := os.Remove(filepath.Join(e.folder, name+ending)); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
	return nil
}

func (e *export) conclusion(tally proof.Tally, estimate time.Duration) string {
	if tally.Proved == 0 {
		return "Nothing was exported.\n"
	}
	text := view.Plain(fmt.Sprintf("Wrote %s to %s.", view.Plural(tally.Proved, "theorem"), filepath.Join(e.folder, coq.ClaimsFile)))
	if refused := tally.Total() - tally.Proved; refused > 0 {
		text += fmt.Sprintf(" NOT written: %s of the %s, for the reasons above.", view.Count(refused), view.Plural(tally.Total(), "record"))
	}
	text += "\nCoq has checked nothing yet. In that folder, run:\n\n    coq_makefile -f _CoqProject -o CoqMakefile && make -f CoqMakefile\n" +
		"\nWith Rocq 9, say rocq makefile for coq_makefile.\n"
	if estimate >= time.Minute {
		text += fmt.Sprintf("\nThat will take about %s on one core; make -j uses more.\n", view.Plural(int64(estimate.Round(time.Minute).Minutes()), "minute"))
	}
	return text
}
