// Package format lays out the words of package view: as text for a terminal, CSV, JUnit XML, Markdown and LaTeX.
package format

import (
	"fmt"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/view"
)

// maxRepair is the longest certificate that is shown: about a screen.
const maxRepair = 2000

// terminal gathers lines, each made safe for a terminal.
type terminal struct{ strings.Builder }

func (p *terminal) line(format string, args ...any) {
	p.WriteString(view.Plain(fmt.Sprintf(format, args...)))
	p.WriteByte('\n')
}

// Full lays one result out as section 3 of Horrocks and Nowakowski does: the
// claim, each condition, and the conclusion.
func Full(r proof.Result) string {
	var p terminal
	if r.Certificate == nil {
		p.line("INVALID: %s", r.Message)
		return p.String()
	}
	p.line("%s  (%s)", r.Certificate.Claim.Subject(), view.Labels(r))
	if r.Source != "" {
		p.line("Source: %s", r.Source)
	}
	if proof.Found[proof.Unsolved](r) == nil {
		p.line("")
		p.claim(r.Certificate.Claim)
	}
	if len(r.Checks) > 0 {
		p.line("")
		p.checks(r, "")
	}
	p.line("")
	if values, ok := r.Certificate.Claim.(certificate.Values); ok && r.Status == proof.Proved {
		p.line("PROVED by %s, for %s only. Nothing is proved of any other heap.", view.Rule(r), view.HeapRange(values))
	} else if r.Status == proof.Proved {
		p.line("PROVED by %s.", view.Rule(r))
	} else {
		p.line("%s: %s.", strings.ToUpper(string(r.Status)), r.Message)
	}
	p.conclusions(r, "")
	return p.String()
}

// Brief is a line for a result, with the details below it if it fails.
func Brief(r proof.Result) string {
	var p terminal
	if r.Certificate == nil {
		p.line("%-9s  %s", "INVALID", r.Message)
		return p.String()
	}
	claim := r.Certificate.Claim
	switch r.Status {
	case proof.Unclaimed:
		subject := claim.Subject()
		if pass := view.DefaultPass(claim); pass != "" {
			subject += "; " + pass
		}
		p.line("%-9s  %s  (%s)", r.Status, subject, view.Labels(r))
	case proof.Proved:
		findings := append([]string{view.Claim(claim), "by " + view.Rule(r)}, view.Remarks(r)...)
		p.line("%-9s  %s: %s  (%s)", r.Status, claim.Subject(), strings.Join(findings, "; "), view.Labels(r))
	default:
		const indent = "           "
		said := view.Claim(claim)
		if proof.Found[proof.Unsolved](r) != nil {
			said = strings.Replace(said, view.Numbers(claim), "not solved", 1)
		}
		p.line("%-9s  %s: %s  (%s)", strings.ToUpper(string(r.Status)), claim.Subject(), said, view.Labels(r))
		p.line("%s%s.", indent, r.Message)
		if len(r.Checks) > 1 {
			p.checks(r, indent)
		}
		p.conclusions(r, indent)
	}
	return p.String()
}

func (p *terminal) checks(r proof.Result, indent string) {
	switch {
	case r.Lifted != nil:
		p.line("%s%s, applied to the lift %s:", indent, r.Method.Title(), view.Numbers(r.Lifted.Claim))
	case r.Method == certificate.Theorem1 || r.Method == certificate.Corollary1:
		p.line("%s%s of Horrocks and Nowakowski:", indent, r.Method.Title())
	}
	width := 0
	for _, check := range r.Checks {
		width = max(width, len(check.Name))
	}
	for _, check := range r.Checks {
		p.line("%s  %-5s  %-*s  %s", indent, map[bool]string{true: "holds", false: "FAILS"}[check.OK], width, check.Name, check.Detail)
	}
}

// repair is a certificate that can be pasted, without a b-file's worth of values.
func repair(c certificate.Certificate) string {
	text := c.Fingerprint()
	if claim, ok := c.Claim.(certificate.Regularity); ok && len(text) > maxRepair {
		claim.Values = nil
		text = certificate.Certificate{Claim: claim}.Fingerprint()
	}
	if len(text) > maxRepair {
		return "a certificate too long to show, which --json gives as the field repaired."
	}
	return text
}

func (p *terminal) leastForm(r proof.Result, indent string) {
	p.line("%sLeast form: %s.", indent, r.Least())
	switch purity := view.Purity(r); {
	case purity != "":
		p.line("%sIt is %s: the relation holds from heap 0, so the preperiod is 0.", indent, purity)
	case indent == "" && len(r.LeastForm().Exceptions) > 0:
		p.line("The preperiod is %d. Continued backwards, the relation is wrong at %s.", r.Least().E+1, exactly(r.LeastForm().Exceptions))
	}
}

func (p *terminal) conclusions(r proof.Result, indent string) {
	if r.Least() != nil {
		p.leastForm(r, indent)
	}
	if r.Search != nil && r.Search.Underlying != nil {
		p.line("%sWithout the pass, the game was proved to have %s.", indent, r.Search.Underlying)
	}
	if r.Repaired != nil {
		p.line("%sWhat passes: %s", indent, repair(*r.Repaired))
	}
	if indent == "" && (r.Engine == proof.ReferenceEngine || r.Engine == proof.FastEngine) && len(r.Checks) > 0 {
		p.line("The values were computed by the %s engine.", r.Engine)
	}
}
