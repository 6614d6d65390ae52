package main

import (
	"fmt"
	"math"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine/genus"
)

const maxJobs = 4096

// workFlags say how certificates are judged, and within which limits.
type workFlags struct {
	Engine       proof.Engine  `group:"Work and limits" enum:"auto,reference,fast" default:"auto" help:"What computes the values: ${enum}."`
	Jobs         *int          `group:"Work and limits" short:"j" placeholder:"N" help:"Cores to use (default: all)."`
	MaxHeaps     int64         `group:"Work and limits" default:"${maxHeaps}" help:"The largest heap that an engine may compute."`
	MaxNodes     int64         `group:"Work and limits" default:"${maxNodes}" help:"The most nodes that the automaton may visit."`
	MaxMemory    byteSize      `group:"Work and limits" default:"${maxMemory}" help:"Memory for one certificate's values, and again for its automaton."`
	TotalMemory  byteSize      `group:"Work and limits" default:"${totalMemory}" help:"Memory for all claims in hand, past which the newer ones wait. It changes no result."`
	SearchHeaps  int64         `group:"Work and limits" placeholder:"N" help:"With a pass, seek the plain game's regularity in this many heaps, if that is more than usual."`
	MaxPositions int           `group:"Work and limits" default:"${maxPositions}" help:"The most positions that a genus may need."`
	MaxOrder     int           `group:"Work and limits" default:"${maxOrder}" help:"The most elements in a misère quotient, or in a guess at one."`
	Timeout      time.Duration `group:"Work and limits" default:"${timeout}" help:"Time for each certificate, such as 30s or 2h."`
}

func limitDefaults() kong.Vars {
	return kong.Vars{
		"maxHeaps":     fmt.Sprint(proof.DefaultMaxHeaps),
		"maxNodes":     fmt.Sprint(proof.DefaultMaxNodes),
		"maxMemory":    fmt.Sprintf("%dGiB", proof.DefaultMaxMemory>>30),
		"totalMemory":  fmt.Sprintf("%dGiB", proof.DefaultTotalMemory>>30),
		"maxPositions": fmt.Sprint(genus.DefaultMaxPositions),
		"maxOrder":     fmt.Sprint(proof.DefaultMaxOrder),
		"timeout":      fmt.Sprintf("%gm", proof.DefaultTimeout.Minutes()),
	}
}

// jobCount reads a --jobs flag, which is nil if it was not given.
func jobCount(flag *int) (int, error) {
	jobs := runtime.GOMAXPROCS(0)
	if flag != nil {
		jobs = *flag
	}
	if jobs < 1 || jobs > maxJobs {
		return 0, usageError("--jobs must be from 1 to %d", maxJobs)
	}
	return jobs, nil
}

func checkMaxPositions(limit int) error {
	if limit < 1 || limit > genus.HighestMaxPositions {
		return usageError("--max-positions must be from 1 to %d", genus.HighestMaxPositions)
	}
	return nil
}

// options checks the flags. Workers is the number of jobs.
func (f workFlags) options() (proof.Options, error) {
	jobs, err := jobCount(f.Jobs)
	if err == nil {
		err = checkMaxPositions(f.MaxPositions)
	}
	if err != nil {
		return proof.Options{}, err
	}
	for _, limit := range []struct {
		flag  string
		value int64
	}{{"max-heaps", f.MaxHeaps}, {"max-nodes", f.MaxNodes}, {"max-memory", int64(f.MaxMemory)}, {"total-memory", int64(f.TotalMemory)}, {"timeout", int64(f.Timeout)}} {
		if limit.value <= 0 {
			return proof.Options{}, usageError("--%s must be more than 0", limit.flag)
		}
	}
	if f.MaxOrder < 1 || f.MaxOrder > proof.HighestMaxOrder {
		return proof.Options{}, usageError("--max-order must be from 1 to %d", proof.HighestMaxOrder)
	}
	if f.SearchHeaps < 0 {
		return proof.Options{}, usageError("--search-heaps must not be negative")
	}
	return proof.Options{
		Engine: f.Engine, Workers: jobs, Timeout: f.Timeout,
		MaxHeaps: f.MaxHeaps, MaxNodes: f.MaxNodes, MaxMemory: int64(f.MaxMemory), MaxPositions: f.MaxPositions,
		TotalMemory: int64(f.TotalMemory), SearchHeaps: f.SearchHeaps, MaxOrder: f.MaxOrder,
	}, nil
}

// byteSize is a flag such as 512MiB or 8G. Every unit is a power of 1024.
type byteSize int64

func (b *byteSize) UnmarshalText(text []byte) error {
	digits, shift := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(string(text)), "B"), "I"), 0
	if unit := strings.LastIndexAny(digits, "KMGT"); unit >= 0 && unit == len(digits)-1 {
		digits, shift = digits[:unit], 10*(1+strings.IndexByte("KMGT", digits[unit]))
	}
	number, err := strconv.ParseInt(strings.TrimSpace(digits), 10, 64)
	if err != nil || number < 0 || number > math.MaxInt64>>shift {
		return fmt.Errorf("%q is not a size such as 512MiB or 8GiB", text)
	}
	*b = byteSize(number << shift)
	return nil
}
