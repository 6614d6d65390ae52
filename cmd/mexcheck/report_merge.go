package main

import (
	"fmt"

	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/internal/run/audit"
	"github.com/mexcheck/mexcheck/internal/show/render"
)

type reportMergeCommand struct {
	Shards []string `arg:"" name:"shard" help:"The report of each shard, in any order."`
	Pubkey string   `required:"" placeholder:"FILE" help:"The public key that signed the shards."`
	Report string   `required:"" placeholder:"FILE" help:"Where to write the report of the whole."`
	keyFlag
}

func (*reportMergeCommand) Help() string {
	return "Exit status: that of the whole run, as verify gives it; or 4 if the shards are not that key's, or are not exactly the shards of one run."
}

func (c *reportMergeCommand) Run(env *environment) error {
	if err := checkOutputs([]string{c.Report}, nil, append([]string{c.Pubkey, c.keyPath()}, c.Shards...)...); err != nil {
		return err
	}
	trusted, err := readKey(c.Pubkey, report.ParsePublicKey)
	if err != nil {
		return err
	}
	key, err := c.signingKey(env)
	if err != nil {
		return err
	}
	if err := discardOldOutputs(c.Report); err != nil {
		return err
	}
	shards := make([]*report.Report, len(c.Shards))
	for i, path := range c.Shards {
		if shards[i], err = openReport(path, trusted); err != nil {
			return err
		}
	}
	whole, err := report.Merge(shards)
	if err != nil {
		return reportError("cannot merge", err)
	}
	var summary audit.Summary
	for i := range whole.Tally().Total() {
		result, err := whole.Result(i)
		if err != nil {
			return reportError("cannot merge", err)
		}
		summary.Add(result)
	}
	if _, err := fmt.Fprint(env.stdout, render.Totals(summary, whole.Verdict())); err != nil {
		return err
	}
	if err := signAndWrite(env, whole, key, c.Report); err != nil {
		return err
	}
	return exitWith(summary.ExitStatus(summary.Claims(), whole.Options.AllowUnclaimed))
}
