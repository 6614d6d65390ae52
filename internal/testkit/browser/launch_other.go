//go:build !linux

package browser

import "os/exec"

func endWithParent(*exec.Cmd) {}
