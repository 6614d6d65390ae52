package format

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/view"
)

// claim states a claim in full.
func (p *terminal) claim(claim certificate.Claim) {
	if regularity, ok := claim.(certificate.Regularity); ok {
		p.regularity(regularity)
		return
	}
	if quotient, ok := claim.(certificate.Quotient); ok {
		p.quotient(quotient)
		return
	}
	if formula, ok := claim.(certificate.Formula); ok {
		p.formula(formula)
		return
	}
	p.line("Claim: %s.", view.Numbers(claim))
	s, _ := certificate.SequenceOf(claim)
	p.passRule(s)
}

// letterAndHeap names a sequence, and says what its terms are the values of.
func letterAndHeap(withPass bool) (v, heap string) {
	if withPass {
		return "H", "a heap of n beans that carries the pass, and G(n) that of a plain heap"
	}
	return "G", "a heap of n beans"
}

func (p *terminal) regularity(claim certificate.Regularity) {
	r := claim.Relation
	v, heap := letterAndHeap(claim.WithPass())
	brief, heaps := claim, fmt.Sprint("every n > ", r.E)
	if claim.AnyPreperiod {
		heaps = "every n from some point on"
	}
	brief.Relation.Residues, brief.Exceptions = nil, nil
	p.line("Claim (%s): for %s,", view.Numbers(brief), heaps)
	repeats := fmt.Sprintf("%s(n+%d) = %s(n)", v, r.P, v)
	climbs := fmt.Sprintf("%s + %d", repeats, r.Saltus)
	switch {
	case r.IsPeriodic():
		p.line("    %s", repeats)
	case len(r.Residues) == 0:
		p.line("    %s", climbs)
	default:
		_, residues, _ := strings.Cut(r.String(), "S = ")
		p.line("    %-*s  if n mod %d is in S,", len(climbs), repeats, r.P)
		p.line("    %s  if not,", climbs)
		p.line("    S = %s", residues)
	}
	p.line("where %s(n) is the nim-value of %s.", v, heap)
	p.passRule(claim.Sequence)
	if claim.Exceptions != nil {
		p.line("Continued backwards, the relation is claimed to be wrong at %s.", exactly(claim.Exceptions))
	}
}

func (p *terminal) passRule(s engine.Sequence) {
	switch {
	case s.Pass == engine.OneTimePass:
		p.line("The pass is the one-time pass (rule one-time): a heap with no move has the value 0.")
	case s.WithPass():
		p.line("The pass is Horrocks and Nowakowski's (rule heap): a move may keep it or drop it.")
	}
}

// exactly names a list of heaps, or its ends if it is long.
func exactly(heaps []int64) string {
	const most = 30
	list := func(heaps []int64) string {
		return strings.ReplaceAll(strings.Trim(fmt.Sprint(heaps), "[]"), " ", ", ")
	}
	switch n := len(heaps); {
	case n == 0:
		return "no heap from 1 on"
	case n > most:
		return fmt.Sprintf("exactly %s heaps from 1 on: %s, …, %d", view.Count(int64(n)), list(heaps[:most-1]), heaps[n-1])
	}
	return fmt.Sprintf("exactly %s from 1 on: %s", view.Plural(int64(len(heaps)), "heap"), list(heaps))
}

func (p *terminal) formula(claim certificate.Formula) {
	v, heap := letterAndHeap(claim.WithPass())
	p.line("Claim: for every n > %d,", claim.E)
	p.line("    %s(n) = %s", v, view.FormulaText(claim))
	p.line("where %s(n) is the nim-value of %s.", v, heap)
	p.passRule(claim.Sequence)
}

func (p *terminal) quotient(claim certificate.Quotient) {
	p.line("Claim (%s): the second player wins a sum", view.Numbers(claim))
	p.line("exactly when the product of its heaps' words is in P, where")
	p.wrapped("Q = " + claim.Words.Monoid())
	p.wrapped("P = {" + strings.Join(claim.Words.PSet(), ", ") + "}")
	table, heap := tabwriter.NewWriter(p, 0, 0, 2, ' ', 0), 1
	for _, row := range view.WordRows(claim) {
		fmt.Fprintf(table, "    heaps %d to %d:\t%s\n", heap, heap+len(row)-1, strings.Join(row, "\t")) // words hold only letters and digits
		heap += len(row)
	}
	table.Flush() // cannot fail on a terminal
	p.line("%s", view.WordsEnd(claim))
}

// wrapped indents a list, and breaks it after commas.
func (p *terminal) wrapped(text string) {
	const width = 100
	line := "    "
	for item := range strings.SplitAfterSeq(text, ", ") {
		if len(line)+len(item) > width && strings.TrimSpace(line) != "" {
			p.line("%s", strings.TrimRight(line, " "))
			line = "        "
		}
		line += item
	}
	p.line("%s", line)
}
