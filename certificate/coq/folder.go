package coq

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/internal/run/outfile"
)

// ErrInTheWay marks a folder that cannot take an export without harm to something else.
var ErrInTheWay = errors.New("nothing was exported")

// mark is the first line of a file that an export wrote, and so may replace.
// It must never change, or earlier exports would be taken for the user's files.
func mark(name string) string {
	const words = "Written by mexcheck export coq. The next export replaces this file."
	if name == projectFile {
		return "# " + words
	}
	return "(* " + words + " *)"
}

func marked(name, text string) (_, _ string) { return name, mark(name) + "\n" + text }

// folder is where an export goes.
type folder struct {
	path  string
	guard outfile.Command
}

func newFolder(path string, force bool, inputs []fs.FileInfo) folder {
	f := folder{path, outfile.Command{Force: force}}
	for _, info := range inputs {
		f.guard.Sources = append(f.guard.Sources, outfile.Source{Name: info.Name(), Info: info})
	}
	return f
}

// file is an output of the export. A file of proofs must be among the earlier export's parts, since a user's copy has the mark too.
func (f folder) file(name string, earlierParts []string) outfile.File {
	isMarked := outfile.Matching("^" + regexp.QuoteMeta(mark(name)))
	kind := outfile.Kind{Name: "export", Wrote: func(r io.Reader) bool {
		return isMarked(r) && (!partFile.MatchString(name) || slices.Contains(earlierParts, name))
	}}
	if name == ClaimsFile {
		kind.Passes = isMarked
	}
	return outfile.File{Path: filepath.Join(f.path, name), Kind: kind}
}

// earlierParts lists the files of proofs that the last export wrote. Its project names them, and they are numbered from 1.
func (f folder) earlierParts() (parts []string) {
	text, _ := os.ReadFile(filepath.Join(f.path, projectFile)) // without it, none is known to be ours
	listed := strings.Fields(string(text))
	for strings.HasPrefix(string(text), mark(projectFile)) {
		next := fmt.Sprintf("Claims_%d.v", len(parts)+1)
		if !slices.Contains(listed, next) {
			break
		}
		parts = append(parts, next)
	}
	return parts
}

func (f folder) check(file outfile.File) error {
	if _, err := os.Lstat(file.Path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err := f.guard.Check(file); err != nil {
		return fmt.Errorf("%w: %w", ErrInTheWay, err)
	}
	return nil
}

// claim checks the files whose names are known before the work, and leaves no project that Coq would accept.
func (f folder) claim() error {
	names := []string{projectFile, ClaimsFile}
	for _, module := range allModules() {
		names = append(names, module+".v")
	}
	for _, name := range names {
		if err := f.check(f.file(name, nil)); err != nil {
			return err
		}
	}
	return errors.Join(outfile.SetAside(f.file(ClaimsFile, nil)), f.remove([]string{ClaimsFile}, compiled...))
}

// compiled are the endings of what Coq makes of a file, which Require would still load without it.
var compiled = []string{"o", "os", "ok"}

// replace changes nothing until every file is drafted.
func (f folder) replace(files iter.Seq2[string, string]) error {
	if err := os.MkdirAll(f.path, 0o777); err != nil {
		return err
	}
	earlier := f.earlierParts()
	stale, theorems := slices.Clone(earlier), []string{ClaimsFile}
	var drafts []*outfile.Draft
	for name, text := range files {
		if partFile.MatchString(name) {
			stale, theorems = slices.DeleteFunc(stale, func(part string) bool { return part == name }), append(theorems, name)
		}
		file := f.file(name, earlier)
		if old, err := os.ReadFile(file.Path); err == nil && string(old) == text {
			continue // so that make does not compile it again
		}
		if err := f.check(file); err != nil {
			return err
		}
		draft := file.Draft()
		defer draft.Abandon()
		if _, err := io.WriteString(draft, text); err != nil {
			return err
		}
		drafts = append(drafts, draft)
	}
	stale = slices.DeleteFunc(stale, func(part string) bool {
		lost, err := f.file(part, earlier).Loss()
		return lost != "" || err != nil
	})
	if err := f.remove(slices.Concat(theorems, stale), compiled...); err != nil {
		return err
	}
	if err := outfile.Commit(drafts...); err != nil {
		return err
	}
	return f.remove(stale, "")
}

func (f folder) remove(names []string, endings ...string) error {
	for _, name := range names {
		for _, ending := range endings {
			if err := os.Remove(filepath.Join(f.path, name+ending)); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
	return nil
}
