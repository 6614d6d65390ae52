package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/mexcheck/mexcheck/certificate/report"
)

type reportCommand struct {
	Check reportCheckCommand `cmd:"" help:"Check a report's signature, inputs and verdict."`
	Show  reportShowCommand  `cmd:"" help:"Print a report for a person."`
	Merge reportMergeCommand `cmd:"" help:"Join the shards of one run into a signed report of the whole."`
}

func readReport(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, usageError("cannot read the report: %w", err)
	}
	return data, nil
}

// openReport returns the report in a file, and which of the keys signed it.
func openReport(path string, keys []report.PublicKey) (*report.Report, report.PublicKey, error) {
	data, err := readReport(path)
	if err != nil {
		return nil, report.PublicKey{}, err
	}
	r, key, err := report.OpenAny(data, keys)
	return r, key, reportError(path, err)
}

// reportError names the report that an error of package report is about.
func reportError(path string, err error) error {
	if errors.Is(err, report.ErrNotAccepted) || errors.Is(err, report.ErrReplayUnfinished) || errors.Is(err, report.ErrUnreadable) {
		return fmt.Errorf("%s: %w", path, err)
	}
	return err
}
