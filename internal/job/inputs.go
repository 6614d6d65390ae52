package job

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/certificate/report"
)

// Input is one source of records.
type Input struct {
	Name string      // never an absolute path
	Info fs.FileInfo // nil unless it is a file
	Open func() (io.ReadCloser, error)

	CanRerun bool // Open may be called again
	IsFound  bool // in a folder, and so not named itself

	listsGames bool          // see [Games]
	isFlags    bool          // see [WithFlags]
	recalled   *Typed        // which gives its records and its digest, in place of any bytes
	reading    *read.Options // in place of the run's
}

// Bytes is an input held in memory.
func Bytes(name string, data []byte) Input {
	return Input{Name: name, CanRerun: true, Open: func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }}
}

// Hold keeps the text of an input that could be read only once, from when it is first opened.
func (in *Input) Hold() {
	if in.CanRerun {
		return
	}
	open := in.Open
	content := sync.OnceValues(func() ([]byte, error) {
		r, err := open()
		if err != nil {
			return nil, err
		}
		defer r.Close()
		return io.ReadAll(r)
	})
	in.CanRerun, in.Open = true, func() (io.ReadCloser, error) {
		text, err := content()
		return io.NopCloser(bytes.NewReader(text)), err
	}
}

// Resolve turns files, folders and - into inputs, and names what it skips in
// the folders. A path that cannot be read becomes an input that cannot be
// opened, so that it fails in its turn and the others are still judged.
func Resolve(args []string, stdin io.Reader, reading read.Options) (inputs []Input, skipped []string, err error) {
	if first := slices.Index(args, "-"); first >= 0 && slices.Contains(args[first+1:], "-") {
		return nil, nil, errors.New("standard input (-) can be given only once")
	}
	for i, name := range portableNames(args) {
		if args[i] == "-" {
			inputs = append(inputs, Input{Name: "-", Open: func() (io.ReadCloser, error) { return io.NopCloser(stdin), nil }})
		} else if info, err := os.Stat(args[i]); err != nil {
			inputs = append(inputs, unreadable(name, err))
		} else if info.IsDir() {
			found, passedOver := walk(name, args[i], reading)
			inputs, skipped = append(inputs, found...), append(skipped, passedOver...)
		} else {
			inputs = append(inputs, file(name, args[i], info))
		}
	}
	return inputs, skipped, nil
}

// namedAsGame matches a name such as .137, which only looks hidden.
var namedAsGame = regexp.MustCompile(`^\.([0-9]|[A-Fa-f][0-9A-Fa-f]*([^A-Za-z]|$))`)

// walk lists a folder in order of name. Hidden folders and macOS's ._ files
// belong to other programs, and a linked folder could lead in a circle.
func walk(name, folder string, reading read.Options) (inputs []Input, skipped []string) {
	fs.WalkDir(os.DirFS(folder), ".", func(relative string, entry fs.DirEntry, err error) error {
		entryName, entryPath := path.Join(name, relative), filepath.Join(folder, relative)
		switch {
		case err != nil:
			inputs = append(inputs, unreadable(entryName, err))
		case relative != "." && entry.IsDir() && strings.HasPrefix(entry.Name(), ".") && !namedAsGame.MatchString(entry.Name()):
			skipped = append(skipped, entryName+"/")
			return fs.SkipDir
		case entry.IsDir():
		case strings.HasPrefix(entry.Name(), "._"):
			skipped = append(skipped, entryName)
		default:
			if info, err := os.Stat(entryPath); err != nil && (read.HasKnownExtension(relative) || !errors.Is(err, fs.ErrNotExist)) {
				inputs = append(inputs, unreadable(entryName, err))
			} else if err == nil && info.Mode().IsRegular() && mayHoldClaim(entryPath, reading) {
				found := file(entryName, entryPath, info)
				found.IsFound = true
				inputs = append(inputs, found)
			} else {
				skipped = append(skipped, entryName)
			}
		}
		return nil
	})
	if len(inputs) == 0 {
		inputs = []Input{unreadable(name, errors.New("the folder holds no record: no file in it holds a claim"))}
	}
	return inputs, skipped
}

// mayHoldClaim is true of a file that cannot be read, which then fails in its turn.
func mayHoldClaim(path string, reading read.Options) bool {
	f, err := os.Open(path)
	if err != nil {
		return true
	}
	defer f.Close()
	return read.MayHoldClaim(filepath.Base(path), f, reading) && !isReport(f)
}

// isReport lets a signed report live in the folder that it is about. It must be nothing else, or a claim could hide behind it.
func isReport(f *os.File) bool {
	text := io.NewSectionReader(f, 0, math.MaxInt64) // from its start again
	start, _ := io.ReadAll(io.LimitReader(text, 64))
	if !bytes.HasPrefix(start, []byte(`{"payloadType":`)) && !bytes.HasPrefix(start, []byte(`{"mediaType":`)) {
		return false
	}
	rest, readErr := io.ReadAll(text)
	_, err := report.Inspect(append(start, rest...))
	return err == nil && readErr == nil
}

func file(name, path string, info fs.FileInfo) Input {
	return Input{Name: name, Info: info, CanRerun: info.Mode().IsRegular(), Open: func() (io.ReadCloser, error) {
		f, err := os.Open(path)
		return f, withoutPath(err)
	}}
}

func unreadable(name string, err error) Input {
	return Input{Name: name, CanRerun: true, Open: func() (io.ReadCloser, error) { return nil, withoutPath(err) }}
}

// withoutPath keeps absolute paths out of results.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot be read: %w", pathErr.Err)
	}
	return err
}

// portableNames names a relative path by itself, and an absolute one by the
// fewest last elements that tell it from the other absolute paths.
func portableNames(args []string) []string {
	names, endings := make([]string, len(args)), map[string]int{}
	eachEnding := func(name string, visit func(ending string) bool) {
		for i := len(name) - 1; i >= 0 && (name[i] != '/' || visit(name[i+1:])); i-- {
		}
	}
	counted := map[string]bool{}
	for i, arg := range args {
		if names[i] = filepath.ToSlash(filepath.Clean(arg)); filepath.IsAbs(arg) && !counted[names[i]] {
			counted[names[i]] = true
			eachEnding(names[i], func(ending string) bool { endings[ending]++; return true })
		}
	}
	for i, arg := range args {
		if filepath.IsAbs(arg) {
			eachEnding(names[i], func(ending string) bool { names[i] = ending; return endings[ending] > 1 })
		}
		if names[i] = strings.ToValidUTF8(names[i], "\uFFFD"); names[i] == read.FlagsInput || names[i] == Games(nil).Name {
			names[i] = "./" + names[i] // so that it is not taken for what was typed
		}
	}
	return names
}
