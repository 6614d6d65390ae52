package view

import (
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
)

// FormulaText is a formula on one line.
func FormulaText(claim certificate.Formula) string {
	return strings.Join(strings.Fields(claim.Expression.String()), " ")
}
