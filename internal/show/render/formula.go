package render

import (
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
)

// FormulaText is a formula on one line.
func FormulaText(claim certificate.Formula) string {
	return strings.Join(strings.Fields(claim.Expression.String()), " ")
}

func (p *page) formula(claim certificate.Formula) {
	v, heap := letterAndHeap(claim.WithPass())
	p.line("Claim: for every n > %d,", claim.E)
	p.line("    %s(n) = %s", v, FormulaText(claim))
	p.line("where %s(n) is the nim-value of %s.", v, heap)
	p.passRule(claim.Sequence)
}
