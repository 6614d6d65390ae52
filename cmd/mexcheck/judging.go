package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/progress"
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

type shardFlag job.Shard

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

// task is what one such command does differently from another.
type task struct {
	inputs  []job.Input
	named   []string // the arguments that led to them
	reading read.Options
	asked   report.Options // its own flags; judgeAll adds the reading and the limits
	outputs []output       // its own
}

// judges make each command's judge from what a report records, so that a replay judges as the run did.
var judges = map[string]func(report.Options, proof.Options) job.Judge{
	"": func(asked report.Options, options proof.Options) job.Judge {
		options.RequireLeast = asked.RequireLeast
		return proof.NewVerifier(options).Verify
	},
	"solve": solveJudge,
}

// judgeAll judges the records, sends the results everywhere that they were asked for, and gives the exit status.
func (f judgingFlags) judgeAll(env *environment, t task) error {
	options, err := f.options()
	if err != nil {
		return err
	}
	if f.Baseline != nil && f.Shard.Count > 0 {
		return usageError("--baseline cannot be used with --shard, since a shard sees only some of the claims")
	}
	baseline, err := readBaseline(f.Baseline)
	if err != nil {
		return err
	}
	asked := job.Recorded(t.asked, t.reading, options)
	run := job.Run{Inputs: t.inputs, Read: t.reading, Jobs: options.Workers, Shard: job.Shard(f.Shard)}
	waypoints, err := f.use(&options)
	if err != nil {
		return err
	}
	if f.Waypoints != nil {
		run.Shard, options.Shard = job.Shard{}, proof.Shard(f.Shard)
	}
	holdPipes(run.Inputs, f.CSV, f.LaTeX, f.SaveWaypoints)
	covered := scope{env.ctx, run, asked.Misere}
	if f.SaveWaypoints != nil {
		t.outputs = append(t.outputs, waypointsOutput(env, f.SaveWaypoints, covered, f.Force, &options))
	}
	t.outputs = append(t.outputs, f.documents(env, covered, asked.MaxHeaps)...)
	sinks, err := f.openOutputs(env, &run, t, asked)
	if err != nil {
		return err
	}
	defer sinks.close(env)
	kept, err := f.openKept(env, asked, waypoints)
	if err != nil {
		return err
	}
	defer kept.Close()

	display := progress.Start(env.stderr)
	defer display.Close()
	ctx, cancel := context.WithCancel(env.ctx)
	defer cancel()
	if display != nil {
		options.Progress = display.Heaps
		go func(run job.Run) {
			if total, ok := run.Count(ctx); ok {
				display.SetTotal(total)
			}
		}(run)
	}
	sinks.printTo(display.Above(env.stdout))

	end := view.Run{Version: version(), Shard: run.Shard, AllowUnclaimed: asked.AllowUnclaimed, HasBaseline: baseline != nil, Verdict: proof.Fail}
	options.Checkpoints = kept.Checkpoints(env.note)
	judge := judges[asked.Command](asked, options)
	if run.Verify, run.Stranded = kept.Around(judge), sinks.addStranded; kept != nil && f.SaveWaypoints != nil {
		run.Verify = leavingWaypoints(run.Verify, judge)
	}
	usedWaypoints := false
	end.Coverage, err = run.Do(ctx, func(result proof.Result) error {
		end.Summary.Add(result)
		display.Judged(result.Status)
		usedWaypoints = usedWaypoints || result.Segments != nil || result.Resumed || result.Status == proof.Undecided
		if baseline != nil {
			baseline.Add(result, asked.AllowUnclaimed)
		}
		return sinks.add(result)
	})
	display.Close()
	if err != nil {
		return errors.Join(f.blame(err), sinks.printer.Interrupted())
	}

	status := end.Coverage.ExitStatus(end.Summary.Tally, asked.AllowUnclaimed)
	explainRun(env, run.Shard, end.Summary, end.Coverage, status)
	if f.Waypoints != nil && !usedWaypoints {
		env.note("the waypoints in %s were not used, since no long claim is about their game", *f.Waypoints)
	}
	if status == 0 {
		end.Verdict = proof.Pass
	}
	if baseline != nil {
		end.Regressions = baseline.Regressions()
	}
	if err := sinks.finish(env, end); err != nil {
		return err
	}
	kept.Finished()
	if baseline != nil && status != exitUsage {
		status = statusAgainstBaseline(env, end.Regressions)
	}
	if adviseOnColumns(env, end.Coverage.Inputs, !f.JSON) {
		status = cmp.Or(status, exitUndecided) // no baseline excuses them
	}
	return exitWith(status)
}

// openKept opens the folder of --resume. Without one it is nil, which keeps nothing.
func (f judgingFlags) openKept(env *environment, asked report.Options, waypoints string) (*resume.Folder, error) {
	if f.Resume == nil {
		return nil, nil
	}
	program, err := build()
	if err != nil {
		return nil, err
	}
	kept, err := resume.Open(*f.Resume, resume.Run{Version: version(), Build: program, Options: asked, Shard: job.Shard(f.Shard), Waypoints: waypoints, Timeout: f.Timeout})
	if err != nil {
		return nil, usageError("cannot keep work in %s: %w", *f.Resume, err)
	}
	for _, note := range kept.Notes() {
		env.note("%s", note)
	}
	return kept, nil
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
	baseline, err := job.ReadBaseline(*path, file)
	if err != nil {
		return nil, exitError{exitUsage, err}
	}
	return baseline, nil
}

// explainRun says what was passed over, and why a run fails when no result does.
func explainRun(env *environment, shard job.Shard, summary job.Summary, coverage job.Coverage, status int) {
	for _, name := range coverage.Titled {
		env.note("%s: the text above the header was taken as a title", name)
	}
	for _, input := range coverage.Inputs {
		if len(input.UncheckedColumns) > 0 {
			env.note("%s: columns not checked: %s", input.Name, strings.Join(input.UncheckedColumns, ", "))
		}
	}
	if shard.Count > 0 {
		env.note("shard %d of %d: the verdict covers only %d of the %d records", shard.Index, shard.Count, summary.Total(), coverage.Records)
	}
	switch {
	case status == exitUsage && summary.Invalid == 0:
		env.note("the inputs hold no claim, so nothing was proved")
	case status == exitUndecided && summary.Undecided == 0 && !report.HasUnknownColumns(coverage.Inputs):
		env.note("some rows claim nothing; --allow-unclaimed lets the run pass without them")
	}
}

// adviseOnColumns ends a run that has unknown columns, and reports whether it does.
// Text that goes to a file gets the advice too, or it could end in a proof.
func adviseOnColumns(env *environment, inputs []report.Input, printsText bool) bool {
	advice := view.ColumnAdvice(inputs)
	if printsText && !progress.IsTerminal(env.stdout) {
		fmt.Fprint(env.stdout, advice)
	}
	fmt.Fprint(env.stderr, advice)
	return advice != ""
}

func statusAgainstBaseline(env *environment, regressions []string) int {
	for _, regression := range regressions {
		env.note("%s", regression)
	}
	if len(regressions) > 0 {
		return exitFailed
	}
	env.note("nothing is worse than in the baseline")
	return 0
}
