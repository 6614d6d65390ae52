package view

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
)

// MaxExceptions is the most exceptions that a line of text names.
const MaxExceptions = 30

func (c *Claim) regularity(claim certificate.Regularity) {
	c.Noun, c.Numbers, c.Relation, c.method = "regularity", regularityNumbers(claim), &claim.Relation, claim.Method
	if !claim.AnyPreperiod {
		c.E = &claim.Relation.E
	}
	if claim.Exceptions != nil {
		c.Rest = "exceptions: " + cmp.Or(List(claim.Exceptions), "none")
	}
	if claim.ExceptionCount != nil {
		c.Rest = Join("; ", Plural(*claim.ExceptionCount, "exception"), c.Rest)
	}
	c.Statement = func() Statement { return stateRegularity(claim) }
	c.withoutValues = func() certificate.Claim {
		shorter := claim
		shorter.Values, shorter.ValuesAt = nil, nil
		return shorter
	}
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

func stateRegularity(claim certificate.Regularity) Statement {
	r, brief := claim.Relation, claim
	brief.Relation.Residues, brief.Exceptions = nil, nil
	s := Statement{Brief: regularityNumbers(brief), Lead: []string{everyPast(r.E)}, Gloss: definition(claim.Sequence)}
	if claim.AnyPreperiod {
		s.Lead[0] = "for every n from some point on,"
	}
	repeats := Grouped(fmt.Sprintf("%s(n+%d) = %[1]s(n)", claim.Letter(), r.P))
	climbs := fmt.Sprintf("%s + %d", repeats, r.Saltus)
	switch {
	case r.IsPeriodic():
		s.Display = []string{repeats}
	case len(r.Residues) == 0:
		s.Display = []string{climbs}
	default:
		s.Display = []string{fmt.Sprintf("%-*s  if n mod %d is in S,", len(climbs), repeats, r.P), climbs + "  if not,", "S = {" + List(r.Residues) + "}"}
	}
	if claim.Exceptions != nil {
		s.Gloss = append(s.Gloss, "Continued backwards, the relation is claimed to be wrong at "+exactly(claim.Exceptions, MaxExceptions)+".")
	}
	if claim.ExceptionCount != nil {
		s.Notation = fmt.Sprintf("The number of exceptions is %d.", *claim.ExceptionCount)
	}
	if len(claim.Values) > 0 {
		s.Notation = Join(" ", s.Notation, "The values given are part of the claim.")
	}
	return s
}

// exactly names a list of heaps, or the ends of a long one.
func exactly(heaps []int64, most int) string {
	if len(heaps) == 0 {
		return "no heap from 1 on"
	}
	return fmt.Sprintf("exactly %s from %d on: %s", Plural(int64(len(heaps)), "heap"), min(1, heaps[0]), abridged(heaps, most))
}

func abridged(heaps []int64, most int) string {
	if len(heaps) > most {
		return fmt.Sprintf("%s, …, %d", List(heaps[:most-1]), heaps[len(heaps)-1])
	}
	return List(heaps)
}
