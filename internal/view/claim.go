package view

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/genus"
)

// Claim is a claim in words, with the pieces that a table puts in columns and a plot draws.
type Claim struct {
	Subject string
	Noun    string // what the claim is, such as "regularity"; empty if nothing is claimed
	Numbers string // what it says of its subject, on one line
	Only    string // the heaps to which a list of values is confined

	Game     *engine.Code        // nil unless it is about one game
	Sequence *engine.Sequence    // nil unless it says which of the game's sequences
	Family   *certificate.Family // nil unless it is about many games

	E           *int64 // the last heap of which a relation or a formula says nothing, if it names one
	Relation    *certificate.Relation
	Formula     *certificate.Expression
	FormulaKind Kind
	Quotient    *Quotient
	Rest        string             // what it says beyond E and Relation
	Printed     certificate.Values // the values given, if any
	Word        string             // that was given

	// Gives is the value that the claim lists for a heap, up to heap Last.
	Gives func(heap int64) (_ uint64, isListed bool)
	Last  int64

	Statement func() Statement

	isOfSums      bool // in misère play
	position      *genus.Position
	method        certificate.Method
	withoutValues func() certificate.Claim
}

// Statement is a claim in full.
type Statement struct {
	Brief    string   // its numbers, unless the rest is as short
	Lead     []string // the lines that start a sentence
	Display  []string // equations, which stand apart
	Gloss    []string // the lines that follow them
	Notation string   // for a reader who is new to it
}

// ClaimOf puts a valid claim into words.
func ClaimOf(claim certificate.Claim) Claim {
	c := Claim{Subject: claim.Subject(), withoutValues: func() certificate.Claim { return claim }}
	if s, ok := certificate.SequenceOf(claim); ok {
		c.Game, c.Sequence = &s.Game, &s
	}
	if _, printed := claim.Parts(); printed != nil {
		c.Printed = *printed
	}
	c.Gives, c.Last = c.Printed.At, c.Printed.Last()
	switch claim := claim.(type) {
	case certificate.Family:
		c.family(claim, nil)
	case certificate.Word:
		return wordOf(claim)
	case certificate.Condition:
		c.condition(claim)
	case certificate.Losing:
		c.losing(claim)
	case certificate.Same:
		c.same(claim)
	case certificate.Regularity:
		c.regularity(claim)
	case certificate.Formula:
		c.formula(claim)
	case certificate.Quotient:
		c.quotient(claim)
	case certificate.Values:
		c.Only = heapRange(claim)
		c.phrase("values", "the "+terms(claim.Sequence)+" of "+c.Only+" only", "They are "+measured(claim.Sequence)+", and nothing is said of any other heap.")
	case certificate.Genus:
		c.genus(claim)
	case certificate.Mention:
		text := "no claim"
		if len(claim.Values) > 0 {
			text += " but the " + terms(claim.Sequence) + " of " + heapRange(c.Printed)
		}
		if claim.PassUnsaid {
			c.Sequence = nil
		}
		c.phrase("", text, "")
		c.Rest = ""
	default:
		panic(fmt.Sprintf("view: no words for the claim %T", claim))
	}
	return c
}

// phrase words a claim that one phrase states in full.
func (c *Claim) phrase(noun, text, notation string) {
	c.Noun, c.Numbers, c.Rest = noun, text, text
	sequence := c.Sequence
	c.Statement = func() Statement {
		return Statement{Lead: []string{Grouped(text) + "."}, Gloss: passRule(sequence), Notation: notation}
	}
}

func onOneLine(text fmt.Stringer) string { return strings.Join(strings.Fields(text.String()), " ") }

func (c *Claim) genus(claim certificate.Genus) {
	text := "genus " + claim.Symbol.String()
	sentence := PositionName(claim.Position) + " has the misère " + text
	if claim.Tame != nil {
		kind := map[bool]string{true: "tame", false: "wild"}[*claim.Tame]
		text, sentence = text+", "+kind, sentence+", and is "+kind
	}
	c.Noun, c.Numbers, c.Rest, c.position = "genus", text, text, &claim.Position
	c.Statement = func() Statement {
		s := Statement{
			Lead: []string{sentence + "."}, Gloss: explainHeaps(claim.Position),
			Notation: "The base is the value in normal play. The raised terms are the misère values with 0, 1, 2, … nim-heaps of size 2 added, and the last two repeat for ever.",
		}
		if claim.Tame != nil {
			s.Gloss = append(s.Gloss, "A position is tame if some position of Nim has its genus, and wild if none has.")
		}
		return s
	}
}

func (c *Claim) same(claim certificate.Same) {
	text := "the same as " + asSet(claim.As)
	if claim.Shift != 0 {
		text += fmt.Sprint(", with shift ", claim.Shift)
	}
	c.Noun, c.Numbers, c.Rest = "equality", text, text
	c.Statement = func() Statement {
		heap := "n"
		if claim.Shift != 0 {
			heap = fmt.Sprintf("n%+d", claim.Shift)
		}
		return Statement{
			Lead: []string{fmt.Sprintf("for every n ≥ %d,", claim.Counterpart(claim.First()))}, Gloss: definition(claim.Sequence),
			Display: []string{fmt.Sprintf("%s(%s) in %s = %[1]s(n) in %[4]s", claim.Letter(), heap, asSet(claim.Game), GameName(claim.As))},
		}
	}
}

func (c *Claim) formula(claim certificate.Formula) {
	text := onOneLine(claim.Expression)
	c.Noun, c.Numbers, c.Rest = "formula", fmt.Sprintf("e = %d, formula %s", claim.E, text), text
	c.E, c.Formula, c.FormulaKind = &claim.E, &claim.Expression, kindOfFormula(text)
	c.Statement = func() Statement {
		return Statement{
			Lead: []string{everyPast(claim.E)}, Display: equations(claim.Letter(), text),
			Gloss: append(definition(claim.Sequence), explainFormula(text)...), Notation: "The formula is a Python expression.",
		}
	}
}

func everyPast(e int64) string { return Grouped(fmt.Sprintf("for every n > %d,", e)) }

// DefaultPass names the default rule for the pass, if the claim is under it. Its subject names the other.
func (c Claim) DefaultPass() string {
	if c.Sequence != nil && c.Sequence.Pass == engine.HeapPass || c.Family != nil && c.Family.Of().Pass == engine.HeapPass {
		return "pass rule " + string(engine.HeapPass)
	}
	return ""
}

// Line is all that the claim says beyond its subject.
func (c Claim) Line() string { return Join("; ", c.Numbers, c.DefaultPass()) }

// String is the claim's subject and numbers.
func (c Claim) String() string { return c.Subject + ": " + c.Numbers }

// Phrase is a claim's subject and numbers, cut to fit in a message.
func Phrase(claim certificate.Claim) string { return Text(ClaimOf(claim).String(), maxQuoted) }

func heapRange(claim certificate.Values) string {
	if len(claim.Values) == 1 {
		return fmt.Sprint("heap ", claim.ValuesFrom)
	}
	if claim.ValuesAt != nil {
		return fmt.Sprintf("%d heaps from %d to %d", len(claim.Values), claim.ValuesFrom, claim.Last())
	}
	return fmt.Sprintf("heaps %d to %d", claim.ValuesFrom, claim.Last())
}

// definition follows an equation, and says what its letter stands for.
func definition(s engine.Sequence) []string {
	switch {
	case s.IsMisere():
		return []string{"where W(n) is 0 if the player to move loses a heap of n beans in misère play, and 1 if not."}
	case s.IsOutcomes():
		return append([]string{"where W(n) is 0 if the player to move loses a heap of n beans, and 1 if not."}, passRule(&s)...)
	case !s.WithPass():
		return []string{"where G(n) is the nim-value of a heap of n beans."}
	}
	return append([]string{"where H(n) is the nim-value of a heap of n beans that carries the pass, and G(n) that of a plain heap."}, passRule(&s)...)
}

func terms(s engine.Sequence) string {
	if s.IsOutcomes() {
		return "outcomes"
	}
	return "values"
}

func measured(s engine.Sequence) string {
	if s.IsOutcomes() {
		return "outcomes, 0 where the player to move loses and 1 elsewhere"
	}
	return "nim-values"
}

func passRule(s *engine.Sequence) []string {
	switch cmp.Or(s, &engine.Sequence{}).Pass {
	case engine.OneTimePass:
		return []string{"The pass is the one-time pass (rule one-time): a heap with no move has the value 0."}
	case engine.HeapPass:
		return []string{"The pass is Horrocks and Nowakowski's (rule heap): a move may keep it or drop it."}
	}
	return nil
}
