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
	Values      *view.ValueTable `json:"values,omitzero"`
	Meaning     []paragraph      `json:"meaning"`
	Cases       [][3]string      `json:"cases,omitempty"` // of a family's theorem, with their heading
	Facts       [][2]string      `json:"facts"`
	Labels      [][2]string      `json:"labels"` // in users' words
	Snippets    []Snippet        `json:"snippets"`
	AboveChecks string           `json:"aboveChecks,omitzero"`
	Checks      []proof.Check    `json:"checks"`
	Conclusions []string         `json:"conclusions"`
	Plot        string           `json:"plot,omitzero"`
	NarrowPlot  string           `json:"narrowPlot,omitzero"`
	Caption     string           `json:"caption,omitzero"`
}

// Snippet is text to be copied, so it is never cut unless its name says so.
type Snippet struct {
	Name string `json:"name"`
	Text string `json:"text"`
	File string `json:"file,omitzero"` // the name under which it can be downloaded

	Check string `json:"check,omitzero"` // the address that checks it, after #, in a page that can
}

// RepairFile marks the snippet of a claim that passes in place of a failing one.
const RepairFile = "repaired.json"

// paragraph has one of its fields.
type paragraph struct {
	Text      string   `json:"text,omitzero"`
	Equations []string `json:"equations,omitzero"`
}

// DetailOf describes a result, and draws its plot.
func DetailOf(ctx context.Context, r proof.Result, plots *Plotter) (d Detail, err error) {
	c := view.Of(r)
	d.addMeaning(c)
	d.Cases, d.Conclusions = c.Cases(maxCases)
	d.AboveChecks = view.Text(c.AboveChecks(), maxDetail)
	for _, check := range c.Conditions() {
		d.Checks = append(d.Checks, proof.Check{Name: check.Name, OK: check.OK, Detail: view.Text(check.Detail, maxDetail)})
	}
	for _, sentence := range c.Conclusions(maxExceptions) {
		d.Conclusions = append(d.Conclusions, view.Text(sentence, maxDetail))
	}
	d.addFacts(c)
	d.addRecord(c.Record)
	if c.Status == proof.Proved {
		d.addCertificate("Certificate", "certificate.json", c.Certificate)
	} else if c.IsPartial() {
		d.addCertificate("What was proved", "partial.json", c.Certificate)
	}
	d.addCertificate("What passes", RepairFile, c.Repaired)
	err = plots.draw(ctx, c, &d)
	d.Values = plots.tabulate(ctx, c)
	return d, err
}

func (d *Detail) addMeaning(c view.Card) {
	say := func(text string) {
		if text != "" {
			d.Meaning = append(d.Meaning, paragraph{Text: view.Text(text, maxDetail)})
		}
	}
	display := func(equations ...string) {
		var p paragraph
		for _, equation := range equations {
			p.Equations = append(p.Equations, view.Text(equation, maxDetail))
		}
		if p.Equations != nil {
			d.Meaning = append(d.Meaning, p)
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
		say(opening + strings.Join(s.Lead, " "))
		display(s.Display...)
		if q := c.Claim.Quotient; q != nil {
			say("From heap 1, the words are")
			display(strings.Join(slices.Concat(q.Rows()...), ", ") + ".")
		}
		say(view.Join(" ", append(s.Gloss, s.Notation)...))
	}
	say(closing)
}

// addFact adds a named line, unless its text is empty.
func (d *Detail) addFact(name, text string) {
	if text != "" {
		d.Facts = append(d.Facts, [2]string{name, view.Text(text, maxDetail)})
	}
}

func (d *Detail) addFacts(c view.Card) {
	if c.Claim.Noun != "" {
		d.addFact("Claim", c.Claim.Title()+": "+numbersOf(c.Claim))
	}
	if !slices.ContainsFunc(c.Checks, func(check proof.Check) bool { return check.Detail == c.Message }) {
		d.addFact("Finding", inProse(c, c.Message))
	}
	d.addFact(c.Fact())
	d.addFact("Method", c.Rule())
	if len(c.Checks) > 0 {
		d.addFact("Engine", string(c.Engine))
	}
	for _, label := range [][2]string{{"Id", c.ID}, {"Source", c.Source}} {
		if label[1] != "" {
			d.Labels = append(d.Labels, [2]string{label[0], view.Text(label[1], maxDetail)})
		}
	}
}

// addRecord keeps an invalid record's lines and tabs, and shows any other character that would not be seen.
func (d *Detail) addRecord(record string) {
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(record)) {
		cells := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		for i, cell := range cells {
			cells[i] = view.Plain(cell)
		}
		lines = append(lines, strings.Join(cells, "\t"))
	}
	if text := []rune(strings.Join(lines, "\n")); len(text) > maxDetail {
		d.Snippets = append(d.Snippets, Snippet{Name: "The start of the record", Text: string(text[:maxDetail])})
	} else if len(text) > 0 {
		d.Snippets = append(d.Snippets, Snippet{Name: "The record", Text: string(text)})
	}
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
