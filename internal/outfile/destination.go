package outfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
)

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

// asideSuffix is one that no user would give a file of their own.
const asideSuffix = ".mexcheck-earlier"

// aside is the earlier output that was moved out of this place, or nil.
func (d destination) aside() fs.FileInfo {
	info, err := os.Stat(d.path + asideSuffix)
	if err != nil || d.isStream {
		return nil
	}
	return info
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
