package job

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/read"
)

// WithFlags gives a claim that was typed to the b-files among the inputs, or if there is none, adds it as an input of its own.
// Flags that are no claim by themselves were meant for any input that cannot be read, whose fault is then the only one.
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
	inputs, fault := slices.Clone(inputs), cmp.Or(repeated, withBFile.Validate())
	for i := range inputs {
		if inputs[i].starts(read.IsBFile, withBFile) {
			return inputs, withBFile, fault
		}
	}
	own := Bytes(read.FlagsInput, claim.Line(reading))
	own.isFlags = true
	if fault == nil && !reading.Earlier && len(inputs) > 0 && !own.starts(holdsCertificate, reading) {
		for i := range inputs {
			if !inputs[i].starts(holdsCertificate, reading) {
				return inputs, withBFile, nil
			}
		}
	}
	if reading.Terms == read.LosingTerms && claim[certificate.ValuesField.String()] != nil {
		return nil, reading, errors.New("--terms losing is about the terms of a file; give losing heaps with --losing, and not --values")
	}
	return append(inputs, own), reading, nil
}

// holdsCertificate reads as far as the first valid record.
func holdsCertificate(name string, r io.Reader, options read.Options) bool {
	_, err := read.Stream(name, r, options, func(record read.Record) bool { return record.Err != nil })
	return errors.Is(err, read.ErrStopped)
}

// starts applies a test to an input's start. If the input can be opened only once, it keeps what it saw for the reader.
func (input *Input) starts(test func(string, io.Reader, read.Options) bool, options read.Options) bool {
	r, err := input.Open()
	if err != nil {
		return false // it fails again in its turn
	}
	if input.CanRerun {
		defer r.Close()
		return test(input.Name, r, options)
	}
	var seen bytes.Buffer
	input.Open = func() (io.ReadCloser, error) {
		return struct {
			io.Reader
			io.Closer
		}{io.MultiReader(&seen, r), r}, nil
	}
	return test(input.Name, io.TeeReader(r, &seen), options)
}
