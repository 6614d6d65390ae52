// Package format lays out the words of package view: as text for a terminal, CSV, JUnit XML, Markdown and LaTeX.
package format

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"
	"unicode/utf8"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/view"
)

const (
	maxRepair     = 2000 // the longest certificate that is shown: about a screen
	maxCases      = 200  // of a theorem
	displayWidth  = 100
	timeForValues = 2 * time.Second // that a result is to show, and does not hold
	belowHeading  = "           "
)

// terminal gathers lines, each made safe for a terminal.
type terminal struct{ strings.Builder }

func (t *terminal) line(format string, args ...any) { t.lines("", fmt.Sprintf(format, args...)) }

func (t *terminal) lines(indent string, lines ...string) {
	for _, line := range lines {
		t.Grow(len(indent) + len(line) + 1)
		t.WriteString(view.Plain(indent + line))
		t.WriteByte('\n')
	}
}

// Full leads with the values, and then lays one result out as section 3 of Horrocks and
// Nowakowski does: the claim, each condition, and the conclusion.
func Full(r proof.Result) string {
	var t terminal
	c := view.Of(r)
	if c.Certificate == nil {
		t.line("INVALID: %s", c.InTerminal())
		return t.String()
	}
	t.lines("", c.Claim.Title()+labels(c))
	if c.Source != "" {
		t.line("Source: %s", c.Source)
	}
	if table := c.ValueTable(context.Background(), proof.NewVerifier(proof.Options{Timeout: timeForValues})); table != nil {
		t.line("")
		t.values(table)
	}
	if !c.IsUnsolved {
		t.line("")
		t.statement(c.Claim)
		t.cases(c, "")
	}
	if len(c.Checks) > 0 {
		t.line("")
		t.checks(c, "")
	}
	t.line("")
	switch {
	case c.Status != proof.Proved:
		t.line("%s: %s.", strings.ToUpper(string(c.Status)), c.Message)
	case c.OnlyMembers() != "":
		t.line("PROVED by %s, %s. Nothing is proved of any other game.", c.Rule(), c.OnlyMembers())
	case c.Claim.Only != "":
		t.line("PROVED by %s, for %s only. Nothing is proved of any other heap.", c.Rule(), view.Grouped(c.Claim.Only))
	default:
		t.line("PROVED by %s.", c.Rule())
	}
	t.conclusions(c, "", view.MaxExceptions)
	if (c.Engine == proof.ReferenceEngine || c.Engine == proof.FastEngine) && len(c.Checks) > 0 {
		t.line("The values were computed by the %s engine.", c.Engine)
	}
	return t.String()
}

// Brief is a line for a result, with the details below it if it fails.
func Brief(r proof.Result) string {
	var t terminal
	switch c := view.Of(r); {
	case c.Certificate == nil:
		t.line("%-9s  %s", "INVALID", c.InTerminal())
	case c.Status == proof.Unclaimed:
		t.line("%-9s  %s%s", c.Status, view.Join("; ", c.Claim.Title(), c.Claim.DefaultPass()), labels(c))
	case c.Status == proof.Proved:
		t.claim("proved", c, c.Reason(), strings.Join(c.Remarks, "; "), c.ShortWord())
		if c.Family != nil && len(c.Family.Theorem) > 1 { // the heading has said a lone case
			t.cases(c, belowHeading)
		}
	default:
		t.claim(strings.ToUpper(string(c.Status)), c)
		t.lines(belowHeading, c.Message+".")
		if len(c.Checks) > 1 {
			t.checks(c, belowHeading)
		}
		t.conclusions(c, belowHeading, 0)
	}
	return t.String()
}

// Theorem is a line for a record that became the Coq theorem of this name, or the reason why it has none.
func Theorem(name string, r proof.Result) string {
	var t terminal
	switch c := view.Of(r); {
	case c.Status == proof.Undecided:
		t.heading("REFUSED", c, c.Claim.Numbers)
	case name == "":
		return Brief(r)
	case c.Status == proof.Refuted:
		t.heading(name, c, c.Claim.Numbers, "FALSE")
	default:
		t.heading(name, c, c.Claim.Numbers, "by "+view.MethodName(c.Method))
	}
	if r.Message != "" {
		t.lines(belowHeading, r.Message+".")
	}
	return t.String()
}

// heading does without fmt, since a run may have millions.
func (t *terminal) heading(word string, c view.Card, phrases ...string) {
	t.lines("", word+belowHeading[min(len(word), 9):]+c.Claim.Title()+": "+view.Join("; ", phrases...)+labels(c))
}

// claim is a heading with all that is claimed, but that a formula's cases have a line each below it.
func (t *terminal) claim(word string, c view.Card, phrases ...string) {
	line := c.Claim.Line()
	phrase, cases := c.Claim.FormulaCases()
	if cases != nil {
		line = view.Join("; ", phrase, c.Claim.DefaultPass())
	}
	t.heading(word, c, line, view.Join("; ", phrases...))
	t.lines(belowHeading+"    ", cases...)
}

func labels(c view.Card) string {
	if text := c.Labels(); text != "" {
		return "  (" + text + ")"
	}
	return ""
}

func (t *terminal) statement(claim view.Claim) {
	s := claim.Statement()
	if s.Brief != "" {
		s.Brief = " (" + s.Brief + ")"
	}
	t.line("Claim%s: %s", s.Brief, s.Lead[0])
	t.lines("", s.Lead[1:]...)
	if claim.Quotient == nil {
		t.lines("    ", s.Display...)
	} else {
		t.quotient(s.Display, claim.Quotient.Rows())
	}
	t.lines("", s.Gloss...)
}

// quotient breaks its long lists after commas, and aligns its words.
func (t *terminal) quotient(lists []string, rows [][]string) {
	for _, list := range lists {
		line := "    "
		for item := range strings.SplitAfterSeq(list, ", ") {
			if len(line)+len(item) > displayWidth && strings.TrimSpace(line) != "" {
				t.lines("", strings.TrimRight(line, " "))
				line = "        "
			}
			line += item
		}
		t.lines("", line)
	}
	table, heap := tabwriter.NewWriter(t, 0, 0, 2, ' ', 0), 1
	for _, row := range rows {
		fmt.Fprintf(table, "    heaps %d to %d:\t%s\n", heap, heap+len(row)-1, strings.Join(row, "\t")) // words hold only letters and digits
		heap += len(row)
	}
	table.Flush() // cannot fail on a strings.Builder
}

// cases sets out a family's theorem, if it has one. A long list of residues has its line to itself.
func (t *terminal) cases(c view.Card, indent string) {
	rows, notes := c.Cases(maxCases)
	var members, e int
	for _, row := range rows {
		if width := utf8.RuneCountInString(row[0]); width <= displayWidth/2 {
			members = max(members, width)
		}
		e = max(e, utf8.RuneCountInString(row[1]))
	}
	for _, row := range rows {
		if utf8.RuneCountInString(row[0]) > members {
			t.line("%s    %s", indent, row[0])
			row[0] = ""
		}
		t.line("%s    %-*s   %-*s   %s", indent, members, row[0], e, row[1], row[2])
	}
	t.lines(indent, notes...)
}

func (t *terminal) checks(c view.Card, indent string) {
	if above := c.AboveChecks(); above != "" {
		t.lines(indent, above)
	}
	width := 0
	for _, check := range c.Checks {
		width = max(width, len(check.Name))
	}
	for _, check := range c.Conditions() {
		t.line("%s  %-5s  %-*s  %s", indent, map[bool]string{true: "holds", false: "FAILS"}[check.OK], width, check.Name, check.Detail)
	}
}

func (t *terminal) conclusions(c view.Card, indent string, exceptions int) {
	t.lines(indent, c.Conclusions(exceptions)...)
	if c.Repaired != nil {
		t.lines(indent, "What passes: "+cmp.Or(c.RepairToPaste(maxRepair), "a certificate too long to show, which --json gives as the field repaired."))
	}
}
