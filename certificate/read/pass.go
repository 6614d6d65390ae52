package read

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
)

// IsPlainUnlessSaid reports whether saved values are of a plain heap where their file does not say.
// They are if their game was typed, as any typed claim is, and nothing that was typed implies a pass.
func (o Options) IsPlainUnlessSaid() bool {
	return o.WithPass == nil && o.PassRule == "" && o.hasGame() && o.BFile[certificate.HField.String()] == "" && !o.Earlier
}

func isPassUnsaid(err error) bool {
	fault, ok := errors.AsType[*certificate.FieldError](err)
	return ok && fault.Cause == certificate.PassUnsaid
}

// lacksPass reports whether a line of flags fails for not saying if there is a pass.
func lacksPass(line []byte, options Options) (lacks bool) {
	options.Earlier = false
	Stream(FlagsInput, bytes.NewReader(line), options, func(record Record) bool { // bytes cannot fail to be read
		lacks = isPassUnsaid(record.Err)
		return false
	})
	return lacks
}

// unsaid gathers the records of an input that do not say whether they have a pass, since that is one fault.
type unsaid struct {
	first Record
	more  int
	lines []string // of the next few
}

func (u *unsaid) add(r Record) {
	const named = 5
	if u.first.Err == nil {
		u.first = r
	} else if u.more++; u.more <= named {
		u.lines = append(u.lines, fmt.Sprint(r.Line))
	} else if u.more == named+1 {
		u.lines = append(u.lines, "…")
	}
}

func (u *unsaid) record() Record {
	r := u.first
	if u.more == 1 {
		r.Err = fmt.Errorf("%w; the record on line %s does not say either", r.Err, u.lines[0])
	} else if u.more > 1 {
		r.Err = fmt.Errorf("%w; %d more records do not say either, on lines %s", r.Err, u.more, strings.Join(u.lines, ", "))
	}
	return r
}
