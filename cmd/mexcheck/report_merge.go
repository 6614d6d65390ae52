package main

import (
	"cmp"
	"context"
	"errors"

	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/internal/format"
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/output"
)

type reportMergeCommand struct {
	Shards []string `arg:"" name:"shard" help:"The report of each shard, in any order."`
	Pubkey string   `required:"" placeholder:"FILE" help:"The public key that signed the shards, or several."`
	reportFlags
}

func (*reportMergeCommand) Help() string {
	return "Exit status: that of the whole run, as verify gives it; or 4 if the shards are not that key's, or are not exactly the shards of one run."
}

func (c *reportMergeCommand) Run(env *environment) (err error) {
	files := env.Files(c.Force)
	signer := output.NewSigner(files, c.Report, c.Bundle, false) // a shard that was left out of the list is work that no merge repeats
	if signer == nil {
		return usageError("say where to write the report of the whole, with --report FILE")
	}
	for _, path := range append([]string{c.Pubkey, c.keyPath()}, c.Shards...) {
		files.Spare(&path)
	}
	if err := files.Claim(); err != nil {
		return err
	}
	defer files.Close()
	if signer.Key, err = c.signingKey(env); err != nil {
		return err
	}
	summary, err := c.merge(env.ctx, &format.Totals{Out: env.Stdout})
	if err != nil {
		return err
	}
	if err := signer.Finish(env.ctx, summary); err != nil {
		return err
	}
	env.Conclude(summary, true)
	return exitWith(summary.ExitStatus())
}

// merge reads every shard before it refuses any, so that a mistyped name is wrong usage wherever it stands.
func (c *reportMergeCommand) merge(ctx context.Context, totals job.Sink) (summary job.Summary, err error) {
	trusted, err := readKey(c.Pubkey, report.ParsePublicKeys)
	if err != nil {
		return summary, err
	}
	var refusal error
	shards := make([]*report.Report, len(c.Shards))
	for i, path := range c.Shards {
		if shards[i], _, err = openReport(path, trusted); err != nil && !errors.Is(err, report.ErrNotAccepted) {
			return summary, err
		}
		refusal = cmp.Or(refusal, err)
	}
	if refusal != nil {
		return summary, refusal
	}
	whole, err := report.Merge(shards)
	if err == nil {
		summary, err = job.Recall(ctx, whole, nil, totals)
	}
	return summary, reportError("cannot merge", err)
}
