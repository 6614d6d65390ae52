package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"

	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/internal/run/audit"
)

// writeFile replaces a file atomically. A device, a pipe or a link is written
// through instead, since renaming would replace the thing itself.
func writeFile(path string, data []byte) error {
	write := maybe.WriteFile
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		write = os.WriteFile
	}
	if err := write(path, data, 0o644); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// checkOutputs refuses, before any work is done, outputs that could not be
// written, or that would replace each other or a file that the command reads.
// Empty paths are ignored.
func checkOutputs(outputs []string, inputs []audit.Input, alsoRead ...string) error {
	for _, path := range alsoRead {
		if info, err := os.Stat(path); err == nil {
			inputs = append(inputs[:len(inputs):len(inputs)], audit.Input{Name: path, Info: info})
		}
	}
	seen := map[string]bool{}
	for _, path := range outputs {
		if path == "" {
			continue
		}
		absolute, _ := filepath.Abs(path)
		info, err := os.Stat(path)
		switch folder, folderErr := os.Stat(filepath.Dir(path)); {
		case path == "-":
			return usageError("an output must be a file; - is not one")
		case folderErr != nil || !folder.IsDir():
			return usageError("cannot write %s: the folder %s does not exist", path, filepath.Dir(path))
		case err == nil && info.IsDir():
			return usageError("cannot write %s: it is a folder", path)
		case seen[absolute] && (err != nil || info.Mode().IsRegular()):
			return usageError("two outputs are both %s", path)
		}
		seen[absolute] = true
		for _, input := range inputs {
			if isSameFile(input.Info, info) {
				return usageError("writing %s would destroy %s, which this command reads; name another file", path, input.Name)
			}
		}
		if err == nil && info.Mode().IsRegular() && holdsCertificates(path) {
			return usageError("writing %s would destroy the certificates in it; name another file", path)
		}
	}
	return nil
}

// holdsCertificates catches an output whose name was left out, so that it took the name of an input.
func holdsCertificates(path string) (holds bool) {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	read.Stream(path, file, read.Options{WithPass: new(false)}, func(first read.Record) bool {
		holds = first.Err == nil
		return false
	})
	return holds
}

// discardOldOutputs makes sure that a run which stops early leaves no earlier output to be taken for its own.
func discardOldOutputs(paths ...string) (err error) {
	for _, path := range paths {
		if entry, missing := os.Lstat(path); missing == nil && entry.Mode().IsRegular() {
			err = errors.Join(err, os.Remove(path))
		} else if target, missing := os.Stat(path); missing == nil && target.Mode().IsRegular() {
			err = errors.Join(err, os.Truncate(path, 0))
		}
	}
	return err
}

// statStream describes a standard stream that is redirected to or from a file.
func statStream(stream any) os.FileInfo {
	if file, ok := stream.(*os.File); ok {
		if info, err := file.Stat(); err == nil {
			return info
		}
	}
	return nil
}
