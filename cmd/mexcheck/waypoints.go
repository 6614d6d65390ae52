package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime/debug"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/outfile"
	"github.com/mexcheck/mexcheck/internal/view"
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
	var text []byte
	if options.Waypoints, text, err = readWaypoints(file); err != nil {
		return "", usageError("cannot read the waypoints in %s: %w", *f.Waypoints, err)
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(40) // the workers' tables are most of the heap, and by default as much garbage again would gather
	}
	return fmt.Sprintf("%x", sha256.Sum256(text)), nil
}

func readWaypoints(r io.Reader) (_ *proof.Waypoints, text []byte, err error) {
	if text, err = io.ReadAll(io.LimitReader(r, proof.MaxWaypointBytes+1)); err != nil {
		return nil, nil, err
	}
	waypoints, err := proof.ParseWaypoints(text)
	return waypoints, text, err
}

// blame makes wrong waypoints bad input.
func (f waypointsFlag) blame(err error) error {
	if errors.Is(err, proof.ErrWaypoints) {
		return usageError("%s: %w", *f.Waypoints, err)
	}
	return err
}

// waypointsOutput has the run save its waypoints. Unless forced, they join those in the file, where each game keeps the ones that lead furthest.
func waypointsOutput(env *environment, path *string, covered scope, force bool, options *proof.Options) output {
	kind := outfile.Kind{Name: "file of waypoints", Wrote: outfile.Matching(`^\{"mexcheck_waypoints":`), Loses: covered.waypointsLost}
	return output{path: path, kind: kind, start: func(draft *outfile.Draft) document {
		options.SaveWaypoints = &proof.Waypoints{}
		if !force && draft.HasContent() {
			draft.Read(func(r io.Reader) (err error) { // which waypointsLost has just done
				options.SaveWaypoints, _, err = readWaypoints(r)
				return err
			})
		}
		return savedWaypoints{options.SaveWaypoints, options.SaveWaypoints.Text(), env, draft}
	}}
}

var waypointsGame = regexp.MustCompile(`"game":\s*"([^"]*)"`)

// waypointsLost objects to a file that is about none of the run's games.
func (s scope) waypointsLost(earlier io.Reader) (string, error) {
	_, text, err := readWaypoints(earlier)
	if err != nil {
		return "", err
	}
	isSaved := map[string]bool{}
	for _, heading := range waypointsGame.FindAllSubmatch(text, -1) {
		isSaved[string(heading[1])] = true
	}
	isShared := false
	err = s.preview(func(job.Input) bool { return true }, func(result proof.Result) error {
		if result.Certificate != nil {
			sequence, ok := certificate.SequenceOf(result.Certificate.Claim)
			isShared = isShared || ok && isSaved[sequence.Game.String()]
		}
		return nil
	})
	if isShared {
		return "", err
	}
	return "its waypoints, which are of other games", err
}

// savedWaypoints is the document of --save-waypoints.
type savedWaypoints struct {
	*proof.Waypoints
	earlier []byte
	env     *environment
	draft   *outfile.Draft
}

func (savedWaypoints) Add(proof.Result) error { return nil }

func (s savedWaypoints) Finish(context.Context, view.Run) error {
	text := s.Text()
	switch s.draft.IsEmpty = len(text) == 0 || bytes.Equal(text, s.earlier); {
	case len(text) == 0:
		s.env.note("there are no waypoints to save: only long work on a game that has a sparse space, or that never splits, leaves any")
	case s.draft.IsEmpty:
		s.env.note("no waypoints lead further than those that were saved before; to use those, give --waypoints")
	case len(text) > proof.MaxWaypointBytes && len(s.earlier) > 0:
		return fmt.Errorf("%s was not replaced, since with the new waypoints it would be too large to read", s.draft.Path)
	}
	_, err := s.draft.Write(text)
	return err
}

// leavingWaypoints judges again what kept read back of the fast engine's work,
// since a result holds no waypoints. A long claim goes on from where it ended.
func leavingWaypoints(kept, judge job.Judge) job.Judge {
	return func(ctx context.Context, c certificate.Certificate) (proof.Result, error) {
		result, err := kept(ctx, c)
		if err == nil && result.Resumed && result.Engine != proof.ReferenceEngine {
			return judge(ctx, c)
		}
		return result, err
	}
}
