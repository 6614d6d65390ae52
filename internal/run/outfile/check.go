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
	Info fs.FileInfo // if nil, Name is a path, at which there may be no file yet
}

// Command is what the outputs of one command must leave alone.
type Command struct {
	Sources []Source
	Folder  string // one that it will make, if any
	Stdout  fs.FileInfo

	Force bool // an output may replace any file but these, or a key
}

// Check refuses outputs that could not be written, or that would destroy each other or anything else.
func (c Command) Check(files ...File) error {
	var earlier []destination
	for _, f := range files {
		switch f.Path {
		case "":
			return errors.New("an output's file name is empty")
		case "-":
			return errors.New("an output must be a file; - is not one")
		}
		d, err := locate(f.Path)
		if err == nil {
			err = d.probe()
		}
		if err != nil {
			return f.failure(err)
		}
		for _, other := range earlier {
			if !(d.isStream && other.isStream) && d.isSame(other) {
				return fmt.Errorf("two outputs are both %s", f.Path)
			}
		}
		earlier = append(earlier, d)
		if err := c.checkDestination(f, d); err != nil {
			return err
		}
	}
	return nil
}

func (c Command) checkDestination(f File, d destination) error {
	for _, source := range c.Sources {
		from := destination{info: source.Info}
		if source.Info == nil && source.Name != "" {
			from, _ = locate(source.Name)
		}
		if d.isSame(from) || d.aside() != nil && from.isSame(destination{info: d.aside()}) {
			return fmt.Errorf("writing %s would destroy %s, which this command reads; name another file", f.Path, source.Name)
		}
	}
	for folder := filepath.Clean(c.Folder); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if made, _ := locate(folder); d.isSame(made) {
			return fmt.Errorf("%s cannot be an output, since this command keeps its work in the folder %s; name another file", f.Path, c.Folder)
		}
	}
	switch {
	case d.isStream || d.info == nil:
		return nil
	case d.isSame(destination{info: c.Stdout}):
		return fmt.Errorf("%s is standard output too; to have both in it, name /dev/stdout as the output", f.Path)
	}
	lost, err := f.Loss()
	if lost == "" && err == nil {
		return nil
	}
	switch holdsKey, readErr := f.is(isKey); {
	case readErr != nil:
		return fmt.Errorf("cannot tell what %s holds, so it is not replaced: %w", f.Path, readErr)
	case holdsKey:
		return fmt.Errorf("writing %s would destroy the key in it; name another file", f.Path)
	case c.Force:
		return nil
	case err != nil:
		lost = fmt.Sprintf("an earlier %s that cannot be read (%v)", f.Kind.Name, err)
	}
	return fmt.Errorf("writing %s would destroy %s; name another file, or give --force", f.Path, lost)
}

// isSame reports whether two destinations are, or will be, one regular file.
func (d destination) isSame(other destination) bool {
	if d.info == nil || other.info == nil {
		return d.path == other.path
	}
	return d.info.Mode().IsRegular() && os.SameFile(d.info, other.info)
}

// probe tries what writing will do, short of changing anything.
func (d destination) probe() error {
	switch {
	case d.info != nil && d.info.IsDir():
		return errors.New("it is a folder")
	case d.info != nil && d.info.Mode()&fs.ModeNamedPipe != 0:
		return nil // opening would wait for a reader, and closing would end its input
	}
	file, err := d.open()
	if err != nil {
		return err
	}
	if err = closeUnlessStandard(file); d.isStream {
		return err
	}
	return errors.Join(err, os.Remove(file.Name()))
}

// CheckFolder refuses a folder in which no file could be written. It need not exist yet, and is not made.
func CheckFolder(folder string) error {
	existing := filepath.Clean(folder)
	for {
		_, err := os.Lstat(existing)
		if !errors.Is(err, fs.ErrNotExist) || existing == filepath.Dir(existing) {
			return File{Path: folder}.failure(destination{path: filepath.Join(existing, "file")}.probe())
		}
		existing = filepath.Dir(existing)
	}
}
