package resume

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// attempt judges claims that are named for their results: a status, and "slow" if the time runs out.
// It returns those that were not read back.
func attempt(t *testing.T, path string, run Run, finished bool, claims ...string) (judged, notes []string) {
	t.Helper()
	folder := must(Open(path, run, func(format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) }))
	judge := folder.Around(func(_ context.Context, c certificate.Certificate) (proof.Result, error) {
		if judged = append(judged, c.ID); strings.HasSuffix(c.ID, "slow") {
			time.Sleep(run.Timeout)
		}
		return proof.Result{Status: proof.Status(strings.Fields(c.ID)[0]), Message: c.ID}, nil
	})
	for _, claim := range claims {
		result := must(judge(t.Context(), certificate.Certificate{ID: claim, Claim: certificate.Mention{}}))
		if result.Message != claim || !strings.HasPrefix(claim, string(result.Status)) || result.Resumed == slices.Contains(judged, claim) {
			t.Fatalf("%q gives %+v", claim, result)
		}
	}
	if finished {
		folder.Finished()
	}
	folder.Close()
	return judged, notes
}

var usual = Run{Version: "v1", Timeout: time.Minute}

func TestEachByteDamagedAndEachLengthCutShort(t *testing.T) {
	path, claims := t.TempDir(), []string{"proved", "refuted"}
	attempt(t, path, usual, true, claims...)
	file := must(filepath.Glob(filepath.Join(path, "*")))[0]
	whole := must(os.ReadFile(file))
	firstEnd := bytes.IndexByte(whole, '\n')
	for i := range whole {
		flipped, wantFlipped, wantCut := bytes.Clone(whole), claims[1:], claims[1:]
		if flipped[i] ^= 1; i <= firstEnd {
			wantFlipped, wantCut = claims[:1], claims
		}
		if i == firstEnd {
			wantFlipped = claims
		}
		for text, want := range map[string][]string{string(flipped): wantFlipped, string(whole[:i]): wantCut} {
			must(0, os.WriteFile(file, []byte(text), 0o644))
			isWholeLines := len(text) == 0 || len(text) == firstEnd+1
			if judged, notes := attempt(t, path, usual, true, claims...); !slices.Equal(judged, want) || (notes == nil) != isWholeLines {
				t.Fatalf("from %q, %q are judged, with the notes %q", text, judged, notes)
			}
			if judged, _ := attempt(t, path, usual, true, claims...); judged != nil {
				t.Fatalf("after %q, %q are lost again", text, judged)
			}
		}
	}
}

func TestAnotherRunsResultsAreNeverUsed(t *testing.T) {
	for name, change := range map[string]func(*Run){
		"version": func(r *Run) { r.Version = "v2" },
		"build":   func(r *Run) { r.Build = "aa" },
		"option":  func(r *Run) { r.Options.RequireLeast = true },
		"shard":   func(r *Run) { r.Shard.Count = 2 },
	} {
		path, other := t.TempDir(), usual
		change(&other)
		attempt(t, path, other, true, "proved")
		foreign := must(filepath.Glob(filepath.Join(path, "*")))[0]
		if judged, notes := attempt(t, path, usual, true, "proved"); len(judged) != 1 || len(notes) != 1 {
			t.Errorf("after another %s, %q are judged, with the notes %q", name, judged, notes)
		}
		for _, file := range must(filepath.Glob(filepath.Join(path, "*"))) {
			must(0, os.WriteFile(file, must(os.ReadFile(foreign)), 0o644))
		}
		if judged, _ := attempt(t, path, usual, true, "proved"); len(judged) != 1 {
			t.Errorf("a renamed file of another %s is used", name)
		}
	}
}

func TestWhatMoreTimeMightChangeIsKeptOnlyForTheSameRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		unsettled := []string{"undecided", "rejected", "refuted slow"}
		all := append([]string{"proved", "proved slow", "refuted"}, unsettled...)
		path, longer := t.TempDir(), usual
		longer.Timeout *= 2
		for i, step := range []struct {
			run      Run
			finished bool
			want     []string
		}{{usual, false, all}, {usual, false, nil}, {longer, false, unsettled}, {longer, true, nil}, {longer, true, unsettled}} {
			if judged, _ := attempt(t, path, step.run, step.finished, all...); !slices.Equal(judged, step.want) {
				t.Errorf("attempt %d judges %q", i+1, judged)
			}
		}
	})
}
