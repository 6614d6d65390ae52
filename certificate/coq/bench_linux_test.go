package coq

import (
	"flag"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/mexcheck/mexcheck/certificate"
)

// measure reports the processor time and peak memory of coqc over an export's files of
// proofs, with the library already compiled, and their ratios to the estimates.
func measure(b *testing.B, certificates []certificate.Certificate) {
	measureTheorems(b, theoremsOf(b, certificates))
}

func measureTheorems(b *testing.B, theorems []numbered) {
	mustAccept(b, importsText(modulesOf(theorems)))
	var processor time.Duration
	var peakKiB int64
	for b.Loop() {
		for _, part := range split(theorems) {
			command := coqc(b, proofsText(part))
			must(b, command.Run())
			processor += command.ProcessState.UserTime() + command.ProcessState.SystemTime()
			peakKiB = max(peakKiB, int64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss))
		}
	}
	var estimate cost
	for _, n := range theorems {
		estimate = estimate.plus(n.cost)
	}
	b.ReportMetric(processor.Seconds()/float64(b.N), "cpu-s")
	b.ReportMetric(estimate.seconds, "estimated-s")
	b.ReportMetric(float64(peakKiB)/1024, "peak-MiB")
	b.ReportMetric(estimate.peakBytes()/(1<<20), "estimated-MiB")
}

// BenchmarkSweep ranks the claims by their estimates.
func BenchmarkSweep(b *testing.B) {
	proved, refuted := sweep(b)
	for name, c := range map[string]certificate.Certificate{"median": proved[len(proved)/2], "largest": proved[len(proved)-1]} {
		b.Run(name+"="+c.Claim.Subject(), func(b *testing.B) { measure(b, []certificate.Certificate{c}) })
	}
	b.Run("whole", func(b *testing.B) { measure(b, slices.Concat(proved, refuted)) })
}

// BenchmarkClaims has a claim for each term of the estimate.
func BenchmarkClaims(b *testing.B) {
	for _, test := range []struct{ name, certificate string }{
		{"0.3F", `{"game":"0.3F","with_pass":false,"e":0,"p":6,"s":3}`},
		{"Kayles", `{"game":"0.77","with_pass":false,"e":2000,"p":12}`},
		{"far-value", `{"game":"0.6","with_pass":false,"values_from":15000,"values":[0]}`},
		{"no-sparse-space", `{"game":"0.007","with_pass":false,"values_from":9000,"values":[0]}`},
		{"far-exceptions", `{"game":"0.77","with_pass":false,"e":200000,"p":12,"exception_count":13}`},
		{"0.516", `{"game":"0.516","with_pass":true,"e":500,"p":18,"s":8,"S":[0,1,3,4,6,7,9,10,12,13,15,16]}`},
		{"subtraction", `{"game":"subtraction(2,5,7)","with_pass":false,"e":500000,"p":22}`},
		{"all-but", `{"game":"allbut(2)","with_pass":false,"e":5000,"p":4,"s":2}`},
		{"three-way", `{"game":"0.7B8","with_pass":false,"e":917,"p":17,"s":16}`},
		{"sapp", `{"game":"0.205200C","with_pass":false,"e":3,"p":40,"s":16,"S":[19,39]}`},
		{"pass", `{"game":"0.8B","with_pass":true,"e":4,"p":7,"s":4}`},
	} {
		b.Run(test.name, func(b *testing.B) { measure(b, parse(b, test.certificate)) })
	}
	b.Run("tables", func(b *testing.B) { measure(b, trueTables(b)) })
}

var longPeriods = flag.Int("coq.periods", 13, "how many of Flammenkamp's periods BenchmarkLongPeriods checks; the 14th and 15th take most of an hour")

func BenchmarkLongPeriods(b *testing.B) {
	for _, c := range fixture(b, "flammenkamp-solved.csv")[:*longPeriods] {
		b.Run(c.Claim.Subject(), func(b *testing.B) { measure(b, []certificate.Certificate{c}) })
	}
}
