package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/internal/format"
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/outfile"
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
	signer := c.signer(false) // a shard that was left out of the list is work that no merge repeats
	if len(signer.drafts) == 0 {
		return usageError("say where to write the report of the whole, with --report FILE")
	}
	command := outfile.Command{Force: c.Force}
	for _, path := range append([]string{c.Pubkey, c.keyPath()}, c.Shards...) {
		command.Sources = append(command.Sources, outfile.Source{Name: path})
	}
	if err := env.claimOutputs(command, filesOf(signer.drafts)...); err != nil {
		return err
	}
	defer env.abandon(signer.drafts...)
	if signer.key, err = c.signingKey(env); err != nil {
		return err
	}
	whole, summary, err := c.merge()
	if err != nil {
		return err
	}
	if _, err := fmt.Fprint(env.stdout, format.Totals(summary, whole.Verdict())); err != nil {
		return err
	}
	if err := signer.write(env, whole); err != nil {
		return err
	}
	adviseOnColumns(env, whole.Inputs, true)
	return exitWith(report.ExitStatus(summary.Tally, summary.Claims(), whole.Options.AllowUnclaimed, whole.Inputs))
}

// merge reads every shard before it refuses any, so that a mistyped name is wrong usage wherever it stands.
func (c *reportMergeCommand) merge() (whole *report.Report, summary job.Summary, err error) {
	trusted, err := readKey(c.Pubkey, report.ParsePublicKeys)
	if err != nil {
		return nil, summary, err
	}
	var refusal error
	shards := make([]*report.Report, len(c.Shards))
	for i, path := range c.Shards {
		if shards[i], _, err = openReport(path, trusted); err != nil && !errors.Is(err, report.ErrNotAccepted) {
			return nil, summary, err
		}
		refusal = cmp.Or(refusal, err)
	}
	if refusal != nil {
		return nil, summary, refusal
	}
	if whole, err = report.Merge(shards); err != nil {
		return nil, summary, reportError("cannot merge", err)
	}
	for i := range whole.Tally().Total() {
		result, err := whole.Result(i)
		if err != nil {
			return nil, summary, reportError("cannot merge", err)
		}
		summary.Add(result)
	}
	return whole, summary, nil
}
