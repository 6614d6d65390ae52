package kernel

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
)

// genus decides a genus claim by the true genus.
func (k checker) genus(c certificate.Genus, p plan.Genus) (Outcome, error) {
	symbol, err := k.Genus(c.Position)
	if err != nil {
		return Outcome{}, err
	}
	out := Outcome{Fact: proved(c, p), Genus: symbol, Conditions: []Condition{{Name: "genus", OK: c.Symbol == symbol}}}
	if c.Tame != nil {
		out.Conditions = append(out.Conditions, Condition{Name: "tame", OK: *c.Tame == symbol.IsTame()})
	}
	if !allHold(out.Conditions) {
		out.Fact = refuted(c, p, nil)
	}
	return out, nil
}
