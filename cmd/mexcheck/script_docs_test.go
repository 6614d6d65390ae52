package main

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")
	statedStatus = regexp.MustCompile(`# exits (\d+)$`)
)

// session types the commands of a page's console blocks, in order. Each
// must exit 0, or as its comment says, and print the lines shown below it, in
// which … stands for any text.
func session(ts *testscript.TestScript, args []string) {
	blocks := consoleBlock.FindAllStringSubmatch(ts.ReadFile(args[0]), -1)
	if blocks == nil {
		ts.Fatalf("%s has no commands", args[0])
	}
	for _, block := range blocks {
		for _, step := range strings.Split("\n"+strings.ReplaceAll(block[1], "\\\n", ""), "\n$ ")[1:] {
			command, shown, _ := strings.Cut(step, "\n")
			status := "0"
			if stated := statedStatus.FindStringSubmatch(command); stated != nil {
				status = stated[1]
			}
			ts.Logf("$ %s", command)
			exits(ts, []string{status, "bash", "-o", "pipefail", "-c", command})
			printed := ts.ReadFile("stdout") + ts.ReadFile("stderr")
			for line := range strings.Lines(shown) {
				pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSuffix(line, "\n")), "…", ".*")
				if strings.TrimSpace(line) != "" && !regexp.MustCompile(fmt.Sprintf("(?m)^%s$", pattern)).MatchString(printed) {
					ts.Fatalf("the page shows a line that is not printed: %s", line)
				}
			}
		}
	}
}

var quoted = regexp.MustCompile("`([^`]+)`")

// claims runs the command in each row of a page's tables, in order, and looks
// in what it prints for each phrase that the row's outcome quotes.
func claims(ts *testscript.TestScript, args []string) {
	printed := map[string]string{}
	for row := range strings.Lines(ts.ReadFile(args[0])) {
		cells := strings.Split(row, " | ")
		if !strings.HasPrefix(row, "| ") || strings.HasPrefix(row, "| Claim |") {
			continue
		}
		if len(cells) != 3 || !quoted.MatchString(cells[2]) {
			ts.Fatalf("this row checks nothing: %s", row)
		}
		command := strings.ReplaceAll(strings.Trim(cells[1], "`"), `\|`, "|")
		if _, ran := printed[command]; !ran {
			ts.Exec("bash", "-c", "{ "+command+"; } > printed.txt 2>&1") // many exit 1, as their outcomes say
			printed[command] = ts.ReadFile("printed.txt")
		}
		for _, phrase := range quoted.FindAllStringSubmatch(cells[2], -1) {
			if !strings.Contains(printed[command], phrase[1]) {
				ts.Fatalf("%s\ndoes not print %q, but\n%.2000s", command, phrase[1], printed[command])
			}
		}
	}
	if len(printed) == 0 {
		ts.Fatalf("%s has no claims", args[0])
	}
}
