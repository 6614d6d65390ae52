package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/internal/output"
)

// waypointsFlag is that of every command that can check a long claim in segments.
type waypointsFlag struct {
	Waypoints *string `group:"Work and limits" placeholder:"FILE" help:"Check long claims in independent segments, between these waypoints. They are not trusted."`
}

// use puts the file's waypoints, if one was named, in the options, and returns its digest.
func (f waypointsFlag) use(options *proof.Options) (digest string, err error) {
	if f.Waypoints == nil {
		return "", nil
	}
	file, err := os.Open(*f.Waypoints)
	if err != nil {
		return "", usageError("cannot read the waypoints: %w", err)
	}
	defer file.Close()
	hash := sha256.New()
	if options.Waypoints, _, err = output.ReadWaypoints(read.UTF8(io.TeeReader(file, hash))); err != nil {
		return "", usageError("cannot read the waypoints in %s: %w", *f.Waypoints, err)
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(40) // the workers' tables are most of the heap, and by default as much garbage again would gather
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), nil
}

// blame makes wrong waypoints bad input.
func (f waypointsFlag) blame(err error) error {
	if errors.Is(err, proof.ErrWaypoints) {
		return usageError("%s: %w", *f.Waypoints, err)
	}
	return err
}
