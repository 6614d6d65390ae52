package fast

import (
	"fmt"
	"testing"
	"time"

	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/fast/internal/simd"
)

// BenchmarkHardPass lists the splits of a game whose G has no period in reach.
func BenchmarkHardPass(b *testing.B) {
	for level := range simd.Best() + 1 {
		b.Run(level.String(), func(b *testing.B) {
			for b.Loop() {
				s := newSetup(parse(b, "0.354"), Options{Workers: 1})
				s.level = level
				values(b, newEngine(s), true, 40000)
			}
		})
	}
}

// BenchmarkRulesets reports the time of a heap, how the time grows from N heaps
// to 10N, and how many times its estimate the longer run takes.
func BenchmarkRulesets(b *testing.B) {
	for _, run := range []struct {
		game  string
		rule  engine.PassRule // or no pass
		heaps int
	}{
		{"subtraction(13,24,42,53,66)", "", 2e6}, {"subtraction(13,24,42,53,66)", engine.OneTimePass, 1e6},
		{"subtraction(13,24,42,53,10000000)", "", 2e6},
		{"allbut(4,9,26,30)", "", 1e6}, {"allbut(4,9,26,30)", engine.HeapPass, 1e6}, {"allbut(4,9,26,1000000)", "", 1e6},
		{"0.1(23)", "", 1e6}, {"laskers-nim", "", 5e3}, {"0.354", engine.HeapPass, 2e4},
	} {
		b.Run(fmt.Sprintf("%s/pass=%s", run.game, run.rule), func(b *testing.B) {
			code, withPass := parse(b, run.game), run.rule != ""
			var elapsed [2]time.Duration
			for b.Loop() {
				for i, heaps := range []int{run.heaps, 10 * run.heaps} {
					start := time.Now()
					values(b, New(code, Options{Workers: 1, PassRule: run.rule}), withPass, heaps)
					elapsed[i] += time.Since(start)
				}
			}
			estimate, _ := Estimate(code, withPass, int64(10*run.heaps))
			b.ReportMetric(float64(elapsed[1])/float64(b.N*10*run.heaps), "ns/heap")
			b.ReportMetric(float64(elapsed[1])/float64(elapsed[0]), "time(10N)/time(N)")
			b.ReportMetric(elapsed[1].Seconds()/float64(b.N)/estimate, "time/estimate")
		})
	}
}
