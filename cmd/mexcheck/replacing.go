package main

import (
	"os"

	"github.com/mexcheck/mexcheck/internal/run/outfile"
)

// forceFlag is that of every command that writes a file.
type forceFlag struct {
	Force bool `help:"Let an output replace a file that it did not write, or results of other inputs. It never replaces a key or an input."`
}

// checkOutputs gives wrong outputs the status of wrong usage.
func (env *environment) checkOutputs(command outfile.Command, files ...outfile.File) error {
	command.Stdout = statStream(env.stdout)
	if err := command.Check(files...); err != nil {
		return exitError{exitUsage, err}
	}
	return nil
}

// statStream describes a standard stream, or is nil.
func statStream(stream any) os.FileInfo {
	if file, ok := stream.(*os.File); ok {
		if info, err := file.Stat(); err == nil {
			return info
		}
	}
	return nil
}

// abandon drops the drafts that were not committed, and names each earlier file that could be taken for this run's.
func (env *environment) abandon(drafts ...*outfile.Draft) {
	for _, draft := range drafts {
		if draft.Abandon(); draft.LeftEarlier() {
			env.noteLeft(draft.Path)
		}
	}
}

func (env *environment) noteLeft(path string) {
	env.note("%s was left as it was, and says nothing of this run", path)
}
