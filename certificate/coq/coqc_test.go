package coq

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/internal/testkit/testtool"
)

const closed = "Closed under the global context\n"

var (
	libraryDir string
	verifier   = proof.NewVerifier(proof.Options{})
)

func TestMain(m *testing.M) {
	var err error
	if libraryDir, err = os.MkdirTemp("", "mexcheck-coq"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(libraryDir)
	m.Run()
}

// compileLibrary runs once for all tests. It fails on a warning too, since users would see it.
var compileLibrary = sync.OnceValue(func() error {
	if err := writeOwnFiles(libraryDir, libraryTexts); err != nil {
		return err
	}
	for _, name := range libraryFiles {
		output, err := compile("coqc", filepath.Join(libraryDir, name)).CombinedOutput()
		if err != nil || len(output) > 0 {
			return fmt.Errorf("%s: %v\n%s", name, err, output)
		}
	}
	return nil
})

// coqc is the command that compiles a source against the library.
func coqc(t testing.TB, source string) *exec.Cmd {
	t.Helper()
	program := testtool.Need(t, "coqc")
	must(t, compileLibrary())
	path := filepath.Join(t.TempDir(), ClaimsFile)
	must(t, os.WriteFile(path, []byte(source), 0o644))
	return compile(program, path)
}

// compile runs beside the file, since coqc leaves caches in its working folder.
func compile(coqc, path string) *exec.Cmd {
	command := exec.Command(coqc, "-Q", libraryDir, "Mexcheck", path)
	command.Dir = filepath.Dir(path)
	return command
}

func mustAccept(t testing.TB, source string) (output string) {
	t.Helper()
	text, err := coqc(t, source).CombinedOutput()
	if err != nil {
		t.Fatalf("coqc: %v\n%s", err, text)
	}
	return string(text)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contents(t testing.TB, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(text)
}

// parse reads certificates from JSON or a table.
func parse(t testing.TB, text string) (all []certificate.Certificate) {
	t.Helper()
	_, err := read.Stream("test", strings.NewReader(text), read.Options{}, func(record read.Record) bool {
		must(t, record.Err)
		all = append(all, record.Certificate)
		return true
	})
	must(t, err)
	return all
}

func fixture(t testing.TB, name string) []certificate.Certificate {
	return parse(t, contents(t, "../../fixtures", name))
}

// exportTo returns the text of the theorems, all of which must be exported.
func exportTo(t testing.TB, dir string, certificates []certificate.Certificate) string {
	t.Helper()
	project, err := NewProject(dir)
	must(t, err)
	for _, c := range certificates {
		result, err := Judge{Verifier: verifier}.Verify(t.Context(), c)
		must(t, err)
		if project.Add(result) == "" {
			t.Fatalf("%s is %s: %s", c.Fingerprint(), result.Status, result.Message)
		}
	}
	must(t, project.Write())
	return contents(t, dir, ClaimsFile)
}

func export(t testing.TB, certificates []certificate.Certificate) string {
	t.Helper()
	return exportTo(t, t.TempDir(), certificates)
}

// trueTables is the paper's tables with their four errors put right: e for 0.45,
// and the printed values of that row and of three more, which are left out.
func trueTables(t testing.TB) []certificate.Certificate {
	tables := fixture(t, "horrocks-nowakowski-tables.csv")
	for i, c := range tables {
		claim := c.Claim.(certificate.Regularity)
		switch c.ID {
		case "Table 1 0.45":
			claim.Relation.E, claim.Values = 906, nil
		case "Table 1 0.72", "Table 1 4.3", "Table 1 4.7":
			claim.Values = nil
		}
		tables[i].Claim = claim
	}
	return tables
}
