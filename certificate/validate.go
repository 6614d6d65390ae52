package certificate

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// FieldError says which field keeps a record from being a certificate, and why.
type FieldError struct {
	Field string
	Cause string
}

func (e *FieldError) Error() string { return "field " + e.Field + ": " + e.Cause }

func fieldError(field, format string, args ...any) error {
	return &FieldError{Field: field, Cause: fmt.Sprintf(format, args...)}
}

// Validate returns nil if the certificate is well formed.
func (c Certificate) Validate() error {
	switch c.Claim.(type) {
	case Regularity, Genus, Unclaimed:
		return c.Claim.validate()
	}
	return errors.New("the certificate's Claim is not a Regularity, Genus or Unclaimed value")
}

func (Unclaimed) validate() error { return nil }

// Positions and symbols are well formed by construction.
func (Genus) validate() error { return nil }

func (r Regularity) validate() error {
	if err := r.Relation.validate(); err != nil {
		return err
	}
	switch {
	case r.ValuesFrom < 0:
		return fieldError("values_from", "must be at least 0, not %d", r.ValuesFrom)
	case r.ValuesFrom > math.MaxInt64-int64(len(r.Values)):
		return fieldError("values_from", "puts the values past heap 2^63 - 1")
	case r.H != nil && *r.H < 0:
		return fieldError("h", "must be at least 0, not %d", *r.H)
	case r.H != nil && !r.WithPass:
		return fieldError("h", "belongs to a game with a pass, but with_pass is false")
	case r.H != nil && !r.Game.IsOctal():
		return fieldError("h", "belongs to an octal game, but %s is hexadecimal; leave h out", r.Game)
	}
	return r.validateMethod()
}

func (r Regularity) validateMethod() error {
	switch r.Method {
	case Theorem1, Corollary1:
		if !r.WithPass || !r.Game.IsOctal() {
			return fieldError("method", "%s covers only an octal game with a pass; auto covers every game", r.Method)
		}
	case Auto, Automaton, GuySmith:
		if r.H != nil {
			return fieldError("h", "is checked only by theorem1 and corollary1, not by %s; leave it out", r.Method)
		}
	default:
		return fieldError("method", "%.40q is not auto, theorem1, corollary1, guy-smith or automaton", r.Method)
	}
	switch {
	case r.Method == Theorem1 && r.H == nil:
		return fieldError("h", "is missing, and theorem1 needs it; the method auto finds h itself")
	case r.Method == GuySmith && r.WithPass:
		return fieldError("method", "guy-smith covers only a game without a pass; auto covers every game")
	case (r.Method == GuySmith || r.Method == Corollary1) && r.Relation.Saltus != 0:
		return fieldError("method", "%s covers only s = 0; auto covers every saltus", r.Method)
	}
	return nil
}

func (r Relation) validate() error {
	switch {
	case r.E < -1:
		return fieldError("e", "must be at least -1, not %d", r.E)
	case r.P < 1:
		return fieldError("p", "must be at least 1, not %d", r.P)
	case r.Saltus < 0:
		return fieldError("s", "must be at least 0, not %d", r.Saltus)
	case !slices.IsSorted(r.Residues):
		return fieldError("S", "must be in increasing order")
	}
	for i, residue := range r.Residues {
		if residue < 0 || residue >= r.P {
			return fieldError("S", "%d is not a residue from 0 to p - 1 = %d", residue, r.P-1)
		}
		if i > 0 && residue == r.Residues[i-1] {
			return fieldError("S", "holds %d twice", residue)
		}
	}
	if r.Saltus == 0 && len(r.Residues) > 0 && int64(len(r.Residues)) < r.P {
		return fieldError("S", "holds only some residues although s is 0; is the saltus missing? (s is the saltus, S the residues)")
	}
	return nil
}
