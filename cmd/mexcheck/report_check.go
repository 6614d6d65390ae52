package main

import (
	"fmt"
	"io"
	"maps"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/engine/genus"
	"github.com/mexcheck/mexcheck/internal/run/audit"
	"github.com/mexcheck/mexcheck/internal/show/progress"
	"github.com/mexcheck/mexcheck/internal/show/render"
)

type reportCheckCommand struct {
	Report string   `arg:"" help:"The signed report."`
	Inputs []string `arg:"" optional:"" name:"input" help:"The inputs that it should be about."`

	Pubkey        string `required:"" placeholder:"FILE" help:"The signer's public key, as PEM or OpenSSH. It is never taken from the report."`
	SignatureOnly bool   `xor:"depth" help:"Do not ask which inputs the report is about."`
	Replay        bool   `xor:"depth" help:"Also verify the inputs afresh, and compare the results."`

	inputFlags
	workFlags
}

func (*reportCheckCommand) Help() string {
	return "Exit status: 0 if the report is that key's, about exactly these inputs, and passes; 1 if all that holds but it fails; " +
		"4 if it is not to be accepted; 3 if a replay cannot finish; 2 if it is unreadable or the usage is wrong."
}

func (c *reportCheckCommand) Run(env *environment) error {
	switch hasInputs := len(c.Inputs) > 0 || c.claimLine() != nil; {
	case !hasInputs && !c.SignatureOnly:
		return usageError("name the inputs that the report should be about, or give --signature-only")
	case hasInputs && c.SignatureOnly:
		return usageError("--signature-only would ignore the inputs given; leave out one or the other")
	}
	reading, err := c.readOptions()
	if err != nil {
		return err
	}
	options, err := c.options()
	if err != nil {
		return err
	}
	key, err := readKey(c.Pubkey, report.ParsePublicKey)
	if err != nil {
		return err
	}
	r, err := openReport(c.Report, key)
	if err != nil {
		return err
	}
	if err = r.IsWhole(); err == nil {
		err = checkReading(r.Options, reading)
	}
	if err == nil && !c.SignatureOnly {
		err = c.checkInputs(env, r, options)
	}
	if err != nil {
		return reportError(c.Report, err)
	}

	about := "It is about exactly the inputs given."
	if c.SignatureOnly {
		about = "Its inputs were not checked."
	} else if c.Replay {
		about += " A replay bears out its results."
	}
	_, err = fmt.Fprintf(env.stdout, "The report is signed by %s. %s\nOptions: %s.\nVerdict: %s (%s).\n",
		key.ID(), about, render.Plain(describeOptions(r.Options)), r.Verdict(), render.Statuses(r.Tally()))
	if err == nil && r.Verdict() != proof.Pass {
		return exitWith(exitFailed)
	}
	return err
}

// checkReading refuses a report that read the inputs otherwise than is asked, since it is about other claims.
func checkReading(recorded report.Options, asked read.Options) error {
	if asked.WithPass != nil && recorded.WithPass != nil && *asked.WithPass != *recorded.WithPass ||
		asked.Columns != nil && !maps.Equal(asked.Columns, recorded.Columns) {
		return fmt.Errorf("%w: it read its inputs with other options: %s", report.ErrNotAccepted, describeOptions(recorded))
	}
	return nil
}

func (c *reportCheckCommand) checkInputs(env *environment, r *report.Report, options proof.Options) error {
	inputs, err := c.resolve(env, c.Inputs, c.Report)
	if err != nil {
		return err
	}
	var given []report.Input
	byDigest := map[string]audit.Input{}
	for _, input := range inputs {
		if c.Replay && !input.CanRerun {
			if input, err = inMemory(input); err != nil {
				return exitError{exitUsage, err}
			}
		}
		digest, err := input.Digest()
		if err != nil {
			return exitError{exitUsage, err}
		}
		given, byDigest[digest] = append(given, report.Input{Name: input.Name, SHA256: digest}), input
	}
	if err := r.Covers(given); err != nil || !c.Replay {
		return err
	}

	// A limit left at its default rises to the recorded one, which the results may have needed.
	// Memory and time are for whoever replays to grant.
	recorded := r.Options
	options.RequireLeast = recorded.RequireLeast
	options.MaxHeaps = raiseDefault(options.MaxHeaps, proof.DefaultMaxHeaps, recorded.MaxHeaps)
	options.MaxNodes = raiseDefault(options.MaxNodes, proof.DefaultMaxNodes, recorded.MaxNodes)
	options.MaxPositions = int(raiseDefault(int64(options.MaxPositions), genus.DefaultMaxPositions, int64(recorded.MaxPositions)))
	display := progress.Start(env.stderr)
	defer display.Close()
	display.SetTotal(r.Tally().Total())
	options.Progress = display.Heaps
	run := audit.Run{Read: read.Options{WithPass: recorded.WithPass, Columns: recorded.Columns}, Jobs: options.Workers}
	run.Verify = proof.NewVerifier(options).Verify
	return run.Replay(env.ctx, r, byDigest, display.Judged)
}

func raiseDefault(limit, byDefault, recorded int64) int64 {
	if limit == byDefault {
		return max(limit, recorded)
	}
	return limit
}

// inMemory keeps an input that can be read only once, to be hashed and then replayed.
func inMemory(input audit.Input) (audit.Input, error) {
	r, err := input.Open()
	if err != nil {
		return input, err
	}
	defer r.Close()
	data, err := io.ReadAll(r)
	return audit.Bytes(input.Name, data), err
}
