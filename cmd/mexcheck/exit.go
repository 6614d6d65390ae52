package main

import (
	"errors"
	"fmt"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/internal/outfile"
)

// The exit statuses other than 0.
const (
	exitFailed      = 1 // a claim is refuted or rejected
	exitUsage       = 2 // wrong usage, or bad input
	exitUndecided   = 3
	exitNotAccepted = 4 // a report is not what it should be
	exitBroken      = 5 // a write failed, or there was an internal fault
	exitInterrupted = 130
)

// exitError ends the program with a status, and with a message unless err is nil.
type exitError struct {
	status int
	err    error
}

func (e exitError) Error() string { return fmt.Sprint(e.err) }
func (e exitError) Unwrap() error { return e.err }

// exitWith ends a command that has already said all that it has to.
func exitWith(status int) error {
	if status == 0 {
		return nil
	}
	return exitError{status: status}
}

func usageError(format string, args ...any) error {
	return exitError{exitUsage, fmt.Errorf(format, args...)}
}

// statusOf is the exit status for a command's error.
func statusOf(err error) int {
	exit, isExit := errors.AsType[exitError](err)
	_, isRefusal := errors.AsType[outfile.Refusal](err)
	_, isLimit := errors.AsType[proof.LimitError](err)
	switch {
	case err == nil:
		return 0
	case isExit:
		return exit.status
	case errors.Is(err, report.ErrNotAccepted):
		return exitNotAccepted
	case isLimit, errors.Is(err, report.ErrReplayUnfinished):
		return exitUndecided
	case isRefusal, errors.Is(err, report.ErrUnreadable):
		return exitUsage
	}
	return exitBroken
}
