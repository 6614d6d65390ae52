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

func checkFolder(dir string) error {
	for _, name := range append([]string{projectFile, ClaimsFile}, libraryFiles...) {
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
	for _, name := range []string{projectFile, ClaimsFile, "Claims.vo", "Claims.vos", "Claims.vok"} {
		if err := os.Remove(filepath.Join(dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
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
