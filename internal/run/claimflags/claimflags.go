// Package claimflags turns a claim that was typed as flags into an input, or into the fields that a b-file lacks.
package claimflags

import (
	"bytes"
	"fmt"
	"io"
	"slices"

	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/internal/run/audit"
)

// Flag is a field's name, and its text as it was typed.
type Flag struct{ Field, Text string }

// Claim is the flags of one claim. The pass is not among them, but in the options for reading.
type Claim []Flag

// Join gives the claim to the b-files among the inputs, or if there is none, adds it as an input of its own.
func (c Claim) Join(inputs []audit.Input, reading read.Options) ([]audit.Input, read.Options, error) {
	if len(c) == 0 {
		return inputs, reading, nil
	}
	withBFile, repeated := reading, ""
	withBFile.BFile = map[string]string{}
	for _, flag := range c {
		if _, isRepeated := withBFile.BFile[flag.Field]; isRepeated {
			repeated = flag.Field
		}
		withBFile.BFile[flag.Field] = flag.Text
	}
	inputs = slices.Clone(inputs)
	for i := range inputs {
		if !isBFile(&inputs[i], withBFile) {
			continue
		}
		if repeated != "" {
			return nil, reading, fmt.Errorf("the b-file's %s is given twice", repeated)
		}
		return inputs, withBFile, withBFile.Validate()
	}
	return append(inputs, audit.Bytes(read.FlagsInput, c.Line(reading))), reading, nil
}

// isBFile looks at an input's start. If the input can be opened only once, it keeps what it saw for the reader.
func isBFile(input *audit.Input, options read.Options) bool {
	r, err := input.Open()
	if err != nil {
		return false // it fails again in its turn
	}
	if input.CanRerun {
		defer r.Close()
		return read.IsBFile(input.Name, r, options)
	}
	var seen bytes.Buffer
	input.Open = func() (io.ReadCloser, error) {
		return struct {
			io.Reader
			io.Closer
		}{io.MultiReader(&seen, r), r}, nil
	}
	return read.IsBFile(input.Name, io.TeeReader(r, &seen), options)
}
