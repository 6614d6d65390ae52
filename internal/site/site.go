// Package site builds the static site: the checker, which runs in the visitor's browser, and the atlas.
// It works from any folder of any static host, and asks for no file but its own.
package site

import (
	"bytes"
	"context"
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/internal/outfile"
	"github.com/mexcheck/mexcheck/internal/page"
)

//go:embed web/site.css
var styleSheet string

// Options says what a site is built from.
type Options struct {
	Version string
	Atlas   fs.FS              // a folder of tables that solve --csv wrote
	Key     *report.PrivateKey // signs the atlas's report; if nil, one is made and thrown away
}

// Site is each file's content, by its path with slashes.
type Site map[string][]byte

// Build compiles the checker and verifies the atlas. It needs the go command, and must run inside this module's source.
func Build(ctx context.Context, options Options) (Site, error) {
	s := Site{}
	if err := s.addPrograms(ctx); err != nil {
		return nil, err
	}
	if err := s.addChecker(options.Version); err != nil {
		return nil, err
	}
	return s, s.addAtlas(ctx, options)
}

func (s Site) addPage(name string, d page.Document) error {
	d.Style, d.UsesOwnFiles = styleSheet, true
	var text bytes.Buffer
	err := d.Write(&text)
	s[name] = text.Bytes()
	return err
}

// stamp goes in the query of an address, so that no cache serves the files of an earlier build.
func stamp(contents ...[]byte) string {
	return fmt.Sprintf("%.6x", sha256.Sum256(slices.Concat(contents...)))
}

// CheckFolder refuses a folder that holds something other than an earlier site, since writing could replace it.
func CheckFolder(folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	isProgram := func(entry fs.DirEntry) bool { return entry.Name() == programName }
	isVisible := func(entry fs.DirEntry) bool { return entry.Name()[0] != '.' }
	if slices.ContainsFunc(entries, isVisible) && !slices.ContainsFunc(entries, isProgram) {
		return fmt.Errorf("%s holds files that are not an earlier site; choose a new or empty folder", folder)
	}
	return nil
}

// Write makes the folder if need be. The program goes first, as it marks the folder as a site's.
func (s Site) Write(folder string) error {
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(s)), func(name string) bool { return name == programName })
	for _, name := range append([]string{programName}, others...) {
		path := filepath.Join(folder, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := outfile.Write(path, s[name]); err != nil {
			return err
		}
	}
	return nil
}
