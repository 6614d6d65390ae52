// Package outfile writes a command's output files, and loses nothing.
//
// [Set.Claim] runs before the work. It refuses an output
// that cannot be written, or that would replace anything but an earlier output of
// its own [Kind]. A file is then replaced whole or not at all, and keeps its mode.
// A device, a pipe or a descriptor such as /dev/stdout is only ever added to.
package outfile

import (
	"bufio"
	"fmt"
	"os"
)

// File is an output. What is written to it is a draft, which takes its place only on [Commit].
type File struct {
	Path     string
	Kind     Kind
	IsEmpty  bool // the draft holds no result, so it takes only a free place
	IsPlaced bool // the draft has become the file

	to     destination
	opened *os.File // nil until there is something to write
	buffer *bufio.Writer
}

func (f *File) failure(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", f.Path, cause(err))
}

// Write gives a path its whole content.
func Write(path string, data []byte) error {
	f := &File{Path: path}
	defer f.Abandon()
	if _, err := f.Write(data); err != nil {
		return err
	}
	return Commit(f)
}

func (f *File) Write(p []byte) (n int, err error) {
	if f.opened == nil {
		if f.to, err = locate(f.Path); err == nil {
			if f.to.info == nil {
				f.to.info = f.to.aside() // for its mode
			}
			f.opened, err = f.to.open()
		}
		if err != nil {
			return 0, f.failure(err)
		}
		f.buffer = bufio.NewWriterSize(f.opened, 64<<10)
	}
	n, err = f.buffer.Write(p)
	return n, f.failure(err)
}

// Commit puts the drafts in their files' places, in order, once all of them are written.
func Commit(files ...*File) error {
	for _, f := range files {
		if err := f.close(); err != nil {
			return err
		}
	}
	for _, f := range files {
		if f.IsEmpty && f.HasContent() {
			continue
		}
		if !f.to.isStream {
			if err := os.Rename(f.opened.Name(), f.to.path); err != nil {
				return f.failure(err)
			}
		}
		if !f.IsEmpty && f.to.aside() != nil {
			os.Remove(f.to.path + asideSuffix) // if it stays, it is only in the way
		}
		f.opened, f.IsPlaced = nil, true
	}
	return nil
}

func (f *File) close() error {
	if _, err := f.Write(nil); err != nil {
		return err
	}
	err := f.buffer.Flush()
	if err == nil && !f.to.isStream {
		if f.to.info != nil {
			f.opened.Chmod(f.to.info.Mode().Perm()) // not every file system has modes
		}
		err = f.opened.Sync() // or a crash could leave the name on an empty file
	}
	if err == nil {
		err = closeUnlessStandard(f.opened)
	}
	return f.failure(err)
}

// Abandon removes a draft that was not placed.
func (f *File) Abandon() {
	if f.opened == nil {
		return
	}
	closeUnlessStandard(f.opened)
	if !f.to.isStream {
		os.Remove(f.opened.Name())
	}
	f.opened = nil
}
