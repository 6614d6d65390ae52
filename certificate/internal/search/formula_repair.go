package search

import (
	"cmp"
	"math/big"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/search/guess"
	"github.com/mexcheck/mexcheck/certificate/internal/values"
)

// LastWrong is the last heap up to last at which a formula is wrong, or -1.
func LastWrong(session *values.Session, c certificate.Formula, last int64) (int64, error) {
	tree, err := session.Parse(c.Text)
	for count := int64(256); err == nil && last >= 0; count = min(2*count, maxEvaluations) {
		first := max(0, last-count)
		var v []uint64
		for v, err = session.Span(c.Sequence(), first, last); err == nil && last >= first; last-- {
			if value := tree.At(big.NewInt(last)); !value.IsUint64() || value.Uint64() != v[last-first] {
				return last, nil
			}
			err = session.Context().Err()
		}
	}
	return -1, err
}

// formulaRepairNodes keeps a courtesy from costing much more than the verdict.
const formulaRepairNodes = 100_000

// RepairFormula returns a claim that passes in place of one that does not, or
// nil: the same formula with another e, or else the one that the values suggest.
func RepairFormula(session *values.Session, c certificate.Formula, f *FormulaFindings, requireLeast bool) (*certificate.Formula, error) {
	session, s := session.AsideWithin(formulaRepairNodes), c.Sequence()
	var err error
	if len(c.Values) > 0 && !f.Printed.Fact.IsTrue() {
		if c.Values, err = TrueValues(session, kernel.Printed(s, c.ValuesFrom, c.Values)); err != nil {
			return nil, err
		}
	}
	switch {
	case f.Fact.IsFalse():
		heaps := min(kernel.Times(4, kernel.Sum(max(0, c.E), shallowHeaps/2)), session.QuickHeaps(s))
		if c.E, err = LastWrong(session, c, heaps); err != nil {
			return nil, err
		}
		if at := f.Fact.Counterexample().Heap; c.E > heaps/2 || at.Cmp(big.NewInt(c.E)) > 0 {
			v, err := session.Values(s, heaps)
			guess, fits := formulas.Fit(v)
			if c.E, c.Text = guess.E, guess.Text; err != nil || !fits {
				return nil, err
			}
		}
	case !f.Fact.IsTrue():
		return nil, nil
	case requireLeast:
		if c.E, err = LastWrong(session, c, c.E); err != nil {
			return nil, err
		}
		c.E = max(0, c.E)
	}
	again := InvestigateFormula(session, c)
	if fact, err := kernel.ConjoinFormula(c, again.Fact, again.Printed.Fact); err != nil || !fact.Proves(c) {
		return nil, cmp.Or(again.Fault, err)
	}
	return &c, nil
}
