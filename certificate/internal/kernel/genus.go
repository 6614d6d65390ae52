package kernel

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/engine/genus"
)

// genus decides a genus claim by the true genus.
func (k checker) genus(c certificate.Genus, p plan.Genus) (Outcome, error) {
	symbol, err := k.Genus(c.Position)
	if err != nil {
		return Outcome{}, err
	}
	out := Outcome{Conditions: []Condition{{Name: "genus", OK: c.Symbol == symbol}}}
	if c.Tame != nil {
		out.Conditions = append(out.Conditions, Condition{Name: "tame", OK: *c.Tame == symbol.IsTame()})
	}
	out.Fact = Fact{claim: c, holds: AllHold(out.Conditions), found: symbol, plan: p}
	return out, nil
}

// Genus is the true genus, in a fact about a claimed one.
func (f Fact) Genus() (_ genus.Symbol, ok bool) {
	symbol, ok := f.found.(genus.Symbol)
	return symbol, ok
}
