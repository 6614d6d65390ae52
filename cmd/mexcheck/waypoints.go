package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/run/audit"
	"github.com/mexcheck/mexcheck/internal/run/outfile"
	"github.com/mexcheck/mexcheck/internal/show/account"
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
	text, err := io.ReadAll(io.LimitReader(file, proof.MaxWaypointBytes+1))
	if err == nil {
		options.Waypoints, err = proof.ParseWaypoints(text)
	}
	if err != nil {
		return "", usageError("cannot read the waypoints in %s: %w", *f.Waypoints, err)
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(40) // the workers' tables are most of the heap, and by default as much garbage again would gather
	}
	return fmt.Sprintf("%x", sha256.Sum256(text)), nil
}

// blame makes wrong waypoints bad input.
func (f waypointsFlag) blame(err error) error {
	if errors.Is(err, proof.ErrWaypoints) {
		return usageError("%s: %w", *f.Waypoints, err)
	}
	return err
}

var waypointsKind = outfile.Kind{Name: "file of waypoints", Marked: true, Wrote: outfile.Matching(`^\{"mexcheck_waypoints":`)}

// savedWaypoints is the document of --save-waypoints.
type savedWaypoints struct {
	*proof.Waypoints
	env *environment
	w   io.Writer
}

func (savedWaypoints) Add(proof.Result) error { return nil }

func (s savedWaypoints) Finish(context.Context, account.Run) error {
	text := s.Text()
	if len(text) == 0 {
		s.env.note("there are no waypoints to save: only long work on a game that has a sparse space, or that never splits, leaves any")
	}
	_, err := s.w.Write(text)
	return err
}

// leavingWaypoints judges again what kept read back of the fast engine's work,
// since a result holds no waypoints. A long claim goes on from where it ended.
func leavingWaypoints(kept, judge audit.Judge) audit.Judge {
	return func(ctx context.Context, c certificate.Certificate) (proof.Result, error) {
		result, err := kept(ctx, c)
		if err == nil && result.Resumed && result.Engine != proof.ReferenceEngine {
			return judge(ctx, c)
		}
		return result, err
	}
}
