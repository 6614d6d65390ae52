package outfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Source is something that the command reads.
type Source struct {
	Name string
	Info fs.FileInfo
	path string // where there may be no file yet
}

// Set is the outputs of one command, and what they must leave alone. Once it is claimed, defer its [Set.Close].
type Set struct {
	Files   []*File
	Sources []Source
	Folder  string // one that the command will make, if any
	Stdout  fs.FileInfo

	Force bool // an output may replace any file but these, or a key
	Note  func(format string, args ...any)
}

// Refusal is why an output is wrong usage.
type Refusal string

func (r Refusal) Error() string { return string(r) }

func refuse(format string, args ...any) error { return Refusal(fmt.Sprintf(format, args...)) }

// Add names another output.
func (s *Set) Add(path string, kind Kind) *File {
	s.Files = append(s.Files, &File{Path: path, Kind: kind})
	return s.Files[len(s.Files)-1]
}

// Spare names files that the command reads. Each is nil or empty if there is none.
func (s *Set) Spare(paths ...*string) {
	for _, path := range paths {
		if path != nil && *path != "" {
			from, _ := locate(*path)
			s.Sources = append(s.Sources, Source{*path, from.info, from.path})
		}
	}
}

// Claim checks every output before it sets any aside.
func (s *Set) Claim() error {
	err := s.Check(s.Files...)
	for _, f := range s.Files {
		if err == nil {
			err = f.SetAside()
		}
	}
	return err
}

// SetAside moves an earlier output that tells of a pass out of its place, before the work. So however
// the run ends, that is neither taken for its result nor lost. It lasts until [Commit] gives it a successor.
func (f *File) SetAside() error {
	if f.Kind.Passes == nil || !f.HasContent() {
		return nil
	}
	isOwn, _ := f.is(f.Kind.Wrote) // what cannot be read was refused by Check
	if passes, _ := f.is(f.Kind.Passes); !isOwn || !passes {
		return nil
	}
	d, err := locate(f.Path)
	if err == nil {
		err = os.Rename(d.path, d.path+asideSuffix)
	}
	return f.failure(err)
}

// Close drops the drafts that were not placed, and says what became of the files that they were to replace.
func (s *Set) Close() {
	for _, f := range s.Files {
		if f.Abandon(); !f.IsPlaced && f.HasContent() {
			s.Note("%s was left as it was, and says nothing of this run", f.Path)
		}
		s.NoteAside(f)
	}
}

// NoteAside says where an earlier output is, if it is still set aside.
func (s *Set) NoteAside(f *File) {
	if d, err := locate(f.Path); err == nil && d.aside() != nil {
		s.Note("the earlier %s is kept as %s", f.Path, d.path+asideSuffix)
	}
}

// Check refuses outputs that could not be written, or that would destroy each other or anything else. It changes nothing.
func (s *Set) Check(files ...*File) error {
	var earlier []destination
	for _, f := range files {
		switch f.Path {
		case "":
			return refuse("an output's file name is empty")
		case "-":
			return refuse("an output must be a file; - is not one")
		}
		d, err := locate(f.Path)
		if err == nil {
			err = d.probe()
		}
		if err != nil {
			return refuse("%v", f.failure(err))
		}
		for _, other := range earlier {
			if !(d.isStream && other.isStream) && d.isSame(other) {
				return refuse("two outputs are both %s", f.Path)
			}
		}
		earlier = append(earlier, d)
		if err := s.checkDestination(f, d); err != nil {
			return err
		}
	}
	return nil
}

func (s *Set) checkDestination(f *File, d destination) error {
	aside := destination{path: d.path + asideSuffix, info: d.aside()}
	for _, source := range s.Sources {
		from := destination{path: source.path, info: source.Info}
		if d.isSame(from) || aside.isSame(from) {
			return refuse("writing %s would destroy %s, which this command reads; name another file", f.Path, source.Name)
		}
	}
	for folder := filepath.Clean(s.Folder); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if made, _ := locate(folder); d.isSame(made) {
			return refuse("%s cannot be an output, since this command keeps its work in the folder %s; name another file", f.Path, s.Folder)
		}
	}
	switch {
	case d.isStream || d.info == nil:
		return nil
	case d.isSame(destination{info: s.Stdout}):
		return refuse("%s is standard output too; to have both in it, name /dev/stdout as the output", f.Path)
	}
	lost, err := f.Loss()
	if lost == "" && err == nil {
		return nil
	}
	switch holdsKey, readErr := f.is(isKey); {
	case readErr != nil:
		return refuse("cannot tell what %s holds, so it is not replaced: %v", f.Path, readErr)
	case holdsKey:
		return refuse("writing %s would destroy the key in it; name another file", f.Path)
	case s.Force:
		return nil
	case err != nil:
		lost = fmt.Sprintf("an earlier %s that cannot be read (%v)", f.Kind.Name, err)
	}
	return refuse("writing %s would destroy %s; name another file, or give --force", f.Path, lost)
}

// CheckFolder refuses a folder in which no file could be written. It need not exist yet, and is not made.
func CheckFolder(folder string) error {
	existing := filepath.Clean(folder)
	for ; existing != filepath.Dir(existing); existing = filepath.Dir(existing) {
		if _, err := os.Lstat(existing); !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	if err := (destination{path: filepath.Join(existing, "file")}).probe(); err != nil {
		return refuse("cannot write %s: %v", folder, cause(err))
	}
	return nil
}
