package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/mexcheck/mexcheck/internal/testtool"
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
			const prefix = "have:"
			if len(condition) <= len(prefix) || condition[:len(prefix)] != prefix {
				return false, errors.New("unknown condition " + condition)
			}
			_, err := exec.LookPath(condition[len(prefix):])
			if testtool.Required() {
				return err == nil, err
			}
			return err == nil, nil
		},
		Cmds: scriptCommands,
	})
}

var scriptCommands = map[string]func(*testscript.TestScript, bool, []string){
	"exits": exits,
}

// exits is "exits STATUS PROGRAM ARG...": exec, demanding that very status.
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits STATUS PROGRAM ARG...")
	}
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d, not %s", status, args[0])
	}
}
