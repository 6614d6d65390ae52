package view

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/internal/job"
)

var gamesInput = job.Games(nil).Name

// isTyped reports whether a result is of flags or of solve's arguments, whose input and line mean nothing to a reader.
func isTyped(r proof.Result) bool { return r.Input == read.FlagsInput || r.Input == gamesInput }

// InputAndLine is a result's origin as data gives it.
func InputAndLine(r proof.Result) string {
	if r.Line == 0 {
		return r.Input
	}
	return r.Input + ":" + strconv.Itoa(r.Line)
}

// Origin says where a result's record is. It is empty for a valid one that was typed, since its subject says that.
func Origin(r proof.Result) string {
	switch {
	case !isTyped(r):
		return InputAndLine(r)
	case r.Certificate != nil:
		return ""
	case r.Input == gamesInput:
		return fmt.Sprint("argument ", r.Line)
	}
	return "the claim as typed"
}

// Labels is the result's origin, and its id if it has one.
func (c Card) Labels() string { return Join(", ", Origin(c.Result), c.ID) }

// messageOf takes the input and line from the fault of a typed record. It counts to an argument that the fault does not quote.
func messageOf(r proof.Result) string {
	if r.Certificate != nil || !isTyped(r) {
		return r.Message
	}
	fault, hasOrigin := strings.CutPrefix(r.Message, InputAndLine(r)+": ")
	if hasOrigin && r.Input == gamesInput && !strings.HasPrefix(fault, `"`) && !strings.HasPrefix(fault, "field for:") && !strings.HasPrefix(fault, "field where:") {
		return Origin(r) + ": " + strings.TrimPrefix(fault, "field game: ")
	}
	return fault
}

var faultyField = regexp.MustCompile(`\bfield (\w+):`)

// InTerminal is the message, with the flag in place of a field that was typed as one.
func (c Card) InTerminal() string {
	at := faultyField.FindStringSubmatchIndex(c.Message)
	if c.Certificate != nil || !isTyped(c.Result) || at == nil || strings.Contains(c.Message[:at[0]], `"`) {
		return c.Message
	}
	return c.Message[:at[0]] + FlagOf(c.Message[at[2]:at[3]]) + c.Message[at[3]:]
}

// FlagOf is the flag that gives a field.
func FlagOf(field string) string {
	if len(field) == 1 {
		return "-" + field
	}
	return "--" + strings.ReplaceAll(field, "_", "-")
}
