// Package outfile writes a command's output files, and loses nothing.
//
// [Command.Check] runs before the work, and changes nothing. It refuses an output
// that cannot be written, or that would replace anything but an earlier output of
// its own [Kind]. A file is then replaced whole or not at all, and keeps its mode.
// A device, a pipe or a descriptor such as /dev/stdout is only ever added to.
package outfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
)

// File is an output that a command was asked for.
type File struct {
	Path string
	Kind Kind
}

// destination is where a path leads.
type destination struct {
	path     string      // absolute, and unless it is a stream, without links
	info     fs.FileInfo // nil if nothing is there yet
	isStream bool
}

var descriptorFolder = regexp.MustCompile(`^/dev/fd$|^/proc/.*/fd$`)

const maxLinks = 40

// locate follows links one at a time: the last may dangle, and one through a descriptor is no name of a file.
func locate(path string) (destination, error) {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return destination{path, info, true}, nil
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return destination{}, cause(err)
	}
	for range maxLinks {
		named, base := filepath.Split(path) // which, unlike Dir, leaves link/.. alone
		folder, err := filepath.EvalSymlinks(named + ".")
		if err == nil {
			folder, err = filepath.Abs(folder)
		}
		if err != nil {
			return destination{}, fmt.Errorf("the folder %s does not exist", filepath.Dir(path))
		}
		path = filepath.Join(folder, base)
		target, err := os.Readlink(path)
		if isDescriptor := descriptorFolder.MatchString(folder); isDescriptor || err != nil {
			return destination{path, info, isDescriptor}, nil
		}
		if path = target; !filepath.IsAbs(target) {
			path = folder + string(filepath.Separator) + target
		}
	}
	return destination{}, errors.New("it leads through too many links")
}

// open adds to a stream, and otherwise starts a hidden draft beside the file.
func (d destination) open() (*os.File, error) {
	if d.isStream {
		// A descriptor opened afresh has its own offset, and what the original wrote next would cover ours.
		for _, standard := range []*os.File{os.Stdout, os.Stderr} {
			if info, err := standard.Stat(); err == nil && d.info != nil && os.SameFile(info, d.info) {
				return standard, nil
			}
		}
		return os.OpenFile(d.path, os.O_WRONLY|os.O_APPEND, 0)
	}
	mode := fs.FileMode(0o644)
	if d.info != nil {
		mode = d.info.Mode().Perm() | 0o200 // no more readable than the file, and still removable on Windows
	}
	return os.OpenFile(filepath.Join(filepath.Dir(d.path), ".mexcheck-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
}

func closeUnlessStandard(file *os.File) error {
	if file == os.Stdout || file == os.Stderr {
		return nil
	}
	return file.Close()
}

// cause leaves out the name of a draft, which the user never gave.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

func (f File) failure(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", f.Path, cause(err))
}

// Write gives the file its whole content.
func (f File) Write(data []byte) error {
	draft := f.Draft()
	defer draft.Abandon()
	if _, err := draft.Write(data); err != nil {
		return err
	}
	return Commit(draft)
}

// Draft is a file's next content, which takes its place only on [Commit].
type Draft struct {
	File
	IsEmpty bool // it holds no result, so it takes only a free place

	to     destination
	opened *os.File // nil until there is something to write
	buffer *bufio.Writer
	placed bool
}

// Draft starts the file's next content. Defer its [Draft.Abandon].
func (f File) Draft() *Draft { return &Draft{File: f} }

func (d *Draft) Write(p []byte) (n int, err error) {
	if d.opened == nil {
		if d.to, err = locate(d.Path); err == nil {
			if d.to.info == nil {
				d.to.info = d.to.aside() // for its mode
			}
			d.opened, err = d.to.open()
		}
		if err != nil {
			return 0, d.failure(err)
		}
		d.buffer = bufio.NewWriterSize(d.opened, 64<<10)
	}
	n, err = d.buffer.Write(p)
	return n, d.failure(err)
}

// Commit puts the drafts in their files' places, in order, once all of them are written.
func Commit(drafts ...*Draft) error {
	for _, d := range drafts {
		if err := d.close(); err != nil {
			return err
		}
	}
	for _, d := range drafts {
		if d.IsEmpty && d.HasContent() {
			continue
		}
		if !d.to.isStream {
			if err := os.Rename(d.opened.Name(), d.to.path); err != nil {
				return d.failure(err)
			}
		}
		if !d.IsEmpty && d.to.aside() != nil {
			os.Remove(d.to.path + asideSuffix) // if it stays, it is only in the way
		}
		d.opened, d.placed = nil, true
	}
	return nil
}

func (d *Draft) close() error {
	if _, err := d.Write(nil); err != nil {
		return err
	}
	err := d.buffer.Flush()
	if err == nil && !d.to.isStream {
		if d.to.info != nil {
			d.opened.Chmod(d.to.info.Mode().Perm()) // not every file system has modes
		}
		err = d.opened.Sync() // or a crash could leave the name on an empty file
	}
	if err == nil {
		err = closeUnlessStandard(d.opened)
	}
	return d.failure(err)
}

// IsPlaced reports whether the draft has become the file.
func (d *Draft) IsPlaced() bool { return d.placed }

// Abandon removes a draft that was not placed.
func (d *Draft) Abandon() {
	if d.opened == nil {
		return
	}
	closeUnlessStandard(d.opened)
	if !d.to.isStream {
		os.Remove(d.opened.Name())
	}
	d.opened = nil
}
