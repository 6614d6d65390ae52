// Package licences gathers the terms that must go with a compiled program.
package licences

import (
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// The Go project gives this module the same licence and patent grant as Go itself,
// whose own files a distribution such as Debian's leaves out of GOROOT.
const licensedAsGo = "golang.org/x/text"

var termsFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)(\.txt|\.md)?$`)

// Of returns the licences of Go, and of each library that a package includes on
// any of the targets, such as "js/wasm". It must run inside this module's source.
func Of(ctx context.Context, targets []string, pkg string) ([]byte, error) {
	folders := map[string]string{}
	for _, target := range targets {
		system, processor, _ := strings.Cut(target, "/")
		var complaints strings.Builder
		list := exec.CommandContext(ctx, "go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", pkg)
		list.Env, list.Stderr = append(os.Environ(), "GOOS="+system, "GOARCH="+processor), &complaints
		listing, err := list.Output()
		if err != nil {
			return nil, fmt.Errorf("go list failed: %w\n%s", err, &complaints)
		}
		for line := range strings.Lines(string(listing)) {
			module, folder, _ := strings.Cut(strings.TrimSpace(line), " ")
			folders[module] = folder
		}
	}
	folders["Go"] = folders[licensedAsGo]

	// The Mozilla Public License asks that those who are given a program be told this.
	text := []byte("Each library is used unchanged, and its source is at the address that names it.\n\n")
	for _, module := range slices.Sorted(maps.Keys(folders)) {
		terms, err := termsIn(folders[module])
		if err != nil {
			return nil, fmt.Errorf("the program includes %s, whose licence must go with it: %w", module, err)
		}
		text = fmt.Appendf(text, "==== %s ====\n\n%s", module, terms)
	}
	return text, nil
}

func termsIn(folder string) (terms []byte, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if termsFile.MatchString(entry.Name()) {
			text, err := os.ReadFile(filepath.Join(folder, entry.Name()))
			if err != nil {
				return nil, err
			}
			terms = fmt.Appendf(terms, "%s\n", text)
		}
	}
	if terms == nil {
		return nil, fmt.Errorf("%s holds none", folder)
	}
	return terms, nil
}
