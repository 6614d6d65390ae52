package proof

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/internal/explain"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/values"
	"github.com/mexcheck/mexcheck/engine/genus"
)

func judgeGenus(session *values.Session, c certificate.Genus) (judgement, error) {
	found, err := kernel.Check(session, c, plan.Genus{})
	open, stoppedShort := session.AsShortfall(err)
	j := decide(c, found.Fact, explain.Genus(c, found), open)
	j.Method, j.Engine = GenusSearch, GenusEngine
	switch {
	case stoppedShort:
		return j, nil
	case err != nil:
		return j, err
	}
	j.Genus, j.Tame = found.Genus.String(), new(found.Genus.IsTame())
	if c.Symbol != found.Genus {
		j.Difference = firstDifference(c.Symbol, found.Genus)
	}
	if j.Status == Refuted {
		repaired := certificate.Genus{Position: c.Position, Symbol: found.Genus}
		if c.Tame != nil {
			repaired.Tame = new(*j.Tame)
		}
		j.Repaired = &certificate.Certificate{Claim: repaired}
	}
	return j, nil
}

func firstDifference(claimed, actual genus.Symbol) *Difference {
	if claimed.Base() != actual.Base() {
		return &Difference{Expected: claimed.Base(), Actual: actual.Base()}
	}
	term, _ := claimed.FirstDifference(actual)
	return &Difference{Term: &term, Expected: claimed.Term(term), Actual: actual.Term(term)}
}
