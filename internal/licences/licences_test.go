package licences

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestAGoWithoutItsLicenceStillGivesEveryLicence(t *testing.T) {
	printed, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	root, bare := strings.TrimSpace(string(printed)), t.TempDir()
	for _, name := range []string{"VERSION", "go.env", "bin", "lib", "pkg", "src"} {
		if err := os.Symlink(filepath.Join(root, name), filepath.Join(bare, name)); err != nil {
			t.Skip("skipped because no link can be made:", err)
		}
	}
	t.Setenv("GOROOT", bare)
	text, err := Of(t.Context(), []string{"linux/amd64", "windows/amd64"}, "../../cmd/mexcheck")
	if err != nil {
		t.Fatal(err)
	}
	// Where Go has its own file, that is the text which must be given for it.
	own, _ := os.ReadFile(filepath.Join(root, "LICENSE"))
	for module, want := range map[string]string{
		"Go":                              string(own),
		"github.com/alecthomas/kong":      "Alec Thomas", // in COPYING
		"github.com/willabides/kongplete": "MIT License",
		"golang.org/x/sys":                "Additional IP Rights Grant",
	} {
		_, terms, _ := strings.Cut(string(text), "==== "+module+" ====\n")
		if terms, _, _ = strings.Cut(terms, "\n==== "); !strings.Contains(terms, want) || !strings.Contains(terms, "Copyright") {
			t.Errorf("%s has the terms %q", module, terms)
		}
	}
}

func TestALibraryWithoutALicenceIsRefused(t *testing.T) {
	if terms, err := termsIn("."); err == nil {
		t.Errorf("got the terms %q", terms)
	}
}
