package output

import (
	"io"
	"strings"
	"testing"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/view"
)

func TestAJUnitFilePast30MBGetsAWarning(t *testing.T) {
	// The size is set through the headline, since rendering that many results is slow.
	for size, want := range map[int64]bool{30_000_000: false, 30_000_001: true} {
		var run view.Run
		var alone, stderr strings.Builder
		note := Console{Stderr: &stderr}.Note
		if err := writeJUnit(&alone, run, note); err != nil {
			t.Fatal(err)
		}
		run.Verdict = proof.Verdict(strings.Repeat("X", int(size)-alone.Len()))
		if err := writeJUnit(io.Discard, run, note); err != nil || strings.Contains(stderr.String(), "at most 30 MB") != want {
			t.Errorf("%d bytes give %q, and %v", size, &stderr, err)
		}
	}
}
