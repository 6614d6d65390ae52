package page

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/view"
)

const (
	maxDetail  = 2000      // characters
	maxSnippet = 256 << 10 // bytes
)

// Detail is what a row shows when it is open.
type Detail struct {
	Meaning     []string    `json:"meaning"` // paragraphs
	Facts       [][2]string `json:"facts"`
	Snippets    []Snippet   `json:"snippets"`
	AboveChecks string      `json:"aboveChecks,omitzero"`
	Checks      []check     `json:"checks"`
	Plot        string      `json:"plot,omitzero"`
	NarrowPlot  string      `json:"narrowPlot,omitzero"`
	Caption     string      `json:"caption,omitzero"`
}

// Snippet is text to be copied, so it is never cut.
type Snippet struct {
	Name string `json:"name"`
	Text string `json:"text"`
	File string `json:"file,omitzero"` // the name under which it can be downloaded
}

type check struct {
	Name   string `json:"name"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
}

// DetailOf describes a result. A kind of claim that it does not know still has its message, checks and certificates.
func DetailOf(ctx context.Context, r proof.Result, plots *Plotter) (d Detail, err error) {
	d.Meaning = append(meaningOf(r), partsOfQuotient(r)...)
	for _, c := range r.Checks {
		d.Checks = append(d.Checks, check{c.Name, c.OK, view.Text(c.Detail, maxDetail)})
	}
	if r.Lifted != nil {
		d.AboveChecks = view.Text(fmt.Sprintf("The conditions are those of a lift of the claim: %s.", view.Numbers(r.Lifted.Claim)), maxDetail)
	}
	d.addFacts(r)
	if r.Status == proof.Proved {
		d.addCertificate("Certificate", "certificate.json", r.Certificate)
	}
	if isPartialSolution(r) {
		d.addCertificate("What was proved", "partial.json", r.Certificate)
	}
	d.addCertificate("What passes", "repaired.json", r.Repaired)
	return d, plots.draw(ctx, r, &d)
}

// holdsFromZero reports whether the least form holds at heap 0, as a claim that it implies then does.
func holdsFromZero(r proof.Result) bool { return r.Least() != nil && leastPreperiod(r) == 0 }

// isPartialSolution reports whether a search for a quotient stopped short, with a partial one proved.
func isPartialSolution(r proof.Result) bool {
	return r.Status == proof.Undecided && proof.Found[proof.Monoid](r) != nil && r.Searched() > 0
}

func meaningOf(r proof.Result) []string {
	var statement string
	if r.Certificate != nil {
		statement = view.Text(view.Statement(r.Certificate.Claim), maxDetail)
		if claim, ok := r.Certificate.Claim.(certificate.Regularity); ok && r.Status == proof.Proved && holdsFromZero(r) {
			statement = view.Text(view.RelationInWords(claim, "for every n ≥ 0"), maxDetail)
		}
	}
	switch {
	case statement == "":
		return []string{view.Meaning(r.Status)}
	case isPartialSolution(r):
		return []string{"The search stopped at a limit, and the game is not solved.", "Proved so far: " + statement}
	case r.Status == proof.Proved:
		return []string{"Proved: " + statement}
	}
	return []string{"Claimed: " + statement, view.Meaning(r.Status)}
}

func partsOfQuotient(r proof.Result) []string {
	if r.Certificate == nil {
		return nil
	}
	q, ok := r.Certificate.Claim.(certificate.Quotient)
	if !ok {
		return nil
	}
	return []string{
		"The monoid is " + view.Text(q.Words.Monoid(), maxDetail) + ", where ab2 means ab².",
		"P = {" + view.Text(strings.Join(q.Words.PSet(), ", "), maxDetail) + "}.",
		"From heap 1, the words are " + view.Text(strings.Join(q.Words.Pretending(), ", "), maxDetail) + ".",
	}
}

// addFact adds a named line, unless its text is empty.
func (d *Detail) addFact(name, text string) {
	if text != "" {
		d.Facts = append(d.Facts, [2]string{name, view.Text(text, maxDetail)})
	}
}

func (d *Detail) addFacts(r proof.Result) {
	if r.Certificate != nil {
		if _, unclaimed := r.Certificate.Claim.(certificate.Mention); !unclaimed {
			d.addFact("Claim", r.Certificate.Claim.Subject()+": "+view.Numbers(r.Certificate.Claim))
		}
	}
	if !slices.ContainsFunc(r.Checks, func(c proof.Check) bool { return c.Detail == r.Message }) {
		d.addFact("Finding", r.Message)
	}
	if c := r.Counterexample(); c != nil {
		d.addFact("Counterexample", fmt.Sprintf("heap %s has the value %s, not %s", c.Heap, c.Actual, c.Expected))
	}
	if r.Least() != nil {
		d.addFact("Least form", fmt.Sprintf("%s; %s from heap %d", r.Least(), kindInWords(r), leastPreperiod(r)))
	}
	if heaps := r.LeastForm().Exceptions; len(heaps) > 0 {
		d.addFact("Its exceptions", fmt.Sprintf("%s: %s", view.Plural(int64(len(heaps)), "heap"), strings.ReplaceAll(strings.Trim(fmt.Sprint(heaps), "[]"), " ", ", ")))
	}
	if actual := proof.Found[proof.TrueGenus](r); actual != nil {
		d.addFact("True genus", actual.Symbol.String()+map[bool]string{true: ", which is tame: a position of Nim has it", false: ", which is wild: no position of Nim has it"}[actual.Symbol.IsTame()])
	}
	if proof.Found[proof.Monoid](r) != nil {
		d.addFact("Quotient", fmt.Sprintf("order %d, with %d in P", proof.Found[proof.Monoid](r).Order, proof.Found[proof.Monoid](r).PSize))
	}
	d.addFact("Method", view.Rule(r))
	if r.Search != nil && r.Search.Underlying != nil {
		d.addFact("Without the pass", r.Search.Underlying.String())
	}
	if len(r.Checks) > 0 {
		d.addFact("Engine", string(r.Engine))
	}
	d.addFact("Id", r.ID)
	d.addFact("Source", r.Source)
}

func (d *Detail) addCertificate(name, file string, c *certificate.Certificate) {
	if c == nil {
		return
	}
	if text := c.Fingerprint(); len(text) <= maxSnippet {
		d.Snippets = append(d.Snippets, Snippet{name, text, file})
	} else {
		d.addFact(name, "too long for this page; the results as JSON have it")
	}
}
