package read

import (
	"bytes"

	"github.com/mexcheck/mexcheck/certificate"
)

// IsPlainUnlessSaid reports whether saved values are of a plain heap where their file does not say.
// They are if their game was typed, as any typed claim is, and nothing that was typed implies a pass.
func (o Options) IsPlainUnlessSaid() bool {
	return o.WithPass == nil && o.PassRule == "" && o.hasGame() && o.BFile[certificate.HField.String()] == "" && !o.Earlier
}

// lacksPass reports whether a line of flags fails for not saying if there is a pass.
func lacksPass(line []byte, options Options) (lacks bool) {
	Stream(FlagsInput, bytes.NewReader(line), options, func(record Record) bool { // bytes cannot fail to be read
		lacks = certificate.LacksPass(record.Err)
		return false
	})
	return lacks
}
