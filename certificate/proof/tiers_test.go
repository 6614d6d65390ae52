package proof_test

import (
	"bytes"
	"fmt"
	"go/build"
	"io/fs"
	"os"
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
	pure := []string{"bytes", "cmp", "context", "encoding/binary", "encoding/json", "errors", "fmt", "iter", "math", "math/big", "math/bits", "maps", "reflect", "regexp", "slices", "sort", "strconv", "strings", "unicode", "unicode/utf8"}
	const kernel = "certificate/internal/kernel"
	for _, core := range []struct {
		folder string
		below  bool     // the packages below it too
		ours   []string // the prefixes of what it may import of this module
	}{
		{"engine", false, nil},
		{"certificate", false, []string{"engine", "certificate/internal/"}},
		{"certificate/internal/plan", false, []string{"certificate"}},
		{kernel, true, []string{"engine", "certificate/internal/", kernel}},
	} {
		for name, imports := range importsUnder(t, core.folder) {
			for _, path := range imports {
				local, isOurs := strings.CutPrefix(path, module)
				allowed := slices.Contains(pure, path) || isOurs && (local == "certificate" && name != "engine" ||
					slices.ContainsFunc(core.ours, func(prefix string) bool { return strings.HasPrefix(local, prefix) }))
				if !allowed && (core.below || name == core.folder) {
					t.Errorf("%s imports %s, but must use no strategy, I/O, clock or other library", name, path)
				}
			}
		}
	}
	// What is trusted of ours under certificate/internal must be as pure as the kernel.
	for _, imports := range importsUnder(t, kernel) {
		for _, path := range imports {
			if local := strings.TrimPrefix(path, module); strings.HasPrefix(local, "certificate/internal/") {
				for _, further := range importsUnder(t, local)[local] {
					if !slices.Contains(pure, further) && further != module+"certificate" && further != module+"engine" {
						t.Errorf("the kernel imports %s, which imports %s", local, further)
					}
				}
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
			if strings.HasPrefix(path, module+"internal/") {
				t.Errorf("%s imports %s, which is not trusted", name, path)
			}
		}
	}
}

func TestTheSpecificationGivesTheKernelsSize(t *testing.T) {
	spec, err := os.ReadFile("../../SPEC.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, pattern := range []string{"internal/kernel/*.go", "internal/kernel/*/*.go"} {
		files, _ := filepath.Glob(pattern)
		lines := 0
		for _, file := range files {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			if !strings.HasSuffix(file, "_test.go") {
				lines += bytes.Count(text, []byte("\n"))
			}
		}
		hundreds := (lines + 50) / 100
		if size := fmt.Sprintf("about %d,%d00 lines", hundreds/10, hundreds%10); !bytes.Contains(spec, []byte(size)) {
			t.Errorf("%s is %s, and SPEC.md does not say so", pattern, size)
		}
	}
}
