package table

import (
	"context"
	"fmt"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/show/account"
	"github.com/mexcheck/mexcheck/internal/show/render"
)

const (
	maxDetail  = 2000      // characters
	maxSnippet = 256 << 10 // bytes
)

// Detail is what a row shows when it is open.
type Detail struct {
	Meaning    []string    `json:"meaning"` // paragraphs
	Facts      [][2]string `json:"facts"`
	Snippets   []Snippet   `json:"snippets"`
	Checks     []check     `json:"checks"`
	Plot       string      `json:"plot,omitzero"`
	NarrowPlot string      `json:"narrowPlot,omitzero"`
	Caption    string      `json:"caption,omitzero"`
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
	d.Meaning = meaningOf(r)
	for _, c := range r.Checks {
		d.Checks = append(d.Checks, check{c.Name, c.OK, account.Text(c.Detail, maxDetail)})
	}
	d.addFacts(r)
	if r.Status == proof.Proved {
		d.addCertificate("Certificate", "certificate.json", r.Certificate)
	}
	d.addCertificate("What passes", "repaired.json", r.Repaired)
	return d, plots.draw(ctx, r, &d)
}

func meaningOf(r proof.Result) []string {
	var statement string
	if r.Certificate != nil {
		statement = account.Text(account.Statement(r.Certificate.Claim), maxDetail)
	}
	switch {
	case statement == "":
		return []string{account.Meaning(r.Status)}
	case r.Status == proof.Proved:
		return []string{"Proved: " + statement}
	}
	return []string{"Claimed: " + statement, account.Meaning(r.Status)}
}

// AddFact adds a named line, unless its text is empty.
func (d *Detail) AddFact(name, text string) {
	if text != "" {
		d.Facts = append(d.Facts, [2]string{name, account.Text(text, maxDetail)})
	}
}

func (d *Detail) addFacts(r proof.Result) {
	if r.Certificate != nil {
		if _, unclaimed := r.Certificate.Claim.(certificate.Unclaimed); !unclaimed {
			d.AddFact("Claim", r.Certificate.Claim.Subject()+": "+render.Numbers(r.Certificate.Claim))
		}
	}
	if !slices.ContainsFunc(r.Checks, func(c proof.Check) bool { return c.Detail == r.Message }) {
		d.AddFact("Finding", r.Message)
	}
	if c := r.Counterexample; c != nil {
		d.AddFact("Counterexample", fmt.Sprintf("heap %s has the value %s, not %s", c.Heap, c.Actual, c.Expected))
	}
	if r.Least != nil {
		d.AddFact("Least form", fmt.Sprintf("%s; %s from heap %d", r.Least, kindInWords(r), leastPreperiod(r)))
	}
	if r.Genus != "" && r.Tame != nil {
		d.AddFact("True genus", r.Genus+map[bool]string{true: ", which is tame: a position of Nim has it", false: ", which is wild: no position of Nim has it"}[*r.Tame])
	}
	d.AddFact("Method", render.Rule(r))
	if r.Lifted != nil {
		d.AddFact("Applied to the lift", render.Numbers(r.Lifted.Claim))
	}
	if r.Search != nil && r.Search.Underlying != nil {
		d.AddFact("Without the pass", r.Search.Underlying.String())
	}
	if len(r.Checks) > 0 {
		d.AddFact("Engine", string(r.Engine))
	}
	d.AddFact("Id", r.ID)
	d.AddFact("Source", r.Source)
}

func (d *Detail) addCertificate(name, file string, c *certificate.Certificate) {
	if c == nil {
		return
	}
	if text := c.Fingerprint(); len(text) <= maxSnippet {
		d.Snippets = append(d.Snippets, Snippet{name, text, file})
	} else {
		d.AddFact(name, "too long for this page; the results as JSON have it")
	}
}
