package page

import (
	"context"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/view"
)

const (
	maxDetail     = 2000 // characters
	maxExceptions = 300
	maxCases      = 200
	maxSnippet    = 256 << 10 // bytes
)

// Detail is what a row shows when it is open.
type Detail struct {
	Meaning     []paragraph   `json:"meaning"`
	Cases       [][3]string   `json:"cases,omitempty"` // of a family's theorem, with their heading
	Facts       [][2]string   `json:"facts"`
	Snippets    []Snippet     `json:"snippets"`
	AboveChecks string        `json:"aboveChecks,omitzero"`
	Checks      []proof.Check `json:"checks"`
	Conclusions []string      `json:"conclusions"`
	Plot        string        `json:"plot,omitzero"`
	NarrowPlot  string        `json:"narrowPlot,omitzero"`
	Caption     string        `json:"caption,omitzero"`
}

// Snippet is text to be copied, so it is never cut.
type Snippet struct {
	Name string `json:"name"`
	Text string `json:"text"`
	File string `json:"file,omitzero"` // the name under which it can be downloaded

	Check string `json:"check,omitzero"` // the address that checks it, after #, in a page that can
}

// RepairFile marks the snippet of a claim that passes in place of a failing one.
const RepairFile = "repaired.json"

type paragraph struct {
	Text      string `json:"text"`
	IsDisplay bool   `json:"display,omitzero"` // an equation
}

// DetailOf describes a result, and draws its plot.
func DetailOf(ctx context.Context, r proof.Result, plots *Plotter) (d Detail, err error) {
	c := view.Of(r)
	d.addMeaning(c)
	d.Cases, d.Conclusions = c.Cases(maxCases)
	d.AboveChecks = view.Text(c.AboveChecks(), maxDetail)
	for _, check := range c.Checks {
		d.Checks = append(d.Checks, proof.Check{Name: check.Name, OK: check.OK, Detail: view.Text(check.Detail, maxDetail)})
	}
	for _, sentence := range c.Conclusions(maxExceptions) {
		d.Conclusions = append(d.Conclusions, view.Text(sentence, maxDetail))
	}
	d.addFacts(c)
	if c.Status == proof.Proved {
		d.addCertificate("Certificate", "certificate.json", c.Certificate)
	} else if c.IsPartial() {
		d.addCertificate("What was proved", "partial.json", c.Certificate)
	}
	d.addCertificate("What passes", RepairFile, c.Repaired)
	return d, plots.draw(ctx, c, &d)
}

func (d *Detail) addMeaning(c view.Card) {
	say := func(isDisplay bool, text string) {
		if text != "" {
			d.Meaning = append(d.Meaning, paragraph{view.Text(text, maxDetail), isDisplay})
		}
	}
	opening, closing := "Claimed: ", view.Meanings[c.Status]
	if c.IsPartial() {
		opening, closing = "Proved so far: ", "The search stopped at a limit, and the game is not solved."
	} else if c.Status == proof.Proved {
		opening, closing = "Proved: ", ""
	}
	if c.OnlyMembers() != "" {
		closing = "This is proved " + c.OnlyMembers() + ". Nothing is proved of any other game."
	}
	if c.Claim.Noun != "" {
		s := c.Claim.Statement()
		say(false, opening+strings.Join(s.Lead, " "))
		for _, equation := range s.Display {
			say(true, equation)
		}
		if q := c.Claim.Quotient; q != nil {
			say(false, "From heap 1, the words are "+strings.Join(slices.Concat(q.Rows()...), ", ")+".")
		}
		say(false, view.Join(" ", append(s.Gloss, s.Notation)...))
	}
	say(false, closing)
}

// addFact adds a named line, unless its text is empty.
func (d *Detail) addFact(name, text string) {
	if text != "" {
		d.Facts = append(d.Facts, [2]string{name, view.Text(text, maxDetail)})
	}
}

func (d *Detail) addFacts(c view.Card) {
	if c.Claim.Noun != "" {
		d.addFact("Claim", c.Claim.String())
	}
	if !slices.ContainsFunc(c.Checks, func(check proof.Check) bool { return check.Detail == c.Message }) {
		d.addFact("Finding", c.Message)
	}
	d.addFact(c.Fact())
	d.addFact("Method", c.Rule())
	if len(c.Checks) > 0 {
		d.addFact("Engine", string(c.Engine))
	}
	d.addFact("Id", c.ID)
	d.addFact("Source", c.Source)
}

func (d *Detail) addCertificate(name, file string, c *certificate.Certificate) {
	if c == nil {
		return
	}
	if text := c.Fingerprint(); len(text) <= maxSnippet {
		d.Snippets = append(d.Snippets, Snippet{Name: name, Text: text, File: file})
	} else {
		d.addFact(name, "too long for this page; the results as JSON have it")
	}
}
