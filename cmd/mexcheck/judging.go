package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/output"
	"github.com/mexcheck/mexcheck/internal/resume"
	"github.com/mexcheck/mexcheck/internal/view"
)

// judgingFlags are those of every command that judges a stream of records.
type judgingFlags struct {
	outputFlags
	workFlags
	waypointsFlag

	Baseline *string   `group:"Gating" placeholder:"FILE" help:"An earlier --json output: exit 0 unless something is worse than there."`
	Shard    shardFlag `group:"Work and limits" placeholder:"I/N" help:"Judge only every N-th record, starting with the I-th. With --waypoints, check the I-th of N shares of each long claim's segments."`

	SaveWaypoints *string `group:"Work and limits" placeholder:"FILE" help:"Write the waypoints that long claims leave, for --waypoints."`
	Resume        *string `group:"Work and limits" placeholder:"DIR" help:"Keep finished work in this folder. The same command, run again, goes on from it."`
}

type shardFlag proof.Shard

func (s *shardFlag) UnmarshalText(text []byte) error {
	index, count, _ := strings.Cut(string(text), "/")
	var indexErr, countErr error
	s.Index, indexErr = strconv.ParseInt(index, 10, 64)
	s.Count, countErr = strconv.ParseInt(count, 10, 64)
	if indexErr != nil || countErr != nil || s.Index < 1 || s.Index > s.Count {
		return fmt.Errorf("%q is not I/N with I from 1 to N", text)
	}
	return nil
}

// run adds these flags to a command's request, and does the job. Only solve has a file of solutions.
func (f judgingFlags) run(env *environment, r job.Request, solutions *string) (err error) {
	r.Limits = f.options()
	if r.Shard = proof.Shard(f.Shard); f.Baseline != nil && r.Shard.Count > 0 {
		return usageError("--baseline cannot be used with --shard, since a shard sees only some of the claims")
	}
	if r.Baseline, err = readBaseline(f.Baseline); err != nil {
		return err
	}
	waypoints, err := f.use(&r.Limits)
	if err != nil {
		return err
	}

	files := env.Files(f.Force)
	files.Spare(new(f.keyPath()), f.Baseline, f.Waypoints)
	if f.Resume != nil {
		files.Folder = *f.Resume
	}
	signer := output.NewSigner(files, f.Report, f.Bundle, true)
	if f.Key != nil && signer == nil {
		return usageError("--key signs a report, so it needs --report FILE")
	}
	paths := output.Paths{Solutions: solutions, Waypoints: f.SaveWaypoints, JUnit: f.JUnit, Markdown: f.Markdown, CSV: f.CSV, LaTeX: f.LaTeX, HTML: f.HTML}
	sinks := output.Documents(files, paths, &r)
	if err := output.SpareInputs(files, &r); err != nil {
		return err
	}
	if err := files.Claim(); err != nil {
		return err
	}
	defer files.Close()
	if signer != nil {
		r.Report, sinks = &report.Report{Version: job.Version()}, append(sinks, signer)
		if r.Report.Build, err = job.Build(); err != nil {
			return err
		}
		if signer.Key, err = f.signingKey(env); err != nil {
			return err
		}
	}
	if err := f.keepWork(env, &r, waypoints); err != nil {
		return err
	}
	defer r.Kept.Close()

	ctx, cancel := context.WithCancel(env.ctx)
	defer cancel()
	sinks = slices.Insert(sinks, 0, env.Printer(ctx, &r, f.JSON))
	summary, err := job.Run(ctx, r, sinks...)
	if err != nil {
		return f.blame(err)
	}
	if f.Waypoints != nil && summary.Segmented+summary.Resumed+summary.Undecided == 0 {
		env.Note("the waypoints in %s were not used, since no long claim is about their game", *f.Waypoints)
	}
	env.Conclude(summary, !f.JSON)
	return exitWith(summary.ExitStatus())
}

// keepWork gives the request the folder of --resume, if there is one.
func (f judgingFlags) keepWork(env *environment, r *job.Request, waypoints string) error {
	if f.Resume == nil {
		return nil
	}
	program, err := job.Build()
	if err != nil {
		return err
	}
	run := resume.Run{Version: job.Version(), Build: program, Options: r.Options(), Shard: r.Shard, Waypoints: waypoints, Timeout: f.Timeout}
	if r.Kept, err = resume.Open(*f.Resume, run, env.Note); err != nil {
		return usageError("cannot keep work in %s: %w", *f.Resume, err)
	}
	r.Limits.Checkpoints = r.Kept
	return nil
}

func readBaseline(path *string) (*job.Baseline, error) {
	if path == nil {
		return nil, nil
	}
	file, err := os.Open(*path)
	if err != nil {
		return nil, usageError("cannot read the baseline: %w", err)
	}
	defer file.Close()
	baseline, err := job.ReadBaseline(*path, file, view.Phrase)
	if err != nil {
		return nil, exitError{exitUsage, err}
	}
	return baseline, nil
}
