package coq

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/internal/testkit/testtool"
)

const closed = "Closed under the global context\n"

var (
	long       = flag.Bool("coq.long", false, "compare Go and Coq on more claims, and check the larger ones")
	libraryDir string
	verifier   = proof.NewVerifier(proof.Options{})
	exacting   = proof.NewVerifier(proof.Options{RequireLeast: true})
)

func TestMain(m *testing.M) {
	flag.StringVar(&libraryDir, "coq.library", "", "a folder in which to keep the compiled library from one run to the next")
	flag.Parse()
	if libraryDir == "" {
		var err error
		if libraryDir, err = os.MkdirTemp("", "mexcheck-coq"); err != nil {
			panic(err)
		}
		defer os.RemoveAll(libraryDir)
	}
	m.Run()
}

func needLong(t testing.TB) {
	if t.Helper(); !*long {
		t.Skip("this needs -coq.long")
	}
}

// compileLibrary compiles what a source requires, unless it is up to date. It fails on a warning too, since users would see it.
func compileLibrary(source string) error {
	var modules []string
	for _, line := range requirement.FindAllStringSubmatch(source, -1) {
		modules = append(modules, slices.DeleteFunc(strings.Fields(line[1]), func(m string) bool { return !slices.Contains(allModules(), m) })...)
	}
	for _, module := range withRequirements(modules) {
		// A module's stamp is the text of all that it was compiled from.
		path, stamp := filepath.Join(libraryDir, module+".v"), ""
		for _, required := range withRequirements([]string{module}) {
			stamp += moduleText(required)
		}
		if old, _ := os.ReadFile(path + ".stamp"); string(old) == stamp {
			continue
		}
		if err := errors.Join(os.RemoveAll(path+".stamp"), os.WriteFile(path, []byte(moduleText(module)), 0o644)); err != nil {
			return err
		}
		if output, err := compile("coqc", path).CombinedOutput(); err != nil || len(output) > 0 {
			return fmt.Errorf("%s: %v\n%s", module, err, output)
		}
		if err := os.WriteFile(path+".stamp", []byte(stamp), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// coqc is the command that compiles a source against the library.
func coqc(t testing.TB, source string) *exec.Cmd {
	t.Helper()
	program := testtool.Need(t, "coqc")
	must(t, compileLibrary(source))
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

// theoremsOf exports certificates, true or false, each of which must become a theorem.
func theoremsOf(t testing.TB, certificates []certificate.Certificate) []numbered {
	t.Helper()
	return theoremsBy(t, verifier, certificates)
}

func theoremsBy(t testing.TB, verifier *proof.Verifier, certificates []certificate.Certificate) []numbered {
	t.Helper()
	var project Project
	for _, c := range certificates {
		result, err := Judge{Verifier: verifier, Refutations: true}.Verify(t.Context(), c)
		must(t, err)
		if project.Add(result) == "" {
			t.Fatalf("%s is %s: %s", c.Fingerprint(), result.Status, result.Message)
		}
	}
	return project.theorems
}

// export returns the text of the theorems, in one file however large.
func export(t testing.TB, certificates []certificate.Certificate) string {
	t.Helper()
	theorems := theoremsOf(t, certificates)
	return proofsText(theorems) + assumptionsText(theorems)
}

// mustProve has Coq accept the certificates, of which so many are false.
func mustProve(t testing.TB, certificates []certificate.Certificate, refutations int) (source string) {
	t.Helper()
	source = export(t, certificates)
	if count := strings.Count(source, " : ~ "); count != refutations {
		t.Errorf("there are %d refutations, not %d", count, refutations)
	}
	if output := mustAccept(t, source); output != closed {
		t.Errorf("coqc says:\n%s", output)
	}
	return source
}

// refusedText is a theorem with its statement changed, which Coq must refuse.
// Only Qed may fail: any other error, such as one of syntax, would show nothing about the checker.
func refusedText(t testing.TB, n numbered, old, new string) string {
	t.Helper()
	if !strings.Contains(n.statement, old) {
		t.Fatalf("%q is not in %s", old, n.statement)
	}
	return importsText(modulesOf([]numbered{n})) +
		fmt.Sprintf("Goal %s.\nProof. %s. all: fail. Fail Qed. Abort.\n", strings.Replace(n.statement, old, new, 1), n.tactic)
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
