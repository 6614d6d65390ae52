package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mexcheck/mexcheck/internal/testkit/testtool"
)

// The docs' commands are run on the library's example, in a folder beside the clone.
func TestTheRecipeForUsingTheLibrary(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	page, err := os.ReadFile(filepath.Join(repository, "docs", "development.md"))
	check(err)
	recipe := regexp.MustCompile(`(?m)(^    .*\n)*^    go mod edit -replace .*\n(    .*\n)*`).Find(page)
	example, err := os.ReadFile(filepath.Join(repository, "certificate", "proof", "example_test.go"))
	check(err)
	program := strings.NewReplacer("package proof_test", "package main", "func Example()", "func main()").Replace(string(example))
	_, shown, _ := strings.Cut(program, "// Output:\n")
	want := strings.ReplaceAll(strings.TrimSuffix(shown, "}\n"), "\t// ", "")

	bash, folder := testtool.Need(t, "bash"), t.TempDir()
	clone, err := filepath.Abs(repository)
	check(err)
	check(os.Symlink(clone, filepath.Join(folder, "mexcheck")))
	check(os.Mkdir(filepath.Join(folder, "mine"), 0o700))
	check(os.WriteFile(filepath.Join(folder, "mine", "main.go"), []byte(program), 0o600))

	// Tidying reads the libraries' tests too, which a build leaves out of the module cache.
	if output, err := exec.Command("go", "-C", clone, "mod", "tidy", "-diff").CombinedOutput(); err != nil {
		t.Fatalf("%v:\n%s", err, output)
	}
	var complaints strings.Builder
	command := exec.Command(bash, "-ec", string(recipe))
	command.Dir, command.Stderr = filepath.Join(folder, "mine"), &complaints
	command.Env = append(os.Environ(), "GOPROXY=off", "GOSUMDB=off", "GOWORK=off")
	if got, err := command.Output(); err != nil || want == "" || string(got) != want {
		t.Errorf("%s\nprints\n%s\nand not\n%s\n%v: %s", recipe, got, want, err, &complaints)
	}
}
