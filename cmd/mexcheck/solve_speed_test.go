package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

// BenchmarkSolve gives the figures in docs/measurements.md. Run it with -benchtime 1x.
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

	// Each of these games that never split settles early, so they cost about the same.
	var previous cost
	for _, count := range []int{1, 10} {
		b.Run(fmt.Sprint("games=", 4096*count), func(b *testing.B) {
			args := []string{program, "solve"}
			for i := range count {
				args = append(args, fmt.Sprintf("0.%s%d%d", strings.Repeat("[0-3]", 6), i/3, 1+i%3))
			}
			all := measure(b, 3, append(args, "-o", filepath.Join(b.TempDir(), "answers.jsonl"))...)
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
