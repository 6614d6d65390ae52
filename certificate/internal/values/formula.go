package values

import (
	"github.com/mexcheck/mexcheck/certificate/internal/formula"
	"github.com/mexcheck/mexcheck/certificate/internal/formula/python"
)

// Parse implements the kernel's Source.
func (*Session) Parse(text string) (*formula.Expr, error) { return python.Parse(text) }
