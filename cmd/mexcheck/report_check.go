package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/engine/genus"
	"github.com/mexcheck/mexcheck/internal/format"
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/progress"
)

type reportCheckCommand struct {
	Report string   `arg:"" help:"The signed report."`
	Inputs []string `arg:"" optional:"" name:"input" help:"The inputs that it should be about; for a report of solve, the games."`

	Pubkey        string `required:"" placeholder:"FILE" help:"The signer's public key, or several, as PEM or OpenSSH. It is never taken from the report."`
	SignatureOnly bool   `xor:"depth" help:"Do not ask which inputs the report is about."`
	Replay        bool   `xor:"depth" help:"Also verify the inputs afresh, and compare the results."`

	Baseline *string `placeholder:"FILE" help:"An earlier output of verify --json: exit 0 unless the report has something worse than there."`

	inputFlags
	workFlags
	waypointsFlag
}

func (*reportCheckCommand) Help() string {
	return "Exit status: 0 if the report is that key's, about exactly these inputs, and passes, or is no worse than --baseline; 1 if all that holds but it fails; " +
		"4 if it is not to be accepted; 3 if a replay cannot finish; 2 if it is unreadable or the usage is wrong."
}

func (c *reportCheckCommand) Run(env *environment) error {
	switch hasInputs := len(c.Inputs) > 0 || c.claim() != nil; {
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
	if _, err := c.use(&options); err != nil {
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
	if err = r.IsWhole(); err == nil {
		err = checkReading(r, reading)
	}
	if err == nil && !c.SignatureOnly {
		err = c.checkInputs(env, r, options)
	}
	if err != nil {
		return reportError(c.Report, err)
	}

	depth := format.InputsChecked
	if c.SignatureOnly {
		depth = format.SignatureChecked
	} else if c.Replay {
		depth = format.Replayed
	}
	switch _, err = io.WriteString(env.stdout, format.CheckedReport(r, key, depth)); {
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
	if tally := r.Tally(); tally.Invalid > 0 || tally.Claims() == 0 || report.HasUnknownColumns(r.Inputs) {
		return exitError{exitFailed, errors.New("the report has an invalid record, an unknown column or no claim, which no baseline excuses")}
	}
	for i := range r.Tally().Total() {
		result, err := r.Result(i)
		if err == nil && result.Certificate == nil {
			err = fmt.Errorf("%w: result %d has no certificate", report.ErrUnreadable, i+1)
		}
		if err != nil {
			return reportError(c.Report, err)
		}
		baseline.Add(result, r.Options.AllowUnclaimed)
	}
	return exitWith(statusAgainstBaseline(env, baseline.Regressions()))
}

func checkReading(r *report.Report, asked read.Options) error {
	if job.ReadAlike(job.Reading(r.Options), asked) {
		return nil
	}
	return fmt.Errorf("%w: it read its inputs with other options: %s", report.ErrNotAccepted, format.Options(r.Options))
}

func (c *reportCheckCommand) checkInputs(env *environment, r *report.Report, options proof.Options) error {
	inputs, err := c.subjects(env, r)
	if err != nil {
		return err
	}
	for i, input := range inputs {
		if c.Replay && !input.CanRerun {
			if inputs[i], err = inMemory(input); err != nil {
				return exitError{exitUsage, err}
			}
		}
	}
	byDigest, err := job.Match(r, inputs)
	if err != nil && !errors.Is(err, report.ErrNotAccepted) {
		return exitError{exitUsage, err}
	} else if err != nil || !c.Replay {
		return err
	}

	recorded := r.Options
	newJudge, known := judges[recorded.Command]
	if !known {
		return fmt.Errorf("%w: this version has no command %.40q", report.ErrReplayUnfinished, recorded.Command)
	}
	// A limit left at its default rises to the recorded one, which the results may have needed.
	// Memory and time are for whoever replays to grant.
	options.MaxHeaps = raiseDefault(options.MaxHeaps, proof.DefaultMaxHeaps, recorded.MaxHeaps)
	options.MaxNodes = raiseDefault(options.MaxNodes, proof.DefaultMaxNodes, recorded.MaxNodes)
	options.MaxOrder = int(raiseDefault(int64(options.MaxOrder), proof.DefaultMaxOrder, int64(recorded.MaxOrder)))
	options.SearchHeaps = raiseDefault(options.SearchHeaps, 0, recorded.SearchHeaps)
	options.MaxPositions = int(raiseDefault(int64(options.MaxPositions), genus.DefaultMaxPositions, int64(recorded.MaxPositions)))
	display := progress.Start(env.stderr)
	defer display.Close()
	display.SetTotal(r.Tally().Total())
	options.Progress = display.Heaps
	run := job.Run{Read: job.Reading(recorded), Jobs: options.Workers, Verify: newJudge(recorded, options)}
	if recorded.Command != "" {
		run.Verify, err = job.NoDeeperThan(r, run.Verify, func(heaps int64) job.Judge {
			shallow := options
			shallow.MaxHeaps = min(options.MaxHeaps, heaps)
			return newJudge(recorded, shallow)
		})
		if err != nil {
			return err
		}
	}
	return c.blame(run.Replay(env.ctx, r, byDigest, display.Judged))
}

// subjects takes the arguments as the report's command took its own: verify's are files, and solve's are games.
func (c *reportCheckCommand) subjects(env *environment, r *report.Report) ([]job.Input, error) {
	command := r.Options.Command
	if command == "" {
		reading, err := c.readOptions()
		if err != nil {
			return nil, err
		}
		recorded := job.Reading(r.Options)
		reading.Lenient = recorded.Lenient
		inputs, reading, err := c.resolveAs(env, c.Inputs, reading, recorded)
		if err != nil {
			return nil, err
		}
		return inputs, checkReading(r, reading) // which now knows whether the flags describe a b-file
	}
	if c.claim() != nil {
		return nil, fmt.Errorf("%w: it is a report of %.40s, which is about games and not a claim; name them as %[2]s was given them", report.ErrNotAccepted, command)
	}
	for _, game := range c.Inputs {
		// The report must not choose what an argument means.
		if _, err := os.Stat(game); err == nil {
			return nil, fmt.Errorf("%w: it is a report of %.40s, which is about games, and %s is a file or a folder; if the game is meant, check it from another folder", report.ErrNotAccepted, command, game)
		}
	}
	return []job.Input{job.Games(c.Inputs)}, nil
}

func raiseDefault(limit, byDefault, recorded int64) int64 {
	if limit == byDefault {
		return max(limit, recorded)
	}
	return limit
}

// inMemory keeps an input that can be read only once, to be hashed and then replayed.
func inMemory(input job.Input) (job.Input, error) {
	r, err := input.Open()
	if err != nil {
		return input, err
	}
	defer r.Close()
	data, err := io.ReadAll(r)
	return job.Bytes(input.Name, data), err
}
