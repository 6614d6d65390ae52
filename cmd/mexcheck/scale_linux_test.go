package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

// writeClaims writes true claims about five published games, with many different e and p.
func writeClaims(b *testing.B, count int) string {
	rows := []struct {
		game    string
		pass    bool
		e, p, s int
	}{{"0.77", false, 70, 12, 0}, {"0.07", true, 124, 34, 0}, {"0.26", true, 3, 4, 0}, {"0.157", true, 3, 9, 4}, {"4.32", true, 1, 4, 0}}
	path := filepath.Join(b.TempDir(), "claims.csv")
	file, err := os.Create(path)
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	out := bufio.NewWriter(file)
	fmt.Fprintln(out, "id,game,with_pass,e,p,s")
	for n := range count {
		row, m := rows[n%len(rows)], 1+n%3
		fmt.Fprintf(out, "%d,%s,%v,%d,%d,%d\n", n, row.game, row.pass, row.e+n%97, m*row.p, m*row.s)
	}
	if err := out.Flush(); err != nil {
		b.Fatal(err)
	}
	return path
}

// BenchmarkScale runs the whole command on 10^4, 10^5 and 10^6 claims.
func BenchmarkScale(b *testing.B) {
	b.Setenv("XDG_CONFIG_HOME", b.TempDir())
	for _, signed := range []bool{false, true} {
		var previous time.Duration
		for _, count := range []int{1e4, 1e5, 1e6} {
			b.Run(fmt.Sprintf("report=%v/claims=%d", signed, count), func(b *testing.B) {
				args, report := []string{"verify", "--json", writeClaims(b, count)}, filepath.Join(b.TempDir(), "report.json")
				if signed {
					args = append(args, "--report", report)
				}
				var peak int64
				for b.Loop() {
					command := exec.Command("mexcheck", args...)
					if err := command.Run(); err != nil {
						b.Fatal(err)
					}
					peak = int64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) << 10
				}
				elapsed := b.Elapsed() / time.Duration(b.N)
				b.ReportMetric(float64(peak)/(1<<20), "peak-MiB")
				if previous > 0 {
					b.ReportMetric(float64(elapsed)/float64(previous), "x-previous")
				}
				if info, err := os.Stat(report); err == nil {
					b.ReportMetric(float64(info.Size())/float64(count), "report-B/claim")
					b.ReportMetric(float64(peak)/float64(count), "peak-B/claim")
				}
				previous = elapsed
			})
		}
	}
}

// BenchmarkResume compares the processor time of runs that keep their results with that of runs that do not.
func BenchmarkResume(b *testing.B) {
	for name, args := range map[string][]string{
		"solve":        {"solve", "--json", "0.[0-7][0-7]", "--max-heaps", "50000"},
		"survey":       {"verify", "--json", "--no-with-pass", filepath.Join(repository, "fixtures", "three-digit-hexadecimal.csv")},
		"small claims": {"verify", "--json", writeClaims(b, 20_000)},
	} {
		b.Run(name, func(b *testing.B) {
			spend := func(args []string) time.Duration {
				command := exec.Command("mexcheck", args...)
				command.Run()
				if status := command.ProcessState.ExitCode(); status != 0 && status != exitFailed && status != exitUndecided {
					b.Fatalf("%v exits %d", args, status)
				}
				return command.ProcessState.UserTime() + command.ProcessState.SystemTime()
			}
			var plain, keeping time.Duration
			for b.Loop() {
				plain += spend(args)
				keeping += spend(append(args[:len(args):len(args)], "--resume", b.TempDir()))
			}
			b.ReportMetric(float64(keeping)/float64(plain), "x-not-keeping")
			b.ReportMetric(plain.Seconds()/float64(b.N), "plain-cpu-s")
		})
	}
}
