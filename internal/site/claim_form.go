package site

import (
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
)

// claimForm is the form for one claim, as the lists of kinds and of fields give it.
type claimForm struct {
	Kinds          []certificate.Kind
	Controls, More []control // the latter are folded away
}

type control struct {
	wording
	Field certificate.Field
	Kinds string // the names of those that show it
	Width string
}

// wording is how a form asks for a field in one kind of claim. Without a label it does not.
type wording struct {
	Label, Note, Example string
	Choice               string // the template of a field that is not typed

	Required, Numeric, IsRare bool
}

var widths = map[certificate.Type]string{
	certificate.Text: "long", certificate.IntegersOrText: "long", certificate.WordList: "half", certificate.Integers: "half", certificate.Integer: "short",
}

// rareWordings are for the fields that have no label of their own.
var rareWordings = map[certificate.Field]wording{
	certificate.AnyPreperiodField: {Label: "Some e", Note: "the period is claimed from some heap on", Choice: "tick"},
	certificate.HField:            {Label: "h", Note: "of Theorem 1"},
	certificate.MethodField:       {Label: "Method", Choice: "method"},
	certificate.TameField:         {Label: "Tame", Choice: "truth"},
}

// comparedFields are folded away where they only stand beside a period or a formula.
var comparedFields = []certificate.Field{
	certificate.ExceptionsField, certificate.ExceptionCountField, certificate.ValuesField, certificate.ValuesFromField, certificate.ValuesAtField,
}

// bareKinds have all their optional fields folded away, which would seem to be wanted: a word gives its own e and p.
var bareKinds = []string{"word", "condition"}

// familyWordings are what a family is usually asked for beside its sequence, though it takes nearly every field.
var familyWordings = map[certificate.Field]wording{
	certificate.ForField:   {Label: "For", Note: "the parameters", Example: "k=1.."},
	certificate.WhereField: {Label: "Where", Note: "if not every member", Example: "k%2 == 0"},
	certificate.EField:     {Label: "e", Note: "a formula", Example: "0"},
	certificate.PField:     {Label: "p", Note: "a formula", Example: "3*k"},
	certificate.WordField:  {Label: "Word", Note: "instead of e and p", Example: "(0^k 1^k 2^k)"},
}

// wordingOf is the field's own, unless the field means something narrower in this kind.
func wordingOf(f certificate.Field, k certificate.Kind) wording {
	spec, isFamily := f.Spec(), k.Needs(certificate.ForField)
	w := wording{Label: spec.Label, Note: spec.Note, Example: spec.Example}
	switch {
	case !k.Takes(f):
		return wording{}
	case f == certificate.PassRuleField:
		return wording{Label: "Pass", Choice: "pass"}
	case f == certificate.OutcomesField && k.Needs(certificate.LosingField):
		return wording{Label: "Play", Choice: "play"}
	case f == certificate.OutcomesField:
		return wording{Label: "About", Choice: "measure"}
	case f == certificate.EField && k.Needs(f): // of a formula or a condition
		return wording{Label: spec.Label, Note: "last exception, if any", Example: "0"}
	case isFamily && familyWordings[f].Label != "":
		w = familyWordings[f]
	case f == certificate.LosingField && k.Needs(certificate.EField):
		w.Label, w.Note = "A heap is losing when", ""
	case f == certificate.LosingField && !isFamily:
		w.Note, w.Example = "", "1, 5, 9, 15, 21"
	case f == certificate.ValuesFromField && k.Needs(certificate.WordField):
		w.Note, w.Example = "", "0"
	case f == certificate.ValuesField && k.Needs(f):
		w.Note, w.Example = "", "1, 2, 3, 1, 4"
	case spec.Label == "":
		w = rareWordings[f]
		w.IsRare = true
	default:
		w.IsRare = !k.Needs(f) && (isFamily || slices.Contains(bareKinds, k.Name) || slices.Contains(comparedFields, f) && k.Takes(certificate.ValuesField) && !k.Needs(certificate.ValuesField))
	}
	w.Required = k.Needs(f)
	w.Numeric = f.Type() == certificate.Integer && f != certificate.EField && f != certificate.ShiftField && !isFamily // a keypad has no minus sign, and no letters
	return w
}

// newClaimForm has the most general kind first. The game and its sequence come first, and then the other controls that must be filled in.
func newClaimForm() claimForm {
	kinds := slices.DeleteFunc(certificate.Kinds(), func(k certificate.Kind) bool { return k.Title == "" })
	slices.Reverse(kinds)
	var sequence, required, optional, rare []control
	for f := range certificate.ClaimFieldCount {
		for _, c := range controlsOf(f, kinds) {
			switch {
			case c.IsRare:
				rare = append(rare, c)
			case f == certificate.GameField || c.Choice != "":
				c.Width = "third"
				sequence = append(sequence, c)
			case f == certificate.ForField || f == certificate.WhereField:
				c.Width = "half"
				required = append(required, c)
			case c.Required && f != certificate.PField: // which stays after its e
				required = append(required, c)
			default:
				optional = append(optional, c)
			}
		}
	}
	return claimForm{kinds, slices.Concat(sequence, required, optional), rare}
}

// controlsOf has a control for each way in which the kinds ask for a field.
func controlsOf(f certificate.Field, kinds []certificate.Kind) (controls []control) {
	for _, k := range kinds {
		w := wordingOf(f, k)
		if w.Label == "" {
			continue
		}
		i := slices.IndexFunc(controls, func(c control) bool { return c.wording == w })
		if i < 0 {
			i, controls = len(controls), append(controls, control{wording: w, Field: f, Width: widths[f.Type()]})
		}
		controls[i].Kinds = strings.TrimSpace(controls[i].Kinds + " " + k.Name)
	}
	return controls
}
