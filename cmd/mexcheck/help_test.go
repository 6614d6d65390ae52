package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestEveryHelpFitsAScreenAndLeadsToTheRest(t *testing.T) {
	const screen = 50 // lines of 80 characters
	help := func(command, flag string) string {
		program := exec.Command("mexcheck", append(strings.Fields(command), flag)...)
		program.Env = append(os.Environ(), "COLUMNS=80")
		text, err := program.Output()
		if err != nil {
			t.Fatalf("mexcheck %s %s: %v", command, flag, err)
		}
		return string(text)
	}
	for _, listed := range listedCommand.FindAllStringSubmatch(help("", "--help"), -1) {
		command := listed[1]
		short := help(command, "--help")
		if lines := strings.Count(short, "\n"); lines > screen {
			t.Errorf("the help of %s has %d lines; give it usualFlags", command, lines)
		}
		if usualFlags[command] == "" {
			continue
		}
		example := strings.Index(short, "    mexcheck "+command)
		if example < 0 || example > strings.Index(short, "Flags:") || !strings.Contains(short, command+" --help-all") {
			t.Errorf("the help of %s should have an example first, and name --help-all:\n%s", command, short)
		}
		if all := help(command, "--help-all"); strings.Contains(short, restOfHelp) || !strings.Contains(all, restOfHelp) {
			t.Errorf("only --help-all should give the exit status of %s", command)
		}
	}
}
