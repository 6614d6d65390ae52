package view

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
)

// familyFields are what a family claims of each member, as it was written.
type familyFields map[certificate.Field]string

// take returns a field, and leaves those that are yet to be stated.
func (said familyFields) take(f certificate.Field) string {
	defer delete(said, f)
	return said[f]
}

func (said familyFields) String() (text string) {
	for f := range certificate.ClaimFieldCount {
		if said[f] != "" {
			text = Join(", ", text, f.String()+" = "+said[f])
		}
	}
	return text
}

// fieldsOf leaves e and p to the cases of a theorem, if there is one.
func fieldsOf(claim certificate.Family, theorem []proof.Case) familyFields {
	said, fields := familyFields{}, claim.Fields()
	for _, entry := range certificate.Entries(claim) {
		if f, isField := certificate.FieldNamed(entry.Name); isField && slices.Contains(fields, f) {
			if said[f] = strings.Join(strings.Fields(entry.Content), " "); f.Type() == certificate.Integer {
				said[f] = algebra(said[f])
			}
		}
	}
	if len(theorem) == 1 {
		said[certificate.EField], said[certificate.PField] = quotientAlgebra(theorem[0].E), quotientAlgebra(theorem[0].P)
	} else if len(theorem) > 1 {
		delete(said, certificate.EField)
		delete(said, certificate.PField)
	}
	return said
}

func (c *Claim) family(claim certificate.Family, theorem []proof.Case) {
	if c.Family = &claim; certificate.ClaimsNothing(claim) {
		c.phrase("", "no claim", "")
		c.Rest = ""
		return
	}
	c.Noun, c.Numbers = "family", fieldsOf(claim, theorem).String()
	if len(theorem) > 1 {
		c.Numbers = Join(", ", fmt.Sprintf("e and p in %d cases", len(theorem)), c.Numbers)
	}
	c.Rest = c.Numbers
	c.Statement = func() Statement { return stateFamily(claim, fieldsOf(claim, theorem), len(theorem) > 1) }
}

func stateFamily(claim certificate.Family, said familyFields, hasCases bool) Statement {
	of := claim.Of()
	letter, heaps := of.Letter(), ""
	s := Statement{Gloss: definition(of)}
	if hasCases {
		said[certificate.EField], said[certificate.PField] = "e", "p"
		s.Gloss = append(s.Gloss, "The table gives e and p.")
	}
	pastE := func() string {
		if e := said.take(certificate.EField); e != "" {
			return " and every n " + above(e) + ","
		}
		delete(said, certificate.AnyPreperiodField)
		return " and every n from some point on,"
	}
	switch {
	case said[certificate.QuotientField] != "":
		return Statement{Lead: []string{everyMember(claim) + ", the misère quotient is given by"}, Display: []string{said.String()}}
	case said[certificate.SameAsField] != "":
		heap := "n"
		if shift := said.take(certificate.ShiftField); shift != "" {
			heap = plus(heap, shift)
		}
		heaps, s.Display = " and every n for which both are heaps,", []string{fmt.Sprintf("%s(%s) = %[1]s(n) in %[3]s", letter, heap, said.take(certificate.SameAsField))}
	case said[certificate.WordField] != "":
		heaps = fmt.Sprintf(", from heap %s, %s(n) spells", cmp.Or(said.take(certificate.ValuesFromField), "0"), letter)
		s.Display = []string{said.take(certificate.WordField)}
		if word, _ := claim.Word(); word.Repeats() {
			s.Gloss = append(s.Gloss, "The last group repeats for ever.")
		} else {
			s.Gloss = append(s.Gloss, "The word says nothing of any later heap.")
		}
	case said[certificate.FormulaField] != "":
		formula := said.take(certificate.FormulaField)
		heaps, s.Display, s.Gloss = pastE(), equations(letter, formula), append(s.Gloss, explainFormula(formula)...)
	case said[certificate.LosingField] != "" && said[certificate.EField] != "":
		heaps, s.Display = pastE()+" "+loses(of)+" a heap of n beans exactly when", []string{said.take(certificate.LosingField)}
		s.Gloss = append(s.Gloss, explainFormula(s.Display[0])...)
	case said[certificate.PField] != "":
		heaps = pastE()
		repeats := fmt.Sprintf("%s(%s) = %[1]s(n)", letter, plus("n", said.take(certificate.PField)))
		saltus, residues := cmp.Or(said.take(certificate.SaltusField), "0"), strings.Trim(said.take(certificate.ResiduesField), "[]")
		if s.Display = []string{repeats}; saltus != "0" && residues != "" {
			s.Display = []string{repeats + " if n modulo the period is in {" + residues + "},", plus(repeats, saltus) + " if not,"}
		} else if saltus != "0" {
			s.Display = []string{plus(repeats, saltus)}
		}
	default:
		heaps, s.Display = ", the "+terms(of)+" have", []string{said.String()}
		s.Gloss = append(s.Gloss, "Nothing is said of any other heap.")
		clear(said)
	}
	if s.Lead = []string{everyMember(claim) + heaps}; len(said) > 0 {
		s.Gloss = append(s.Gloss, "Also claimed of each member: "+said.String()+".")
	}
	return s
}

// aLoop matches each loop of a valid family.
var aLoop = regexp.MustCompile(`^ ?(.*?) ?(=|>=|≥) ?(.*?) ?(?:(\.\.\.?|…) ?(.*?))? ?$`)

// everyMember is as in "for every a from 2 to 9, k ≥ 1 with gcd(a,k)==1".
func everyMember(claim certificate.Family) string {
	var ranges []string
	for _, loop := range outsideBrackets(onOneLine(claim.Loops())) {
		parts := aLoop.FindStringSubmatch(loop)
		switch name, from, to := parts[1], algebra(parts[3]), algebra(parts[5]); {
		case parts[2] == "=" && parts[4] == "":
			ranges = append(ranges, name+" = "+from)
		case to == "" || to == "inf" || to == "∞":
			ranges = append(ranges, name+" ≥ "+from)
		default:
			ranges = append(ranges, name+" from "+from+" to "+to)
		}
	}
	text := "for every " + strings.Join(ranges, ", ")
	if where := onOneLine(claim.Loops().Where()); where != "1" {
		text += " with " + where
	}
	return text
}

// noteFamily adds what a result says of a family as a whole.
func (c *Card) noteFamily() {
	c.Least.Word, c.Kind, c.Remarks = "", "", nil // those of a member are not the family's
	switch {
	case c.Status == proof.Undecided && c.Claim.Noun == "":
		c.IsUnsolved, c.Claim.Numbers = true, "not solved"
	case c.Status != proof.Proved || c.Family == nil:
	case c.Family.Members > 0:
		c.Kind = c.OnlyMembers()
		c.Remarks = []string{c.Kind}
	default:
		c.Kind = "for every member"
		c.Claim.family(*c.Claim.Family, c.Family.Theorem)
	}
}

// OnlyMembers says how far the proof of a bounded family goes. It is empty for any other result.
func (c Card) OnlyMembers() string {
	if c.Status != proof.Proved || c.Family == nil || c.Family.Members == 0 {
		return ""
	}
	return "for its " + Plural(c.Family.Members, "member") + " only"
}

// forMember names the member that a family's finding and checks are about, if there is one.
func (c Card) forMember() string {
	if c.Family == nil || c.Family.Member == nil {
		return ""
	}
	return "for " + c.Family.Member.String()
}

// maxResidues is the most that a line of a theorem names.
const maxResidues = 60

// Cases is a theorem's table: a heading, a row for each residue class, and then one for each early member that differs.
// It has at most so many cases, and is nil if the result has no theorem.
func (c Card) Cases(most int) (rows [][3]string, notes []string) {
	if c.Status != proof.Proved || c.Family == nil || c.Claim.Family == nil || len(c.Family.Theorem) == 0 {
		return nil, nil
	}
	names, theorem := c.Claim.Family.Loops().Names(), c.Family.Theorem
	name, isCut := names[len(names)-1], len(theorem) > most
	rows = [][3]string{{name, "e", "p"}}
	for _, line := range theorem[:min(most, len(theorem))] {
		members := fmt.Sprint(name, " ≥ ", line.From)
		if line.Modulus == 0 {
			members = fmt.Sprint(name, " = ", line.From)
		} else if line.Modulus > 1 {
			members = fmt.Sprintf("%s ≡ %s (mod %d), %s", name, abridged(line.Residues, maxResidues), line.Modulus, members)
		}
		rows, isCut = append(rows, [3]string{members, quotientAlgebra(line.E), quotientAlgebra(line.P)}), isCut || len(line.Residues) > maxResidues
	}
	if isCut {
		notes = append(notes, fmt.Sprintf("This table is cut short; --json gives all %d cases in full, as family.theorem.", len(theorem)))
	}
	if theorem[0].Modulus > 0 && theorem[len(theorem)-1].Modulus == 0 {
		notes = append(notes, "A member with a line of its own differs from the rest of its class.")
	}
	if slices.ContainsFunc(theorem, func(line proof.Case) bool { return line.E == "-1" }) {
		notes = append(notes, "Where e = −1, the period starts at heap 0.")
	}
	if c.Family.Least {
		notes = append(notes, "Each e and p is the least.")
	}
	return rows, notes
}
