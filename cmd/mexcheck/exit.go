package main

import (
	"errors"
	"fmt"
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
// Any other error from a command ends it with exitBroken.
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

// finish reports a command's error, and returns the exit status.
func (env *environment) finish(err error) int {
	if err == nil {
		return 0
	}
	exit, ok := errors.AsType[exitError](err)
	if !ok {
		exit = exitError{exitBroken, err}
	}
	if exit.err != nil {
		env.note("%v", exit.err)
	}
	return exit.status
}
