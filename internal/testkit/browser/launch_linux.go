package browser

import (
	"os/exec"
	"syscall"
)

// endWithParent leaves no browser behind a test that panics or times out.
func endWithParent(c *exec.Cmd) { c.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
