package coq

import (
	"fmt"
	"syscall"
	"testing"
	"time"

	"github.com/mexcheck/mexcheck/certificate"
)

// measure reports the processor time and peak memory of coqc, with the library already compiled.
func measure(b *testing.B, source string) (processor time.Duration) {
	var peakKiB int64
	mustAccept(b, claimsImports)
	for b.Loop() {
		command := coqc(b, source)
		must(b, command.Run())
		processor += command.ProcessState.UserTime() + command.ProcessState.SystemTime()
		peakKiB = max(peakKiB, int64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss))
	}
	processor /= time.Duration(b.N)
	b.ReportMetric(processor.Seconds(), "cpu-s")
	b.ReportMetric(float64(peakKiB)/1024, "peak-MiB")
	return processor
}

func BenchmarkExample(b *testing.B) { measure(b, export(b, fixture(b, "0.516.json"))) }

func BenchmarkTables(b *testing.B) { measure(b, export(b, trueTables(b))) }

// BenchmarkWindow doubles the window of a true claim, by raising its e. Quadratic
// time shows as a growth of 4, once the time that coqc takes to start is taken off.
func BenchmarkWindow(b *testing.B) {
	var start time.Duration
	b.Run("start", func(b *testing.B) { start = measure(b, export(b, parse(b, fromZero))) })
	for _, rule := range []struct {
		name, certificate string
		firstE            int64
	}{{"GuySmith", kayles, 1000}, {"Theorem1", least, 125}} {
		var previous time.Duration
		for e := rule.firstE; e <= 8*rule.firstE; e *= 2 {
			c := parse(b, rule.certificate)[0]
			claim := c.Claim.(certificate.Regularity)
			claim.Relation.E = e
			c.Claim = claim
			b.Run(fmt.Sprintf("%s/e=%d", rule.name, e), func(b *testing.B) {
				result, err := verifier.Verify(b.Context(), c)
				must(b, err)
				_, how, _ := planOf(result)
				work := measure(b, export(b, []certificate.Certificate{c})) - start
				b.ReportMetric(how.heaps(claim), "heaps")
				b.ReportMetric(work.Seconds()/how.seconds(claim), "x-estimate")
				if previous > 0 {
					b.ReportMetric(float64(work)/float64(previous), "growth")
				}
				previous = work
			})
		}
	}
}
