package certificate

import (
	"fmt"
	"slices"
	"strings"
)

// Field is one field of a certificate, under whichever name.
type Field int

// The fields. A table of results has its columns in this order, and a report signs a claim's flags in it, so a new one goes just before the labels.
const (
	GameField Field = iota
	WithPassField
	PassRuleField
	EField
	PField
	SaltusField
	ResiduesField
	AnyPreperiodField
	HField
	MethodField
	FormulaField
	ExceptionsField
	ExceptionCountField
	ValuesField
	ValuesFromField
	PositionField
	GenusField
	TameField
	QuotientField
	PSetField
	PretendingField

	IDField
	SourceField
	FormatField
	FieldCount
)

// ClaimFieldCount is the number of fields that come before the labels. They are those that a claim may have.
const ClaimFieldCount = IDField

// Type is what a field holds.
type Type int

// The types.
const (
	Text Type = iota
	Integer
	Boolean
	Integers
	WordList
)

// Spec is all that readers, writers, flags and forms know of a field.
type Spec struct {
	Names []string // the usual one first
	Type  Type

	// Flags give the field on a command line. A field has none if an option for reading gives it.
	Flags []Flag

	// A form asks for the field if it has a Label.
	Label, Note, Example string
}

// Flag is how a command line gives a field.
type Flag struct {
	Name               string // the field's name that it stands for
	Long, Short, Alias string
	Placeholder, Help  string
}

// preperiod names e, in another convention.
const preperiod = "preperiod"

var specs = [FieldCount]Spec{
	GameField: {Names: []string{"game", "code"}, Label: "Game", Example: "0.77", Flags: []Flag{
		{"game", "game", "", "code", "CODE", "The game, or a pattern of games. With an OEIS b-file as input, these flags describe its claim."}}},
	WithPassField: {Names: []string{"with_pass"}, Type: Boolean},
	PassRuleField: {Names: []string{"pass_rule"}},
	EField: {Names: []string{"e", "last_exception", preperiod}, Type: Integer, Label: "e", Note: "last exception", Flags: []Flag{
		{"e", "last-exception", "e", "", "N", "The relation holds for every n > e."},
		{preperiod, preperiod, "", "", "N", "Instead of -e: it holds for every n ≥ this."}}},
	PField: {Names: []string{"p", "period"}, Type: Integer, Label: "p", Note: "period", Flags: []Flag{
		{"p", "period", "p", "", "N", "The period."}}},
	SaltusField: {Names: []string{"s", "saltus"}, Type: Integer, Label: "s", Note: "saltus, if any", Flags: []Flag{
		{"s", "saltus", "s", "", "N", "The saltus."}}},
	ResiduesField: {Names: []string{"S", "residues"}, Type: Integers, Label: "S", Note: "residues that repeat, if any", Flags: []Flag{
		{"S", "residues", "S", "", "LIST", "The residues that repeat instead of climbing, such as 0,2,4."}}},
	AnyPreperiodField: {Names: []string{"any_preperiod"}, Type: Boolean},

	HField:      flagged("h", Integer, "N", "The h of Theorem 1; also -h N."),
	MethodField: flagged("method", Text, "NAME", "auto, theorem1, corollary1, guy-smith or automaton."),
	FormulaField: flagged("formula", Text, "EXPR", "Instead of -p: the value of every heap n > e, in Python, such as '3*(n//6) + n%3'.").
		asked("Formula", "", "3*(n//6) + n%3"),
	ExceptionsField: flagged("exceptions", Integers, "LIST", "Exactly the heaps from 1 on that break the relation continued backwards; [] for none.").
		asked("Exceptions", "optional", ""),
	ExceptionCountField: flagged("exception_count", Integer, "N", "The number of those heaps.").
		asked("Number of exceptions", "optional", ""),
	ValuesField: flagged("values", Integers, "LIST", "Printed values to compare; with no -e and -p, they are the whole claim.").
		asked("Values", "to compare", ""),
	ValuesFromField: flagged("values_from", Integer, "N", "The heap of the first of them, or of the first word of --pretending (default: 1).").
		asked("First heap", "of the list", "1"),
	PositionField: flagged("position", Text, "SUM", "For a genus: a sum such as '0.77:1 + 0.77:5'.").
		asked("Position", "", "0.77:1 + 0.77:5"),
	GenusField: flagged("genus", Text, "SYMBOL", "Its genus, such as 5^057.").
		asked("Genus", "", "5^057"),
	TameField: flagged("tame", Boolean, "", "Whether it is tame."),
	QuotientField: flagged("quotient", Text, "MONOID", "For a misère quotient: its presentation, such as '<a,b | a2=1, b3=b>'.").
		asked("Quotient", "", "<a,b | a2=1, b3=b>"),
	PSetField: flagged("p_set", WordList, "WORDS", "Its elements that the second player wins, such as 'a, b2'.").
		asked("P-set", "", ""),
	PretendingField: flagged("pretending", WordList, "WORDS", "The word of each heap from 1 on; with -e and -p they repeat.").
		asked("Pretending", "a word for each heap", ""),

	IDField:     flagged("id", Text, "TEXT", "A label for the result."),
	SourceField: flagged("source", Text, "TEXT", "Where the claim comes from."),
	FormatField: {Names: []string{"format"}, Type: Integer},
}

// flagged is a field with one name, and a flag of that name.
func flagged(name string, t Type, placeholder, help string) Spec {
	return Spec{Names: []string{name}, Type: t, Flags: []Flag{{Name: name, Long: strings.ReplaceAll(name, "_", "-"), Placeholder: placeholder, Help: help}}}
}

func (s Spec) asked(label, note, example string) Spec {
	s.Label, s.Note, s.Example = label, note, example
	return s
}

var fieldsByName = func() map[string]Field {
	fields := map[string]Field{}
	for f, spec := range specs {
		for _, name := range spec.Names {
			fields[name] = Field(f)
		}
	}
	return fields
}()

// FieldNamed finds a field by any of its names, spelt exactly.
func FieldNamed(name string) (f Field, known bool) {
	f, known = fieldsByName[name]
	return f, known
}

// Spec returns a copy of the field's entry in the table.
func (f Field) Spec() Spec {
	spec := specs[f]
	spec.Names, spec.Flags = slices.Clone(spec.Names), slices.Clone(spec.Flags)
	return spec
}

// String is the field's usual name.
func (f Field) String() string { return specs[f].Names[0] }

// Type is what the field holds.
func (f Field) Type() Type { return specs[f].Type }

// IsLabel reports whether the field holds any text that its author likes.
func (f Field) IsLabel() bool { return f == IDField || f == SourceField }

// IsOfClaim reports whether the field is part of a claim, as the labels and the format are not.
func (f Field) IsOfClaim() bool { return f < ClaimFieldCount }

// FieldError says which field keeps a record from being a certificate, and why.
type FieldError struct {
	Field string
	Cause string
}

func (e *FieldError) Error() string { return "field " + e.Field + ": " + e.Cause }

func fieldError(field, format string, args ...any) error {
	return &FieldError{Field: field, Cause: fmt.Sprintf(format, args...)}
}
