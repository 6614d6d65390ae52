package main

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/run/audit"
	"github.com/mexcheck/mexcheck/internal/show/progress"
)

type verifyCommand struct {
	Inputs []string `arg:"" optional:"" name:"input" help:"Files (.json, .jsonl, .csv, .tsv), folders of them, or - for standard input."`

	outputFlags
	inputFlags
	workFlags

	AllowUnclaimed bool      `group:"Gating" help:"Rows that claim nothing do not fail the run."`
	RequireLeast   bool      `group:"Gating" help:"Reject a true claim that is not in its least form."`
	Baseline       *string   `group:"Gating" placeholder:"FILE" help:"An earlier --json output: exit 0 unless something is worse than there."`
	Shard          shardFlag `group:"Work and limits" placeholder:"I/N" help:"Judge only every N-th record, starting with the I-th."`
}

func (*verifyCommand) Help() string {
	return `Exit status: 0 if every claim is proved; 1 if any is refuted or rejected; 2 for wrong usage, an invalid record or no claim; 3 if any is undecided or unclaimed.

    mexcheck verify --game 0.77 --no-with-pass -e 70 -p 12
    mexcheck verify table.csv --with-pass --report report.json`
}

type shardFlag audit.Shard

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

func (c *verifyCommand) Run(env *environment) error {
	run, options, err := c.plan(env)
	if err != nil {
		return err
	}
	baseline, err := c.readBaseline()
	if err != nil {
		return err
	}
	outputs, err := c.openOutputs(env, run, options)
	if err != nil {
		return err
	}

	display := progress.Start(env.stderr)
	defer display.Close()
	ctx, cancel := context.WithCancel(env.ctx)
	defer cancel()
	if display != nil {
		options.Progress = display.Heaps
		go func(run audit.Run) {
			if total, ok := run.Count(ctx); ok {
				display.SetTotal(total)
			}
		}(run)
	}
	outputs.printTo(display.Above(env.stdout))

	var summary audit.Summary
	run.Verify = proof.NewVerifier(options).Verify
	coverage, err := run.Do(ctx, func(result proof.Result) error {
		summary.Add(result)
		display.Judged(result.Status)
		if baseline != nil {
			baseline.Add(result, c.AllowUnclaimed)
		}
		return outputs.add(result)
	})
	display.Close()
	if err != nil {
		return err
	}

	status := summary.ExitStatus(coverage.Claims, c.AllowUnclaimed)
	explainRun(env, run.Shard, summary, coverage, status)
	end := ending{summary: summary, coverage: coverage, verdict: proof.Fail}
	if status == 0 {
		end.verdict = proof.Pass
	}
	if baseline != nil {
		end.regressions = baseline.Regressions()
	}
	if err := outputs.finish(env, end); err != nil {
		return err
	}
	if baseline != nil && status != exitUsage {
		status = statusAgainstBaseline(env, end.regressions)
	}
	return exitWith(status)
}

func (c *verifyCommand) plan(env *environment) (run audit.Run, options proof.Options, err error) {
	if options, err = c.options(); err != nil {
		return run, options, err
	}
	options.RequireLeast = c.RequireLeast
	run.Jobs, run.Shard = options.Workers, audit.Shard(c.Shard)
	if run.Read, err = c.readOptions(); err != nil {
		return run, options, err
	}
	args := c.Inputs
	if len(args) == 0 && c.claimLine() == nil {
		if progress.IsTerminal(env.stdin) {
			return run, options, usageError("there is nothing to verify; name a file, or give a claim such as --game 0.77 --no-with-pass -e 70 -p 12")
		}
		args = []string{"-"}
	}
	run.Inputs, err = c.resolve(env, args, pathOf(c.Report))
	return run, options, err
}

func (c *verifyCommand) readBaseline() (*audit.Baseline, error) {
	if c.Baseline == nil {
		return nil, nil
	}
	if c.Shard.Count > 0 {
		return nil, usageError("--baseline cannot be used with --shard, since a shard sees only some of the claims")
	}
	file, err := os.Open(*c.Baseline)
	if err != nil {
		return nil, usageError("cannot read the baseline: %w", err)
	}
	defer file.Close()
	baseline, err := audit.ReadBaseline(*c.Baseline, file)
	if err != nil {
		return nil, exitError{exitUsage, err}
	}
	return baseline, nil
}

// explainRun says what was passed over, and why a run fails when no result does.
func explainRun(env *environment, shard audit.Shard, summary audit.Summary, coverage audit.Coverage, status int) {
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
	case status == exitUndecided && summary.Undecided == 0:
		env.note("some rows claim nothing; --allow-unclaimed lets the run pass without them")
	}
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
