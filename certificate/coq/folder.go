package coq

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2/maybe"
)

// ErrInTheWay marks a folder that cannot take an export without harm to something else.
var ErrInTheWay = errors.New("choose another folder")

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

// theoremFiles lists the files of an earlier export's theorems, whether or not they are there.
func theoremFiles(dir string) []string {
	names := []string{projectFile, ClaimsFile}
	entries, _ := os.ReadDir(dir) // a folder that cannot be read fails at its first file
	for _, entry := range entries {
		if partFile.MatchString(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names
}

func checkFolder(dir string) error {
	names := theoremFiles(dir)
	for _, module := range allModules() {
		names = append(names, module+".v")
	}
	for _, name := range names {
		path := filepath.Join(dir, name)
		text, err := os.ReadFile(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%w; %w", err, ErrInTheWay)
		}
		if err == nil && !strings.HasPrefix(string(text), mark(name)) {
			return fmt.Errorf("%s was not written by an export, and would be replaced; %w", path, ErrInTheWay)
		}
	}
	return nil
}

// removeTheorems removes what Coq compiled of them too, which Require would still load.
func removeTheorems(dir string) error {
	for _, name := range theoremFiles(dir) {
		endings := []string{"", "o", "os", "ok"}
		if name == projectFile {
			endings = endings[:1]
		}
		for _, ending := range endings {
			if err := os.Remove(filepath.Join(dir, name+ending)); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
	return nil
}

func writeOwnFiles(dir string, files iter.Seq2[string, string]) error {
	for name, text := range files {
		if err := writeOwnFile(dir, name, text); err != nil {
			return err
		}
	}
	return nil
}

// writeOwnFile leaves a file that is already right alone, so that make does not compile it again.
func writeOwnFile(dir, name, text string) error {
	path := filepath.Join(dir, name)
	if old, err := os.ReadFile(path); err == nil && string(old) == text {
		return nil
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return maybe.WriteFile(path, []byte(text), 0o644)
}
