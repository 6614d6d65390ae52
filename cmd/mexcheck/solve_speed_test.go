package main

import (
	"fmt"
	"path/filepath"
	"testing"
)

// BenchmarkSolve gives the figures in docs/solving.md. Run it with -benchtime 1x.
func BenchmarkSolve(b *testing.B) {
	program := buildProgram(b)
	for _, game := range []string{"0.16", "0.56", "0.127", "0.376", "0.354", "subtraction(13,24,42,53,66)"} {
		b.Run(game, func(b *testing.B) {
			answer := filepath.Join(b.TempDir(), "answer.jsonl")
			solving, verifying := measure(b, 3, program, "solve", game, "-o", answer), measure(b, 3, program, "verify", answer)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(solving.seconds, "s")
			b.ReportMetric(solving.mebibytes, "MiB")
			b.ReportMetric(solving.seconds/verifying.seconds, "x-verify")
		})
	}

	// Every set of odd numbers with 1 in it has period 2, so that each game costs about the same.
	var previous cost
	for _, count := range []int{3000, 30000} {
		b.Run(fmt.Sprint("games=", count), func(b *testing.B) {
			args := []string{program, "solve"}
			for i := range count {
				args = append(args, fmt.Sprintf("{1,%d,%d,%d}", 3+2*(i%32), 3+2*(i/32%32), 3+2*(i/1024)))
			}
			all := measure(b, 1, args...)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(all.seconds, "s")
			b.ReportMetric(all.mebibytes, "MiB")
			if previous.seconds > 0 {
				b.ReportMetric(all.seconds/previous.seconds, "x-previous")
			}
			previous = all
		})
	}
}
