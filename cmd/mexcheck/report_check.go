package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/format"
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/progress"
)

type reportCheckCommand struct {
	Report string   `arg:"" help:"The signed report."`
	Inputs []string `arg:"" optional:"" name:"input" help:"The inputs that it should be about; for a report of solve, the games, with its --for and --where. A report of solve, or of a claim given as flags, needs none: it lists its claims."`

	Pubkey        string `required:"" placeholder:"FILE" help:"The signer's public key, or several, as PEM or OpenSSH. It is never taken from the report."`
	SignatureOnly bool   `xor:"depth" help:"Do not ask which inputs the report is about."`
	Replay        bool   `xor:"depth" help:"Also verify the inputs afresh, and compare the results."`

	Baseline *string `placeholder:"FILE" help:"An earlier output of verify --json: exit 0 unless the report has something worse than there."`

	inputFlags
	workFlags
	waypointsFlag
}

func (*reportCheckCommand) Help() string {
	return "Give the report, its signer's key and its inputs.\n\n    mexcheck report check report.json --pubkey signer.pub table.csv\n\n" +
		"Exit status: 0 if the report is that key's, about exactly these inputs or the claims that it lists, and passes, or is no worse than --baseline; 1 if all that holds but it fails; " +
		"4 if it is not to be accepted; 3 if a replay cannot finish; 2 if it is unreadable or the usage is wrong."
}

func (c *reportCheckCommand) Run(env *environment) error {
	hasInputs := len(c.Inputs) > 0 || c.claim() != nil
	if hasInputs && c.SignatureOnly {
		return usageError("--signature-only would ignore the inputs given; leave out one or the other")
	}
	reading, err := c.readOptions()
	if err != nil {
		return err
	}
	given := job.Request{Reading: reading, Limits: c.options()}
	if _, err := c.use(&given.Limits); err != nil {
		return err
	}
	baseline, err := readBaseline(c.Baseline)
	if err != nil {
		return err
	}
	keys, err := readKey(c.Pubkey, report.ParsePublicKeys)
	if err != nil {
		return err
	}
	r, key, err := openReport(c.Report, keys)
	if err != nil {
		return err
	}
	if r.Options.Command == job.Solve && c.Misere && !c.Outcomes { // which asks solve for the quotient
		given.Reading.Measure, given.Task.Misere = engine.NimValues, true
	}
	var typed *job.Typed
	if !c.SignatureOnly {
		typed, err = job.TypedIn(r)
	}
	depth := format.InputsChecked
	switch {
	case c.SignatureOnly:
		depth = format.SignatureChecked
	case err != nil:
	case hasInputs:
		err = c.addInputs(env, r, &given)
	case typed != nil && len(r.Inputs) == 1:
		depth, given.Inputs = format.ClaimsListed, []job.Input{typed.Input()}
	default:
		return usageError("name the inputs that the report should be about, or give --signature-only")
	}
	if err == nil {
		err = c.check(env, r, given)
	}
	if err != nil {
		return reportError(c.Report, err)
	}
	if c.Replay {
		depth += format.Replayed
	}
	switch _, err = io.WriteString(env.Stdout, format.CheckedReport(r, key, depth)+format.TypedClaims(typed)); {
	case err != nil:
		return err
	case baseline != nil:
		return c.compare(env, r, baseline)
	case r.Verdict() != proof.Pass:
		return exitWith(exitFailed)
	}
	return nil
}

// compare holds a report to a baseline, as verify holds a run.
func (c *reportCheckCommand) compare(env *environment, r *report.Report, baseline *job.Baseline) error {
	summary, err := job.Recall(env.ctx, r, baseline)
	if err != nil {
		return reportError(c.Report, err)
	}
	if !summary.IsCompared() || report.HasUnknownColumns(r.Inputs) {
		return exitError{exitFailed, errors.New("the report has an invalid record, an unknown column or no claim, which no baseline excuses")}
	}
	env.Conclude(summary, true)
	return exitWith(summary.ExitStatus())
}

func (c *reportCheckCommand) check(env *environment, r *report.Report, given job.Request) error {
	for i := range given.Inputs {
		if c.Replay {
			given.Inputs[i].Hold() // to be hashed and then replayed
		}
	}
	subjects, err := job.Check(r, given)
	switch {
	case errors.Is(err, job.ErrReadOtherwise):
		return fmt.Errorf("%w: %s", err, format.Options(r.Options))
	case err != nil && !errors.Is(err, report.ErrNotAccepted):
		return exitError{exitUsage, err}
	case err != nil || !c.Replay:
		return err
	}
	display := progress.Start(env.Stderr)
	defer display.Close()
	display.SetTotal(r.Tally().Total())
	given.Limits.Progress = display.Heaps
	return c.blame(job.Replay(env.ctx, r, subjects, given.Limits, display.Judged))
}

// addInputs takes the arguments as the report's command took its own: verify's are files, and solve's are games.
func (c *reportCheckCommand) addInputs(env *environment, r *report.Report, given *job.Request) error {
	command := r.Options.Command
	if command == job.Verify {
		recorded := job.Reading(r.Options)
		given.Reading.Lenient, given.Reading.Earlier = recorded.Lenient, recorded.Earlier
		return c.resolveAs(env, given, c.Inputs, recorded)
	}
	claim := c.claim()
	take := func(name string) string { // solve has these two flags as well
		if len(claim[name]) != 1 {
			return ""
		}
		defer delete(claim, name)
		return claim[name][0]
	}
	games := job.Families(c.Inputs, take("for"), take("where"))
	if len(claim) > 0 {
		return fmt.Errorf("%w: it is a report of %.40s, which is about games and not a claim; name them as %[2]s was given them", report.ErrNotAccepted, command)
	}
	for _, game := range c.Inputs {
		// The report must not choose what an argument means.
		if _, err := os.Stat(game); err == nil {
			return fmt.Errorf("%w: it is a report of %.40s, which is about games, and %s is a file or a folder; if the game is meant, check it from another folder", report.ErrNotAccepted, command, game)
		}
	}
	given.Inputs = []job.Input{job.Games(games)}
	return nil
}
