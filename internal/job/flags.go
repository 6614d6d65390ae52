package job

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/mexcheck/mexcheck/certificate/read"
)

// WithFlags gives a claim that was typed to the b-files among the inputs, or if there is none, adds it as an input of its own.
func WithFlags(claim read.Flags, inputs []Input, reading read.Options) ([]Input, read.Options, error) {
	if len(claim) == 0 {
		return inputs, reading, nil
	}
	withBFile, repeated := reading, error(nil)
	withBFile.BFile = map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(claim)) {
		if withBFile.BFile[name] = claim[name][0]; len(claim[name]) > 1 {
			repeated = fmt.Errorf("the b-file's %s is given twice", name)
		}
	}
	inputs = slices.Clone(inputs)
	for i := range inputs {
		if inputs[i].isBFile(withBFile) {
			return inputs, withBFile, cmp.Or(repeated, withBFile.Validate())
		}
	}
	return append(inputs, Bytes(read.FlagsInput, claim.Line(reading))), reading, nil
}

// isBFile looks at an input's start. If the input can be opened only once, it keeps what it saw for the reader.
func (input *Input) isBFile(options read.Options) bool {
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
