// Package certificate says what can be claimed about a game, and which claims
// are well formed. It does not say whether a claim is true.
//
// Each kind of claim is a type in a file of its own, which holds its rules and
// its JSON, and one entry in the list of kinds.
package certificate

import (
	"errors"
	"fmt"
	"slices"
)

// Format is the number of the certificate format that this package describes.
const Format = 1

// Certificate is a claim with its author's labels.
type Certificate struct {
	ID, Source string
	Claim      Claim
}

// Claim is a value of one of this package's types, such as a [Regularity] or a [Genus].
type Claim interface {
	// Subject names what the claim is about. Two claims have the same subject
	// exactly when they are about the same sequence or the same position.
	Subject() string

	// Parts splits a claim into its core, which a rule decides, and the values
	// printed beside it, which are only compared. Either may be nil.
	Parts() (core Claim, printed *Values)

	// clone returns a claim that shares nothing with this one which could be changed.
	clone() Claim
	validate() error
	encode() canonical
}

// Clone returns a copy of a valid claim, which no change to the original can reach.
func Clone[C Claim](claim C) C { return claim.clone().(C) }

// kinds lists every kind of claim. JSON is of the first kind that recognises it.
var kinds = []kind{
	kindOf(func(in canonical) bool { return in.Genus != "" }, decodeGenus),
	kindOf(func(in canonical) bool { return in.Quotient != "" }, decodeQuotient),
	kindOf(func(in canonical) bool { return in.Formula != nil }, decodeFormula),
	kindOf(func(in canonical) bool { return in.P != nil }, decodeRegularity),
	kindOf(func(in canonical) bool { return in.Values != nil }, decodeValues),
	kindOf(func(in canonical) bool { return in.E == nil }, decodeMention),
}

type kind struct {
	includes   func(Claim) bool
	recognises func(canonical) bool
	decode     func(canonical) (Claim, error)
}

func kindOf[C Claim](recognises func(canonical) bool, decode func(canonical) (C, error)) kind {
	return kind{
		includes:   func(c Claim) bool { _, is := c.(C); return is },
		recognises: recognises,
		decode:     func(in canonical) (Claim, error) { return decode(in) },
	}
}

// Validate returns nil if the certificate is well formed.
func (c Certificate) Validate() error {
	if !c.hasKnownKind() {
		return errUnknownKind
	}
	return c.Claim.validate()
}

// A pointer to a claim has its methods too, and so has a struct that embeds one.
func (c Certificate) hasKnownKind() bool {
	return slices.ContainsFunc(kinds, func(k kind) bool { return k.includes(c.Claim) })
}

var errUnknownKind = errors.New("the certificate's Claim is not a value of one of package certificate's kinds, such as a Regularity")

// FieldError says which field keeps a record from being a certificate, and why.
type FieldError struct {
	Field string
	Cause string
}

func (e *FieldError) Error() string { return "field " + e.Field + ": " + e.Cause }

func fieldError(field, format string, args ...any) error {
	return &FieldError{Field: field, Cause: fmt.Sprintf(format, args...)}
}
