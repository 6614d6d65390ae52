package outfile

import (
	"io"
	"os"
	"regexp"

	"github.com/mexcheck/mexcheck/certificate/read"
)

// Kind is what one flag writes.
type Kind struct {
	Name  string               // as in "an earlier JUnit file"
	Wrote func(io.Reader) bool // whether a file's text is an output of this kind

	// Passes, if set, reports whether such an output tells of a pass. See [File.SetAside].
	Passes func(io.Reader) bool

	// Loses, if set, names what an earlier output holds that this command would not write again, or is empty.
	Loses func(io.Reader) (string, error)
}

// A file's start is enough to say what it is.
const startBytes = 256 << 10

// Matching recognises an output by a regular expression, which is sought in the file's start.
func Matching(pattern string) func(io.Reader) bool {
	mark := regexp.MustCompile(pattern)
	return func(r io.Reader) bool {
		start, _ := io.ReadAll(io.LimitReader(r, startBytes))
		return mark.Match(start)
	}
}

var isKey = Matching(`-----BEGIN [A-Z0-9 ]*KEY|(ssh-\w+|ecdsa-sha2-\w+)(@\S+)? AAAA|^PuTTY-User-Key-File`)

// HasContent reports whether writing the output would replace anything.
func (f *File) HasContent() bool {
	d, err := locate(f.Path)
	return err == nil && !d.isStream && d.info != nil && d.info.Size() > 0
}

// Read gives use the text of the file that is there now.
func (f *File) Read(use func(io.Reader) error) error {
	file, err := os.Open(f.Path)
	if err != nil {
		return cause(err)
	}
	defer file.Close()
	return use(read.UTF8(file))
}

func (f *File) is(test func(io.Reader) bool) (is bool, err error) {
	err = f.Read(func(r io.Reader) error {
		is = test(r)
		return nil
	})
	return is, err
}

// Loss names what would be lost if the output were written, or is empty.
func (f *File) Loss() (lost string, err error) {
	if !f.HasContent() {
		return "", nil
	}
	if isOwn, err := f.is(f.Kind.Wrote); !isOwn {
		return "what it holds, which is not an earlier " + f.Kind.Name, err
	}
	if f.Kind.Loses != nil {
		err = f.Read(func(r io.Reader) (err error) {
			lost, err = f.Kind.Loses(r)
			return err
		})
	}
	return lost, err
}
