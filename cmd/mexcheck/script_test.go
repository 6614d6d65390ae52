package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/mexcheck/mexcheck/internal/testkit/testtool"
)

const repository = "../.."

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"mexcheck": main}) }

// TestScripts runs the stories. Each begins in a folder that holds a copy of fixtures/.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join(repository, "testscript"),
		RequireExplicitExec: true,
		RequireUniqueNames:  true,
		Setup: func(env *testscript.Env) error {
			home := filepath.Join(env.WorkDir, ".home")
			for _, variable := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
				env.Setenv(variable, home)
			}
			root, err := filepath.Abs(repository)
			env.Setenv("REPOSITORY", root)
			return errors.Join(err, os.Mkdir(home, 0o700), os.CopyFS(filepath.Join(env.WorkDir, "fixtures"), os.DirFS(filepath.Join(root, "fixtures"))))
		},
		// "[!have:cosign] skip" skips without the program, and fails where programs are required.
		Condition: func(condition string) (bool, error) {
			if condition == "ci" {
				return testtool.Required(), nil
			}
			program, known := strings.CutPrefix(condition, "have:")
			if !known {
				return false, errors.New("unknown condition " + condition)
			}
			_, err := exec.LookPath(program)
			if testtool.Required() {
				return err == nil, err
			}
			return err == nil, nil
		},
		Cmds: scriptCommands,
	})
}
