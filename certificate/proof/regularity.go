package proof

import (
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/explain"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/strategy"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/values"
)

func (v *Verifier) judgeRegularity(session *values.Session, c certificate.Regularity) (judgement, error) {
	return v.concludeRegularity(session, c, strategy.Investigate(session, c))
}

func (v *Verifier) concludeRegularity(session *values.Session, c certificate.Regularity, f *strategy.Findings) (judgement, error) {
	if f.Fault != nil {
		return judgement{}, f.Fault
	}
	fact, err := kernel.Conjoin(c, f.Facts()...)
	if err != nil {
		return judgement{}, err
	}
	applied := c
	if c.AnyPreperiod {
		applied.Relation = f.Relation.Fact.Relation()
	}
	lifted, isLifted := strategy.Lifted(applied, f.ByMethod.Rule)
	j := decide(c, fact, v.regularityChecks(c, lifted, f), f.Open)

	j.Engine, j.Search, j.Shift = engineOf(session), searchOf(f.Relation.Search), f.Printed.Shift
	j.Method, j.Lemma = methodOf(f.ByMethod.Rule)
	if isLifted && (lifted.H != nil || !lifted.Relation.Equal(applied.Relation)) {
		j.Lifted = &certificate.Certificate{Claim: lifted}
	}
	switch j.Status {
	case Refuted:
		j.explainRefutation(c, f)
		if search := f.Relation.Search; search != nil && !c.AnyPreperiod {
			j.found = search.Plan
		}
	case Rejected:
		j.Message = explain.Rejection(j.Checks, f.Relation.Fact.IsTrue(), string(f.Open))
	}
	if (j.Status == Proved || j.Status == Rejected) && f.Relation.Least.IsTrue() {
		least := f.Relation.Least.Relation()
		j.Least, j.LeastPreperiod = detached(kernel.FromZero(least)), new(least.E+1)
		f.Offer(session, func() (err error) {
			j.LeastExceptions, err = strategy.ListExceptions(session, c.Sequence(), f.Relation.Least)
			return err
		})
	}
	if j.Status == Refuted || j.Status == Rejected {
		f.Offer(session, func() error {
			repaired, err := strategy.Repair(session, c, f, v.requireLeast)
			if repaired != nil {
				repaired.Relation = *detached(repaired.Relation)
				j.Repaired = &certificate.Certificate{Claim: *repaired}
			}
			return err
		})
	}
	return j, f.Fault
}

// regularityChecks are those of the rule, as it was applied, and then of the claim's parts.
func (v *Verifier) regularityChecks(c, applied certificate.Regularity, f *strategy.Findings) []Check {
	relation, stated := explain.Relation, c.Relation
	if c.AnyPreperiod {
		relation, stated.E = explain.Eventually, f.Relation.Fact.Relation().E
	}
	checks := slices.Concat(
		explain.Conditions(applied, f.ByMethod.Rule, f.ByMethod.Conditions),
		relation(c, f.Relation),
		explain.Printed(kernel.Printed(c.Sequence(), c.ValuesFrom, c.Values), f.Printed),
		explain.Exceptions(c, f.Exceptions),
		explain.ExceptionCount(c, f.Count),
	)
	if v.requireLeast && f.Relation.Fact.IsTrue() && f.Relation.Least.IsTrue() {
		checks = append(checks, explain.Least(stated, kernel.FromZero(f.Relation.Least.Relation())))
	}
	return checks
}

func (j *judgement) explainRefutation(c certificate.Regularity, f *strategy.Findings) {
	printed := kernel.Printed(c.Sequence(), c.ValuesFrom, c.Values)
	switch at := j.fact.Counterexample(); at {
	case nil:
	case f.Printed.Fact.Counterexample():
		j.Message = explain.Misprint(printed, f.Printed)
		isScanned := c.AnyPreperiod || f.Relation.Fact.IsTrue() || f.Relation.Fact.IsFalse() || f.Relation.Through >= at.Heap.Int64()-c.Relation.P
		if j.Counterexample.MaybeNotLeast = !isScanned; !isScanned {
			j.Message += "; the relation may fail at a lower heap, since " + string(f.Open)
		}
	default:
		j.Message = explain.Break(c, at)
		if len(c.Values) > 0 && !f.Printed.Fact.IsTrue() && !f.Printed.Fact.IsFalse() {
			j.Message += "; not all of the values given were compared"
			j.Counterexample.MaybeNotLeast = !at.Heap.IsInt64() || at.Heap.Int64() > f.Printed.FirstUncompared(printed)
		}
	}
}

// detached copies a relation out of a fact that later claims may use, since a result is the caller's to change.
func detached(r certificate.Relation) *certificate.Relation {
	r.Residues = slices.Clone(r.Residues)
	return &r
}

// methodOf names the rule that a plan applies.
func methodOf(rule plan.Plan) (_ certificate.Method, lemma string) {
	switch rule := rule.(type) {
	case plan.Lifting:
		return methodOf(rule.Lift)
	case plan.GuySmith:
		return certificate.GuySmith, ""
	case plan.ShorterWindow:
		return certificate.GuySmith, explain.ShorterWindow
	case plan.AllButWindow:
		return AllButWindow, ""
	case plan.OneTimeWindow:
		return OneTimeWindow, ""
	case plan.Corollary1:
		return certificate.Corollary1, ""
	case plan.Theorem1:
		return certificate.Theorem1, ""
	case plan.Automaton:
		return certificate.Automaton, ""
	}
	return Scan, ""
}

func searchOf(s *strategy.Search) *Search {
	if s == nil {
		return nil
	}
	search := &Search{Nodes: s.Nodes, Heaps: kernel.Sum(s.Plan.E, s.Plan.P)}
	if lemma := s.Plan.Underlying; lemma != nil {
		search.Underlying = detached(lemma.Relation)
	}
	return search
}
