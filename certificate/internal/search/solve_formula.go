package search

import (
	"fmt"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/search/guess"
	"github.com/mexcheck/mexcheck/certificate/internal/values"
)

// FormulaSolution is a formula with its proof.
type FormulaSolution struct {
	Claim    certificate.Formula
	Findings *FormulaFindings // as verifying the claim would give them
}

// needRelation turns a search that ended in a formula into a shortfall.
func (s Solution) needRelation(err error) error {
	if err == nil && s.Formula != nil {
		return values.Shortfall(fmt.Sprintf("no relation was found, but the formula %.300s was proved for n > %d", s.Formula.Claim.Text, s.Formula.Claim.E))
	}
	return err
}

// deepestFormula is the most values from which a formula is guessed. The automaton could not pair a third of many more.
const deepestFormula = 1 << 16

// tryFormula makes the formula that the values suggest the solution, if it is true.
func (v *solver) tryFormula(all []uint64) error {
	if len(all)-1 > deepestFormula || v.Survey.Heaps < v.formulaRefutedAt {
		return nil
	}
	guess, fits := formulas.Fit(all)
	if !fits || guess == v.lastGuess {
		return nil
	}
	v.lastGuess = guess
	session, claim := v.session.Aside(), kernel.BareFormula(v.Survey.Of, guess.E, guess.Text)
	f := InvestigateFormula(session, claim)
	switch {
	case f.Fault != nil:
		return f.Fault
	case f.Fact.IsFalse():
		if heap := f.Fact.Counterexample().Heap; heap.IsInt64() {
			v.formulaRefutedAt = heap.Int64()
		}
	case f.Open != "": // a relation may yet turn up
		v.formulaOpen = fmt.Sprintf("; the formula %.300s fits from heap %d, but %s", guess.Text, guess.E+1, f.Open)
	default:
		v.Formula = &FormulaSolution{claim, f}
		v.session.RelyOn(session.UsedFast())
	}
	return nil
}
