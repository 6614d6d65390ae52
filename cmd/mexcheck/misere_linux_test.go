package main

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/mexcheck/mexcheck/certificate/proof"
)

// BenchmarkQuotients finds each quotient with solve, which also checks it, and then checks it with verify.
func BenchmarkQuotients(b *testing.B) {
	for _, game := range []string{
		"0.75", "0.34", "0.123", "0.71", "0.77", "0.15",
		"0.07 --heaps 24", "0.07 --heaps 26", "0.07 --heaps 29", "0.07 --heaps 30", "0.07 --heaps 32", "0.07 --heaps 33",
		"0.4107", "nim --heaps 512", "0.007 --heaps 43", "0.64 --heaps 14", "0.16 --heaps 18",
	} {
		b.Run(game, func(b *testing.B) {
			var result proof.Result
			run := func(job string, args ...string) time.Duration {
				command := exec.Command("mexcheck", append(args, "--json", "--max-order", "12000")...)
				output, err := command.Output()
				if err != nil || json.Unmarshal(output, &result) != nil {
					b.Fatalf("%v: %.300s", err, output)
				}
				processor := command.ProcessState.UserTime() + command.ProcessState.SystemTime()
				b.ReportMetric(processor.Seconds(), job+"-cpu-s")
				b.ReportMetric(float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, job+"-peak-MiB")
				return processor
			}
			found := filepath.Join(b.TempDir(), "found.jsonl")
			for b.Loop() {
				finding := run("find", append([]string{"solve", "--misere", "-o", found}, strings.Fields(game)...)...)
				b.ReportMetric(float64(finding)/float64(run("check", "verify", found)), "find/check")
			}
			b.ReportMetric(float64(proof.Found[proof.Monoid](result).Order), "order")
		})
	}
}
