//go:build unix

package main

import (
	"bytes"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestALongClaimKilledAtSeededPointsGoesOn(t *testing.T) {
	const command = "exec mexcheck verify --game 0.104 --no-with-pass -e 197769597 -p 11770282 --require-least --json --jobs 1 --resume kept"
	folder, random := t.TempDir(), rand.New(rand.NewPCG(14, 4))
	page := func() (path string, text []byte) {
		if paths, _ := filepath.Glob(filepath.Join(folder, "kept", "claims", "[0-9a-f]*")); paths != nil {
			path = paths[0]
			text, _ = os.ReadFile(path)
		}
		return path, text
	}
	// killAfterASave returns what the run said.
	killAfterASave := func() string {
		_, before := page()
		var said bytes.Buffer
		run := exec.Command("sh", "-c", command)
		run.Dir, run.Stderr = folder, &said
		if err := run.Start(); err != nil {
			t.Fatal(err)
		}
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
			if _, now := page(); !bytes.Equal(now, before) {
				break
			}
		}
		time.Sleep(time.Duration(random.IntN(40)) * time.Millisecond)
		run.Process.Kill()
		run.Wait()
		return said.String()
	}

	killAfterASave()
	path, text := page()
	if len(text) == 0 {
		t.Fatal("nothing was saved")
	}
	text[len(text)/2] ^= 1
	if err := os.WriteFile(path, text, 0o644); err != nil {
		t.Fatal(err)
	}
	if said := killAfterASave(); !strings.Contains(said, filepath.Base(path)+" is damaged") {
		t.Errorf("of a damaged page it said %q", said)
	}

	// A limit on the size of files stands for a full disk, and the last page outlives it.
	_, before := page()
	if _, status := runUntil(t, folder, "ulimit -f 4; "+command, 0, nil); status != exitBroken {
		t.Errorf("it exits %d on a full disk", status)
	}
	if _, after := page(); !bytes.Equal(before, after) {
		t.Error("a full disk changed the page")
	}

	printed, status := runUntil(t, folder, command, 0, nil)
	if status != 0 || !strings.Contains(printed[0], `"status":"proved"`) || !strings.Contains(printed[0], resumedField) {
		t.Errorf("it exits %d with %s", status, printed)
	}
}
