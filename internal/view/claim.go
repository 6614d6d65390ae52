package view

import (
	"fmt"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
)

// Numbers is what a claim says of its subject, on one line.
func Numbers(claim certificate.Claim) string {
	switch claim := claim.(type) {
	case certificate.Regularity:
		return regularityNumbers(claim)
	case certificate.Formula:
		return fmt.Sprintf("e = %d, formula %s", claim.E, FormulaText(claim))
	case certificate.Values:
		return "the values of " + HeapRange(claim) + " only"
	case certificate.Mention:
		if _, printed := claim.Parts(); printed != nil {
			return "no claim but the values of " + HeapRange(*printed)
		}
	case certificate.Quotient:
		return quotientNumbers(claim)
	case certificate.Genus:
		text := "genus " + claim.Symbol.String()
		if claim.Tame != nil {
			text += map[bool]string{true: ", tame", false: ", wild"}[*claim.Tame]
		}
		return text
	}
	return "no claim"
}

func regularityNumbers(claim certificate.Regularity) string {
	text := claim.Relation.String()
	if claim.AnyPreperiod {
		_, rest, _ := strings.Cut(text, ", ")
		text = "some e, " + rest
	}
	if claim.H != nil {
		text += fmt.Sprintf(", h = %d", *claim.H)
	}
	if claim.Exceptions != nil {
		text += ", " + Plural(int64(len(claim.Exceptions)), "exception")
	}
	if claim.ExceptionCount != nil {
		text += fmt.Sprint(", exception count ", *claim.ExceptionCount)
	}
	return text
}

func HeapRange(claim certificate.Values) string {
	if len(claim.Values) == 1 {
		return fmt.Sprint("heap ", claim.ValuesFrom)
	}
	return fmt.Sprintf("heaps %d to %d", claim.ValuesFrom, claim.ValuesFrom+int64(len(claim.Values))-1)
}

// DefaultPass names the default rule for the pass, if a claim is under it. A claim's subject names the other.
func DefaultPass(claim certificate.Claim) string {
	if s, _ := certificate.SequenceOf(claim); s.Pass == engine.HeapPass {
		return "pass rule " + string(engine.HeapPass)
	}
	return ""
}

// Claim is all that a claim says beyond its subject, on one line.
func Claim(claim certificate.Claim) string {
	if pass := DefaultPass(claim); pass != "" {
		return Numbers(claim) + "; " + pass
	}
	return Numbers(claim)
}

// Remarks are what a proof found beyond its claim.
func Remarks(r proof.Result) (remarks []string) {
	if claim, ok := r.Certificate.Claim.(certificate.Regularity); ok && r.Least() != nil && (claim.AnyPreperiod || !r.Least().Equal(claim.Relation)) {
		remarks = append(remarks, "least "+r.Least().String())
	}
	if q := proof.Found[proof.Monoid](r); q != nil {
		remarks = append(remarks, fmt.Sprintf("order %d, with %d in P", q.Order, q.PSize))
	}
	if purity := Purity(r); purity != "" {
		remarks = append(remarks, purity)
	}
	return remarks
}

// Purity says what a least form cannot, as its e is never below 0: that the relation holds at heap 0 too.
func Purity(r proof.Result) string {
	switch {
	case r.Least() == nil || r.LeastForm().Preperiod == nil || *r.LeastForm().Preperiod > 0:
		return ""
	case r.Least().IsPeriodic():
		return "purely periodic"
	case len(r.Least().Residues) == 0:
		return "purely arithmetic periodic"
	}
	return "purely sapp regular"
}
