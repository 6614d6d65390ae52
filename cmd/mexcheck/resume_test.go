//go:build unix

package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const resumedField = `,"resumed":true`

// runUntil gives a run's results, and sends it the signal once it has printed that many. TestMain has put mexcheck on the path.
func runUntil(t *testing.T, folder, command string, results int, signal os.Signal) (printed []string, status int) {
	t.Helper()
	run := exec.Command("sh", "-c", command)
	run.Dir = folder
	stdout, err := run.StdoutPipe()
	if err == nil {
		err = run.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if printed = append(printed, lines.Text()); len(printed) == results {
			run.Process.Signal(signal)
		}
	}
	run.Wait()
	return printed, run.ProcessState.ExitCode()
}

func TestARunKilledAtSeededPointsGoesOn(t *testing.T) {
	var table strings.Builder
	table.WriteString("game,with_pass,e,p\n")
	for row := range 600 {
		fmt.Fprintf(&table, "0.77,false,%d,%d\n", 66+row%10, 12*(1+row/10)-row%7/6)
	}
	for _, command := range []string{"verify table.csv", "solve '0.[23][0-3][0-3][0-3][0-3]' --max-heaps 300"} {
		folder, random := t.TempDir(), rand.New(rand.NewPCG(14, 2))
		if err := os.WriteFile(filepath.Join(folder, "table.csv"), []byte(table.String()), 0o644); err != nil {
			t.Fatal(err)
		}
		command = "exec mexcheck " + command + " --json"
		want, wantStatus := runUntil(t, folder, command, 0, nil)
		command += " --resume kept"

		// A limit on the size of files stands for a full disk, and cuts a line short.
		got, status := runUntil(t, folder, fmt.Sprintf("ulimit -f %d; %s", 8+random.IntN(8), command), 0, nil)
		if status != exitBroken {
			t.Fatalf("%s exits %d on a full disk", command, status)
		}
		seen := len(got)
		for _, signal := range []os.Signal{syscall.SIGKILL, syscall.SIGINT, syscall.SIGKILL, nil} {
			// A signal comes in time, since the pipe holds far fewer results than remain. The last run is left alone.
			stopAt := 0
			if signal != nil {
				stopAt = seen + 1 + random.IntN(len(want)/6)
			}
			if got, status = runUntil(t, folder, command, stopAt, signal); (status == wantStatus) != (signal == nil) {
				t.Fatalf("%s exits %d after the signal %v", command, status, signal)
			}
			if resumed := strings.Count(strings.Join(got[:seen], ""), resumedField); resumed < seen {
				t.Fatalf("%s had printed %d results, and reads back only %d", command, seen, resumed)
			}
			seen = stopAt
		}
		for i := range got {
			got[i] = strings.Replace(got[i], resumedField, "", 1)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", command, diff)
		}
	}
}
