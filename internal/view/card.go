// Package view puts a result, and a run, into words. The formats, the page and the plots only lay these out.
//
// [ClaimOf] has the one switch on the kind of claim, and [Of] the one on the finding.
// Any of the words may hold users' text as it came, so each format escapes them in its own way.
package view

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
)

// Card is a result in words. Its fields are cheap, and its methods word the rest on demand.
type Card struct {
	proof.Result
	Claim Claim // zero if the record is invalid

	Kind    string   // of what was found to be true, as in "purely periodic"
	Remarks []string // what a proof found beyond its claim

	// The finding, in pieces that are zero if it has none.
	Least          proof.LeastForm
	Counterexample *proof.Counterexample
	Monoid         *proof.Monoid
	Searched       int64 // the heap at which a search stopped without solving its game
	IsUnsolved     bool  // and it left nothing to claim
	trueGenus      *proof.TrueGenus
}

// Of is the card of a result.
func Of(r proof.Result) Card {
	c := Card{Result: r}
	if c.Message = messageOf(r); r.Certificate != nil {
		c.Claim = ClaimOf(r.Certificate.Claim)
	}
	if c.Claim.Game != nil && c.Claim.Noun == "" && r.Method == certificate.TransitionTest { // no quotient was found
		c.Claim.isOfSums = true
	}
	switch f := r.Finding.(type) {
	case nil, *proof.Misjudged: // the message says it all
	case *proof.LeastForm:
		c.noteLeast(*f)
	case *proof.Counterexample:
		c.Counterexample = f
	case *proof.TrueGenus:
		c.trueGenus = f
	case *proof.Monoid:
		c.Monoid, c.Searched = f, f.StoppedAt
		c.Kind, c.Remarks = fmt.Sprint("a quotient of order ", f.Order), []string{fmt.Sprintf("order %d, with %d in P", f.Order, f.PSize)}
	case *proof.Unsolved:
		c.Searched, c.IsUnsolved, c.Claim.Numbers = f.Searched, true, "not solved"
	default:
		panic(fmt.Sprintf("view: no words for the finding %T", f))
	}
	if c.Claim.Family != nil {
		c.noteFamily()
	}
	return c
}

func (c *Card) noteLeast(least proof.LeastForm) {
	if c.Least = least; least.Relation == nil {
		c.Kind = Join(" ", "a", c.Claim.Noun, c.Claim.FormulaKind.Name)
		return
	}
	if least.Preperiod == nil { // as in an earlier version's report
		c.Least.Preperiod = new(least.Relation.E + 1)
	}
	isBareBlock := c.Claim.Word != "" && c.Claim.Relation != nil && c.Claim.Relation.E < 0 && c.Claim.Relation.P == least.Relation.P
	if claimed := c.Claim.Relation; claimed != nil && !isBareBlock && (c.Claim.E == nil || !least.Relation.Equal(*claimed)) {
		c.Remarks = append(c.Remarks, "least "+least.Relation.String())
	}
	if c.Kind = KindOf(*least.Relation).Name; c.IsPure() {
		c.Kind = "purely " + c.Kind
		c.Remarks = append(c.Remarks, c.Kind)
	}
}

// ShortWord is the sequence as tables print it, if the result found that, it fits in a line, and the claim is not a word already.
func (c Card) ShortWord() string {
	if len(c.Least.Word) > maxWord || c.Claim.Word != "" {
		return ""
	}
	return c.Least.Word
}

// IsPure reports what a least form cannot, as its e is never below 0: that the relation holds at heap 0 too.
func (c Card) IsPure() bool { return c.Least.Relation != nil && *c.Least.Preperiod == 0 }

// IsPartial reports whether a search for a quotient stopped short, with a partial one proved.
func (c Card) IsPartial() bool {
	return c.Status == proof.Undecided && c.Monoid != nil && c.Searched > 0
}

// Rule names what settled the result. A lemma is named in place of the rule that it shortens, since it is more to trust.
func (c Card) Rule() string {
	if c.Lemma != "" {
		return "the " + c.Lemma + " lemma"
	}
	return MethodName(c.Method)
}

// MethodName is a method's title, and whose it is if the title is only a number.
func MethodName(method certificate.Method) string {
	if method == certificate.Theorem1 || method == certificate.Corollary1 {
		return method.Title() + " of Horrocks and Nowakowski"
	}
	return method.Title()
}

// Outcome is the status, with the little that fits beside it in a printed table.
func (c Card) Outcome() string {
	switch {
	case c.Status == proof.Proved:
		return Join("; ", "proved", strings.Join(c.Remarks, "; "))
	case c.Counterexample != nil:
		return Join(" ", string(c.Status), c.forMember(), Grouped("at heap "+c.Counterexample.Heap.String()))
	case c.Searched > 0:
		return Grouped(fmt.Sprintf("%s after %d heaps", c.Status, c.Searched))
	case c.Status == proof.Invalid:
		return "invalid (" + Origin(c.Result) + ")"
	}
	return Join(" ", string(c.Status), c.forMember())
}

// Reason is why the result has its status, in a phrase.
func (c Card) Reason() string {
	if c.Status == proof.Proved {
		return "by " + c.Rule()
	}
	// The message is about the least wrong heap, which may be a mere misprint.
	reason := c.Message
	for _, check := range c.OtherBreaks() {
		reason += "; also " + check.Detail
	}
	return reason
}

// OtherBreaks are the parts of a refuted claim that are false at another heap than its counterexample.
// A stored result has them only as checks, among the conditions of its rule.
func (c Card) OtherBreaks() []proof.Check {
	return slices.DeleteFunc(slices.Clone(c.Checks), func(check proof.Check) bool {
		isPart := slices.Contains([]string{"relation", "values", "exceptions", "formula"}, check.Name)
		return !isPart || check.OK || check.Heap == nil || c.Counterexample == nil || big.NewInt(*check.Heap).Cmp(c.Counterexample.Heap) == 0
	})
}

// Conditions are the checks, with their long numbers grouped.
func (c Card) Conditions() []proof.Check {
	checks := slices.Clone(c.Checks)
	for i := range checks {
		checks[i].Detail = Grouped(checks[i].Detail)
	}
	return checks
}

// AboveChecks says whose conditions the checks are, if that needs saying.
func (c Card) AboveChecks() string {
	switch {
	case c.forMember() != "":
		return "The member with " + c.Family.Member.String() + ":"
	case c.Lifted != nil:
		return fmt.Sprintf("%s, applied to the lift %s:", MethodName(c.Method), ClaimOf(c.Lifted.Claim).Numbers)
	case c.Method == certificate.Theorem1 || c.Method == certificate.Corollary1:
		return MethodName(c.Method) + ":"
	}
	return ""
}

// Conclusions are sentences on what was learnt beside the status and [Card.ValueTable]. They name at most so many exceptions.
func (c Card) Conclusions(exceptions int) (sentences []string) {
	if least := c.Least.Relation; least != nil && c.Claim.Family != nil {
		return []string{fmt.Sprintf("Least form %s: %s.", c.forMember(), least)}
	} else if least != nil {
		sentences = append(sentences, fmt.Sprintf("Least form: %s.", least))
		if c.IsPure() {
			sentences = append(sentences, "It is "+c.Kind+": the relation holds from heap 0, so the preperiod is 0.")
		} else if exceptions > 0 && len(c.Least.Exceptions) > 0 {
			sentences = append(sentences, Grouped(fmt.Sprintf("The preperiod is %d.", least.E+1))+" Continued backwards, the relation is wrong at "+exactly(c.Least.Exceptions, exceptions)+".")
		}
	}
	if word := c.Least.Word; word != "" && exceptions > 0 {
		if word != c.Claim.Word && (c.Status != proof.Proved || !c.hasLeadingWord()) {
			sentences = append(sentences, "As a word, from heap 0: "+word)
		}
		if losing := losingResidues(*c.Least.Relation, word); c.Claim.Sequence.IsOutcomes() && losing != "" {
			sentences = append(sentences, losing)
		}
	}
	if c.Search != nil && c.Search.Underlying != nil {
		sentences = append(sentences, fmt.Sprintf("Without the pass, the game was proved to have %s.", c.Search.Underlying))
	}
	return sentences
}

// Fact names and states a finding of which [Card.Conclusions] say nothing. Both are empty if there is none.
func (c Card) Fact() (name, text string) {
	switch wrong := c.Counterexample; {
	case wrong != nil:
		term := "value"
		if c.Claim.Sequence != nil && c.Claim.Sequence.IsOutcomes() || c.Claim.Family != nil && c.Claim.Family.Of().IsOutcomes() {
			term = "outcome"
		}
		return "Counterexample", Join(", ", c.forMember(), Grouped(fmt.Sprintf("heap %s has the %s %s, not %s", wrong.Heap, term, wrong.Actual, wrong.Expected)))
	case c.Monoid != nil && c.Claim.Family == nil:
		return "Quotient", c.Remarks[0]
	case c.trueGenus == nil:
		return "", ""
	case c.trueGenus.Symbol.IsTame():
		return "True genus", c.trueGenus.Symbol.String() + ", which is tame: a position of Nim has it"
	}
	return "True genus", c.trueGenus.Symbol.String() + ", which is wild: no position of Nim has it"
}

// Repair is the claim that passes in place of a failing one, or empty. It names
// the method and the values where they change, since the numbers alone may not.
func (c Card) Repair() string {
	if c.Repaired == nil {
		return ""
	}
	repaired := ClaimOf(c.Repaired.Claim)
	text := repaired.Numbers
	if repaired.method != c.Claim.method {
		text += ", method " + string(repaired.method)
	}
	if right := repaired.Printed; repaired.Word == "" && !slices.Equal(c.Claim.Printed.Values, right.Values) {
		if text += fmt.Sprint(", values ", right.Values); right.ValuesFrom != 1 && right.ValuesAt == nil {
			text += fmt.Sprint(" from heap ", right.ValuesFrom)
		}
	}
	return text
}

// RepairToPaste is the repaired certificate, if need be without a b-file's worth of values. It is empty if it is longer than limit.
func (c Card) RepairToPaste(limit int) string {
	for _, repaired := range []certificate.Claim{c.Repaired.Claim, ClaimOf(c.Repaired.Claim).withoutValues()} {
		text := certificate.Certificate{Claim: repaired}.Fingerprint()
		if game := c.Claim.Game; game != nil { // so that a set stays a set
			text = strings.Replace(text, game.String(), asSet(*game), 1)
		} else if sum := c.Claim.position; sum != nil {
			text = strings.Replace(text, sum.String(), PositionName(*sum), 1)
		}
		if len(text) <= limit {
			return text
		}
	}
	return ""
}

// Meanings say what each status means.
var Meanings = map[proof.Status]string{
	proof.Proved:    "The claim is true, for every heap that it covers. No other status passes.",
	proof.Refuted:   "The claim is false, and a counterexample is given.",
	proof.Rejected:  "A condition that was asked for fails, though no counterexample was found.",
	proof.Undecided: "Nothing was proved or refuted: a limit was reached, or no rule applies.",
	proof.Invalid:   "The record could not be read as a claim, so nothing in it was checked.",
	proof.Unclaimed: "The row names a game and claims nothing of it, so nothing was proved.",
}
