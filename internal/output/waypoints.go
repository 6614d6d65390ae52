package output

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/outfile"
)

// ReadWaypoints also returns their text.
func ReadWaypoints(r io.Reader) (_ *proof.Waypoints, text []byte, err error) {
	if text, err = io.ReadAll(io.LimitReader(r, proof.MaxWaypointBytes+1)); err != nil {
		return nil, nil, err
	}
	waypoints, err := proof.ParseWaypoints(text)
	return waypoints, text, err
}

// waypointsLost objects to a file that is about none of the job's games.
func waypointsLost(r *job.Request) func(io.Reader) (string, error) {
	return func(earlier io.Reader) (string, error) {
		saved, _, err := ReadWaypoints(earlier)
		if err != nil {
			return "", err
		}
		for record := range r.Preview(func(job.Input) bool { return true }) {
			if sequence, ok := certificate.SequenceOf(record.Certificate.Claim); ok && saved.Has(sequence.Game) {
				return "", nil
			}
		}
		return "its waypoints, which are of other games", nil
	}
}

// saveWaypoints has the job leave its waypoints. Unless forced, they join those in the file, where each game keeps the ones that lead furthest.
func saveWaypoints(files *outfile.Set, file *outfile.File, limits *proof.Options) job.Sink {
	var saved *proof.Waypoints
	if !files.Force && file.HasContent() {
		file.Read(func(r io.Reader) (err error) { // if it cannot be read, the set refuses it
			saved, _, err = ReadWaypoints(r)
			return err
		})
	}
	limits.SaveWaypoints = cmp.Or(saved, &proof.Waypoints{})
	earlier := limits.SaveWaypoints.Text()
	return document{file, func(proof.Result) error { return nil }, func(context.Context, job.Summary) error {
		text := limits.SaveWaypoints.Text()
		switch file.IsEmpty = len(text) == 0 || bytes.Equal(text, earlier); {
		case len(text) == 0:
			files.Note("there are no waypoints to save: only long work on a game that has a sparse space, or that never splits, leaves any")
		case file.IsEmpty:
			files.Note("no waypoints lead further than those that were saved before; to use those, give --waypoints")
		case len(text) > proof.MaxWaypointBytes && len(earlier) > 0:
			return fmt.Errorf("%s was not replaced, since with the new waypoints it would be too large to read", file.Path)
		}
		_, err := file.Write(text)
		return err
	}}
}
