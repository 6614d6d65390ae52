package proof

import (
	"math/big"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/formula/python"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/internal/explain"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/search"
	"github.com/mexcheck/mexcheck/certificate/internal/values"
)

// ParseFormula returns the function that the Text of a [certificate.Formula] stands for. It proves nothing.
func ParseFormula(text string) (func(n *big.Int) *big.Int, error) {
	tree, err := python.Parse(text)
	if err != nil {
		return nil, &certificate.FieldError{Field: "formula", Cause: err.Error()}
	}
	return func(n *big.Int) *big.Int { return new(big.Int).Set(tree.At(n)) }, nil
}

// validate is the certificate's own Validate, and the parser that package certificate leaves out.
func validate(c certificate.Certificate) error {
	err := c.Validate()
	if f, isFormula := c.Claim.(certificate.Formula); isFormula && err == nil {
		_, err = ParseFormula(f.Text)
	}
	return err
}

func (v *Verifier) judgeFormula(session *values.Session, c certificate.Formula) (judgement, error) {
	return v.concludeFormula(session, c, strategy.InvestigateFormula(session, c))
}

func (v *Verifier) concludeFormula(session *values.Session, c certificate.Formula, f *strategy.FormulaFindings) (judgement, error) {
	fact, err := kernel.ConjoinFormula(c, f.Fact, f.Printed.Fact)
	if err != nil {
		return judgement{}, err
	}
	printed := kernel.Printed(c.Sequence(), c.ValuesFrom, c.Values)
	checks := slices.Concat(explain.Formula(c, f), explain.Printed(printed, f.Printed))
	var firstRight *int64
	findFirstRight := func() error {
		lastWrong, err := strategy.LastWrong(session.Aside(), c, c.E)
		if err == nil {
			firstRight = new(lastWrong + 1)
		}
		return err
	}
	if f.Fact.IsTrue() && v.requireLeast {
		if f.Try(session, findFirstRight); firstRight != nil {
			checks = append(checks, explain.LeastFormula(c, *firstRight-1))
		}
	} else if f.Fact.IsTrue() && c.E <= values.LongWork { // it evaluates the formula at each heap down from e
		f.Offer(session, findFirstRight)
	}

	j := decide(c, fact, checks, f.Open)
	j.Engine, j.Search, j.Shift = engineOf(session), searchOf(f.Search), f.Printed.Shift
	rule := f.Rule
	if asRelation, ok := rule.(plan.AsRelation); ok {
		rule = asRelation.Plan
	} else if j.Search != nil {
		j.Search.Heaps = f.Search.Plan.E // the formula gives the rest
	}
	j.Method, j.Lemma = methodOf(rule)
	switch j.Status {
	case Proved, Rejected:
		j.LeastPreperiod = firstRight
	case Refuted:
		j.explainWrongFormula(c, f)
	}
	if j.Status == Refuted || j.Status == Rejected {
		f.Offer(session, func() error {
			repaired, err := strategy.RepairFormula(session, c, f, v.requireLeast)
			if repaired != nil {
				j.Repaired = &certificate.Certificate{Claim: *repaired}
			}
			return err
		})
	}
	return j, f.Fault
}

func (j *judgement) explainWrongFormula(c certificate.Formula, f *strategy.FormulaFindings) {
	printed, at := kernel.Printed(c.Sequence(), c.ValuesFrom, c.Values), j.fact.Counterexample()
	if at == f.Printed.Fact.Counterexample() {
		j.Message = explain.Misprint(printed, f.Printed)
		if j.Counterexample.MaybeNotLeast = !f.Fact.IsTrue() && !f.Fact.IsFalse() && f.Through < at.Heap.Int64(); j.Counterexample.MaybeNotLeast {
			j.Message += "; the formula may fail at a lower heap, since " + string(f.Open)
		}
	} else if len(c.Values) > 0 && !f.Printed.Fact.IsTrue() && !f.Printed.Fact.IsFalse() {
		j.Message += "; not all of the values given were compared"
		j.Counterexample.MaybeNotLeast = !at.Heap.IsInt64() || at.Heap.Int64() > f.Printed.FirstUncompared(printed)
	}
}
