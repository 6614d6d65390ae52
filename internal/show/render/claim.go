package render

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
		return "the values of " + heapRange(claim) + " only"
	case certificate.Unclaimed:
		if claim.Printed != nil {
			return "no claim but the values of " + heapRange(*claim.Printed)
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

func heapRange(claim certificate.Values) string {
	if len(claim.Values) == 1 {
		return fmt.Sprint("heap ", claim.ValuesFrom)
	}
	return fmt.Sprintf("heaps %d to %d", claim.ValuesFrom, claim.ValuesFrom+int64(len(claim.Values))-1)
}

// DefaultPass names the default rule for the pass, if a claim is under it. A claim's subject names the other.
func DefaultPass(claim certificate.Claim) string {
	if s, _ := certificate.SequenceOf(claim); s.WithPass && s.PassRule == "" {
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
	if claim, ok := r.Certificate.Claim.(certificate.Regularity); ok && r.Least != nil && (claim.AnyPreperiod || !r.Least.Equal(claim.Relation)) {
		remarks = append(remarks, "least "+r.Least.String())
	}
	if q := r.Quotient; q != nil {
		remarks = append(remarks, fmt.Sprintf("order %d, with %d in P", q.Order, q.PSize))
	}
	if purity := purity(r); purity != "" {
		remarks = append(remarks, purity)
	}
	return remarks
}

// purity says what a least form cannot, as its e is never below 0: that the relation holds at heap 0 too.
func purity(r proof.Result) string {
	switch {
	case r.Least == nil || r.LeastPreperiod == nil || *r.LeastPreperiod > 0:
		return ""
	case r.Least.IsPeriodic():
		return "purely periodic"
	case len(r.Least.Residues) == 0:
		return "purely arithmetic periodic"
	}
	return "purely sapp regular"
}

// claim states a claim in full.
func (p *page) claim(claim certificate.Claim) {
	if regularity, ok := claim.(certificate.Regularity); ok {
		p.regularity(regularity)
		return
	}
	if quotient, ok := claim.(certificate.Quotient); ok {
		p.quotient(quotient)
		return
	}
	if formula, ok := claim.(certificate.Formula); ok {
		p.formula(formula)
		return
	}
	p.line("Claim: %s.", Numbers(claim))
	s, _ := certificate.SequenceOf(claim)
	p.passRule(s)
}

// letterAndHeap names a sequence, and says what its terms are the values of.
func letterAndHeap(withPass bool) (v, heap string) {
	if withPass {
		return "H", "a heap of n beans that carries the pass, and G(n) that of a plain heap"
	}
	return "G", "a heap of n beans"
}

func (p *page) regularity(claim certificate.Regularity) {
	r := claim.Relation
	v, heap := letterAndHeap(claim.WithPass)
	brief, heaps := claim, fmt.Sprint("every n > ", r.E)
	if claim.AnyPreperiod {
		heaps = "every n from some point on"
	}
	brief.Relation.Residues, brief.Exceptions = nil, nil
	p.line("Claim (%s): for %s,", Numbers(brief), heaps)
	repeats := fmt.Sprintf("%s(n+%d) = %s(n)", v, r.P, v)
	climbs := fmt.Sprintf("%s + %d", repeats, r.Saltus)
	switch {
	case r.IsPeriodic():
		p.line("    %s", repeats)
	case len(r.Residues) == 0:
		p.line("    %s", climbs)
	default:
		_, residues, _ := strings.Cut(r.String(), "S = ")
		p.line("    %-*s  if n mod %d is in S,", len(climbs), repeats, r.P)
		p.line("    %s  if not,", climbs)
		p.line("    S = %s", residues)
	}
	p.line("where %s(n) is the nim-value of %s.", v, heap)
	p.passRule(claim.Sequence())
	if claim.Exceptions != nil {
		p.line("Continued backwards, the relation is claimed to be wrong at %s.", exactly(claim.Exceptions))
	}
}

func (p *page) passRule(s certificate.Sequence) {
	switch {
	case s.PassRule == engine.OneTimePass:
		p.line("The pass is the one-time pass (rule one-time): a heap with no move has the value 0.")
	case s.WithPass:
		p.line("The pass is Horrocks and Nowakowski's (rule heap): a move may keep it or drop it.")
	}
}

// exactly names a list of heaps, or its ends if it is long.
func exactly(heaps []int64) string {
	const most = 30
	list := func(heaps []int64) string {
		return strings.ReplaceAll(strings.Trim(fmt.Sprint(heaps), "[]"), " ", ", ")
	}
	switch n := len(heaps); {
	case n == 0:
		return "no heap from 1 on"
	case n > most:
		return fmt.Sprintf("exactly %s heaps from 1 on: %s, …, %d", Count(int64(n)), list(heaps[:most-1]), heaps[n-1])
	}
	return fmt.Sprintf("exactly %s from 1 on: %s", Plural(int64(len(heaps)), "heap"), list(heaps))
}
