package proof_test

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/mexcheck/mexcheck/"

// importsUnder returns the imports of each package at or below a folder, tests aside.
func importsUnder(t *testing.T, folder string) map[string][]string {
	imports := map[string][]string{}
	err := filepath.WalkDir(filepath.Join("../..", folder), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if found, err := build.ImportDir(path, 0); err == nil {
			imports[strings.TrimPrefix(filepath.ToSlash(path), "../../")] = found.Imports
		}
		return nil
	})
	if err != nil || len(imports) == 0 {
		t.Fatalf("no package under %s: %v", folder, err)
	}
	return imports
}

// This keeps the table under "What must be trusted" in SPEC.md true.
func TestWhatEachTierImports(t *testing.T) {
	pure := []string{"cmp", "context", "encoding/binary", "encoding/json", "errors", "fmt", "iter", "math", "math/big", "math/bits", "slices", "strings"}
	for core, ours := range map[string][]string{
		"engine":                            nil,
		"certificate":                       {"engine", "engine/genus"},
		"certificate/proof/internal/window": {"engine", "certificate"},
		"certificate/proof/internal/kernel/automaton": {"engine", "certificate"},
	} {
		for _, path := range importsUnder(t, core)[core] {
			if !slices.Contains(pure, path) && !slices.Contains(ours, strings.TrimPrefix(path, module)) {
				t.Errorf("%s imports %s, but must do no I/O and use no other library", core, path)
			}
		}
	}
	for name, imports := range importsUnder(t, "engine") {
		for _, path := range imports {
			if strings.HasPrefix(path, module) && !strings.HasPrefix(path, module+"engine") {
				t.Errorf("%s imports %s, but an engine must never see a claim", name, path)
			}
		}
	}
	for name, imports := range importsUnder(t, "certificate") {
		for _, path := range imports {
			if strings.HasPrefix(path, module+"internal/") && (name != "certificate/proof" || path != module+"internal/search") {
				t.Errorf("%s imports %s, which is not trusted", name, path)
			}
		}
	}
}
