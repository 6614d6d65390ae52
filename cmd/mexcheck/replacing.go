package main

import (
	"os"

	"github.com/mexcheck/mexcheck/internal/run/outfile"
)

// forceFlag is that of every command that writes a file.
type forceFlag struct {
	Force bool `help:"Let an output replace a file that it did not write, or results of other inputs. It never replaces a key or an input."`
}

// claimOutputs refuses wrong outputs as wrong usage, and otherwise sets aside the earlier ones that passed.
func (env *environment) claimOutputs(command outfile.Command, files ...outfile.File) error {
	command.Stdout = statStream(env.stdout)
	if err := command.Check(files...); err != nil {
		return exitError{exitUsage, err}
	}
	return outfile.SetAside(files...)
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

// abandon drops the drafts that were not placed, and says what became of the files that they were to replace.
func (env *environment) abandon(drafts ...*outfile.Draft) {
	for _, draft := range drafts {
		if draft.Abandon(); !draft.IsPlaced() && draft.HasContent() {
			env.note("%s was left as it was, and says nothing of this run", draft.Path)
		}
		env.noteAside(draft.File)
	}
}

func (env *environment) noteAside(file outfile.File) {
	if aside := file.Aside(); aside != "" {
		env.note("the earlier %s is kept as %s", file.Path, aside)
	}
}
