// Package testtool finds the outside programs that some tests need.
package testtool

import (
	"os"
	"os/exec"
	"testing"
)

// Required reports whether a missing program is a failure, as it is in CI,
// where a skipped test would pass for one that ran.
func Required() bool { return os.Getenv("MEXCHECK_REQUIRE_TOOLS") == "1" }

// Need returns the path of a program. Without it the test is skipped, or fails if [Required].
func Need(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil && Required() {
		t.Fatalf("%s must be installed: %v", program, err)
	}
	if err != nil {
		t.Skipf("skipped because %s is not installed", program)
	}
	return path
}
