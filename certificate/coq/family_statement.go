package coq

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/formula"
	"github.com/mexcheck/mexcheck/certificate/internal/loops"
	"github.com/mexcheck/mexcheck/certificate/internal/word"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
)

// statedFamily prints each field that may use a parameter from its term. All else is the same in every member, and is read off one.
type statedFamily struct {
	certificate.Family
	parameters
	isLeast bool
	named   []string // the long terms printed so far
	signs   []string // that the numbers printed so far must have, to be natural ones
}

func familyStatement(family certificate.Family, r proof.Result) (string, error) {
	f := statedFamily{Family: family, parameters: parametersOf(family.Loops()), isLeast: r.Proof.IsLeast}
	member := r.Proof.Members[0].Certificate.Claim
	if _, isPass := member.(certificate.Family); isPass {
		one := slices.Clone(r.Family.Singles)
		for _, c := range r.Family.Classes {
			one = append(one, c.First)
		}
		member, _ = family.Member(one[0].Values()) // a proved family has a member, and each is a claim
	}
	claim, err := f.claim(member, r.Proof.Members)
	return f.quantifiers() + "\n  " + strings.Join(f.named, "") + strings.Join(append(f.signs, claim), and), err
}

func (f *statedFamily) quantifiers() string {
	var parts []string
	for i, bounds := range f.Loops().Bounds() {
		within := f.integer(bounds.From.Tree()).at(sums) + " <= " + f.parameters[i]
		if bounds.To.String() != "" {
			within += " <= " + f.integer(bounds.To.Tree()).at(sums)
		}
		parts = append(parts, fmt.Sprintf("forall %s : Z, (%s)%%Z ->", f.parameters[i], within))
	}
	switch where := f.Loops().Where().Tree(); {
	case where.Op == formula.Int && where.Value.Sign() != 0:
	case where.Op == formula.Equal:
		parts = append(parts, fmt.Sprintf("(%s = %s)%%Z ->", f.integer(where.Args[0]).at(sums), f.integer(where.Args[1]).at(sums)))
	default:
		parts = append(parts, f.truth(where).inZ()+" = true ->")
	}
	return strings.Join(parts, " ")
}

// claim has the parts of a member's own statement, in their order, so that its script fits.
func (f *statedFamily) claim(member certificate.Claim, results []proof.Result) (string, error) {
	var properties []string
	switch claim := member.(type) {
	case certificate.Regularity:
		properties = append(f.values(claim), f.relation(claim, f.number(certificate.EField, claim.Relation.E), f.natural(certificate.PField, claim.Relation.P, 1)))
	case certificate.Word:
		properties = f.word(claim)
	case certificate.Values:
		properties = f.values(claim)
	case certificate.Formula:
		properties = append(f.values(claim), f.hasFormula(claim.E, f.formula(f.Expression(certificate.FormulaField).Tree())))
	case certificate.Condition:
		properties = append(f.values(claim), f.hasFormula(claim.E, "(Not "+f.formula(f.Expression(certificate.LosingField).Tree())+")"))
	case certificate.Losing:
		properties = []string{fmt.Sprintf("has_losing v %s %s %s", f.natural(certificate.ValuesFromField, claim.From, 0),
			f.natural(certificate.ThroughField, claim.Through, 0), argument(numbersTerm(claim.Heaps)))}
	case certificate.Same:
		return fmt.Sprintf("are_equal %s\n  %s %s", f.about(definitionTerm(claim.Sequence), claim.Game, f.Game()),
			f.about(definitionTerm(claim.Other()), claim.As, f.SameAs()), f.number(certificate.ShiftField, claim.Shift)), nil
	case certificate.Quotient:
		return f.quotient(results)
	default:
		return "", refusal(fmt.Sprintf("a family of claims of the kind %T is outside the theorems proved in Coq", member))
	}
	s, _ := certificate.SequenceOf(member)
	return f.about(satisfiesTerm(s, properties...), s.Game, f.Game()), nil
}

// about puts a family's game in the place of a member's, which a text names before any other.
func (f *statedFamily) about(text string, member engine.Code, game loops.Game) string {
	members, isAllBut := game.Set()
	if len(members) == 0 {
		return text
	}
	kind := "Terms.subtraction"
	if isAllBut {
		kind = "Terms.all_but"
	}
	before, after, found := strings.Cut(text, rulesetTerm(member))
	if !found {
		panic("the statement does not name its game")
	}
	return fmt.Sprintf("%s(%s %s)%s", before, kind, f.set(members).inZ(), after)
}

// quotient needs the members to differ only in their games.
func (f *statedFamily) quotient(results []proof.Result) (statement string, _ error) {
	for i, r := range results {
		member, err := theoremOf(r)
		own := f.about(strings.TrimPrefix(member.statement, "~ "), r.Certificate.Claim.(certificate.Quotient).Game, f.Game())
		if err != nil {
			return "", err
		} else if i > 0 && own != statement || slices.ContainsFunc(f.Fields(), f.varies) {
			return "", refusal("no theorem states a family of quotients whose e or p is a formula; give each member that you need as a record")
		}
		statement = own
	}
	return statement, nil
}

func (f *statedFamily) varies(field certificate.Field) bool {
	t, isGiven := f.Term(field)
	return isGiven && hasParameter(t.Tree())
}

// number is a field as an integer.
func (f *statedFamily) number(field certificate.Field, otherwise int64) string {
	if !f.varies(field) {
		return argument(fmt.Sprint(otherwise))
	}
	return f.term(field).inZ()
}

// natural is a field as a natural number.
func (f *statedFamily) natural(field certificate.Field, otherwise, least int64) string {
	if !f.varies(field) {
		return fmt.Sprint(otherwise)
	}
	return "(Z.to_N " + f.atLeast(least, f.term(field)).inZ() + ")"
}

// term gives a long e or p its name, since a statement may need it several times.
func (f *statedFamily) term(field certificate.Field) phrase {
	const longest = 50
	t, _ := f.Term(field)
	x, name := f.integer(t.Tree()), map[certificate.Field]string{certificate.EField: "e", certificate.PField: "p"}[field]
	if name == "" || len(x.text) <= longest {
		return x
	}
	f.named = append(f.named, fmt.Sprintf("let %s := %s in\n  ", name, x.inZ()))
	return phrase{name, atoms}
}

func (f *statedFamily) atLeast(least int64, x phrase) phrase {
	if sign := fmt.Sprintf("(%d <= %s)%%Z", least, x.at(sums)); !slices.Contains(f.signs, sign) {
		f.signs = append(f.signs, sign)
	}
	return x
}

func (f *statedFamily) values(claim certificate.Claim) []string {
	_, printed := claim.Parts()
	if printed == nil {
		return nil
	} else if printed.ValuesAt != nil {
		return []string{valuesTerm(*printed)}
	}
	return []string{fmt.Sprintf("has_values v %s %s", f.natural(certificate.ValuesFromField, printed.ValuesFrom, 0), argument(numbersTerm(printed.Values)))}
}

// relation is a regularity with its remarks, given the terms for e and p.
func (f *statedFamily) relation(claim certificate.Regularity, e, p string) string {
	quantifier := ""
	if claim.AnyPreperiod {
		quantifier, e = "exists e, ", "e"
	}
	s := f.natural(certificate.SaltusField, claim.Relation.Saltus, 0)
	properties := []string{fmt.Sprintf("%sregular v %s %s %s %s", quantifier, e, p, s, argument(numbersTerm(claim.Relation.Residues)))}
	for _, r := range remarksOn(claim, f.isLeast, e, p, s, func(count int64) string { return f.natural(certificate.ExceptionCountField, count, 0) }) {
		properties = append(properties, r.property)
	}
	return strings.Join(properties, and)
}

func (f *statedFamily) word(claim certificate.Word) []string {
	template, _ := f.Word()
	prefixes, blocks := word.Fold(template, func(symbols []uint64, group []phrase, exponent formula.Term) phrase {
		base, times := joined(group), exponent.Tree()
		if len(group) == 0 {
			base = listed(numbersTerm(symbols))
		}
		if times.Op == formula.Int && times.Value.IsInt64() && times.Value.Int64() == 1 {
			return base
		} else if times.Op != formula.Int {
			f.atLeast(0, f.integer(times))
		}
		return phrase{"Terms.power " + base.at(atoms) + " " + f.integer(times).inZ(), applications}
	})
	first := f.natural(certificate.ValuesFromField, claim.ValuesFrom, 0)
	prefix, block := joined(prefixes).at(atoms), joined(blocks).at(atoms)
	properties, e, p := []string{"has_values v " + first + " " + prefix}, "", ""
	if template.Repeats() { // an e or p that is left out is the word's
		first = f.number(certificate.ValuesFromField, claim.ValuesFrom)
		size := f.atLeast(1, phrase{"Terms.size " + block + "%N", applications})
		properties[0] = fmt.Sprintf("Terms.has_word v %s %s %s", first, prefix, block)
		e, p = fmt.Sprintf("(%s + Terms.size %s%%N - 1)%%Z", first, prefix), "(Z.to_N "+size.inZ()+")"
	}
	beside := claim.Beside
	if beside == nil && template.Repeats() && f.isLeast {
		return append(properties, "is_least v "+e+" "+p)
	} else if beside == nil {
		return properties
	}
	if _, isGiven := f.Term(certificate.EField); isGiven || e == "" {
		e = f.number(certificate.EField, beside.Relation.E)
	}
	if _, isGiven := f.Term(certificate.PField); isGiven {
		p = f.natural(certificate.PField, beside.Relation.P, 1)
	}
	return append(properties, f.relation(*beside, e, p))
}

func (f *statedFamily) hasFormula(otherwise int64, tree string) string {
	numbers := " v " + f.number(certificate.EField, otherwise) + " " + tree
	if f.isLeast {
		return "has_formula" + numbers + and + "is_least_for" + numbers
	}
	return "has_formula" + numbers
}
