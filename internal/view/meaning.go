package view

import (
	"fmt"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
)

// maxFormula is the most characters of a formula that a statement quotes.
const maxFormula = 2000

var meanings = map[proof.Status]string{
	proof.Proved:    "The claim is true, for every heap that it covers. No other status passes.",
	proof.Refuted:   "The claim is false, and a counterexample is given.",
	proof.Rejected:  "A condition that was asked for fails, though no counterexample was found.",
	proof.Undecided: "Nothing was proved or refuted: a limit was reached, or no rule applies.",
	proof.Invalid:   "The record could not be read as a claim, so nothing in it was checked.",
	proof.Unclaimed: "The row names a game and claims nothing of it, so nothing was proved.",
}

// Meaning says what a status means, in a sentence.
func Meaning(status proof.Status) string { return meanings[status] }

// Statement spells a claim out for a reader who does not know the notation. It
// is empty for a kind of claim that has no wording here.
func Statement(claim certificate.Claim) string {
	switch claim := claim.(type) {
	case certificate.Regularity:
		heaps := fmt.Sprintf("for every n > %d", claim.Relation.E)
		if claim.AnyPreperiod {
			heaps = "for every large enough n"
		}
		return RelationInWords(claim, heaps)
	case certificate.Formula:
		return fmt.Sprintf("For every n > %d, %s(n) is the Python expression %s. %s",
			claim.E, claim.Letter(), Text(FormulaText(claim), maxFormula), definition(claim.Sequence))
	case certificate.Values:
		return fmt.Sprintf("%s(n) has the values given for n from %d to %d, and nothing is said of any other heap. %s",
			claim.Letter(), claim.ValuesFrom, claim.ValuesFrom+int64(len(claim.Values))-1, definition(claim.Sequence))
	case certificate.Quotient:
		return fmt.Sprintf("In misère play of %s, where who cannot move wins, give each heap its word and multiply: the second player wins a sum "+
			"exactly when the product is in P. No smaller monoid does this. %s", claim.Game.Name(), WordsEnd(claim))
	case certificate.Genus:
		return fmt.Sprintf("The sum %s has the misère genus %s. The base is its value in normal play. The terms above are its misère values "+
			"with 0, 1, 2, … nim-heaps of size 2 added, and the last two repeat for ever.", claim.Position, claim.Symbol)
	}
	return ""
}

// RelationInWords spells out a regularity as holding for the heaps described.
func RelationInWords(claim certificate.Regularity, heaps string) string {
	text := equations(claim.Sequence, claim.Relation, heaps)
	if claim.Exceptions != nil {
		text += ", with exactly the exceptions listed"
	}
	if claim.ExceptionCount != nil {
		text += fmt.Sprintf(", with the number of exceptions being %d", *claim.ExceptionCount)
	}
	if len(claim.Values) > 0 {
		text += ", and the values given are right"
	}
	return text + ". " + definition(claim.Sequence)
}

func equations(s engine.Sequence, r certificate.Relation, heaps string) string {
	repeats := fmt.Sprintf("%s(n + %d) = %[1]s(n)", s.Letter(), r.P)
	switch {
	case r.IsPeriodic():
		return repeats + " " + heaps
	case len(r.Residues) == 0:
		return fmt.Sprintf("%s + %d %s", repeats, r.Saltus, heaps)
	}
	_, residues, _ := strings.Cut(r.String(), "S = ")
	return fmt.Sprintf("%s if n mod %d is in %s, and %s(n) + %d if not, %s", repeats, r.P, Text(residues, maxQuoted), s.Letter(), r.Saltus, heaps)
}

func definition(s engine.Sequence) string {
	switch {
	case !s.WithPass():
		return "G(n) is the nim-value of a heap of n beans."
	case s.Pass == engine.OneTimePass:
		return "H(n) is the nim-value of a heap of n beans with the one-time pass."
	}
	return "H(n) is the nim-value of a heap of n beans that carries Horrocks and Nowakowski’s pass."
}
