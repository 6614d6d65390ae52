package coq

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
)

// relationTheorem states a bare relation, and proves it by the plan that the kernel followed, or in a sparse space if that is quicker.
func relationTheorem(s engine.Sequence, r certificate.Relation, how plan.Plan) (t theorem, err error) {
	t.statement = relationStatement(s, r)
	if s.IsOutcomes() {
		t.script, err = proveOutcomeRelation(s, r, how)
	} else {
		t.script, err = proveValueRelation(s, r, how)
	}
	return t, err
}

func relationStatement(s engine.Sequence, r certificate.Relation) string {
	return satisfiesTerm(s, regularTerm(r))
}

func proveValueRelation(s engine.Sequence, r certificate.Relation, how plan.Plan) (script, error) {
	c := planCost(s, r, how)
	if sparse, ok := sparseWindow(s, r, c); ok {
		return sparse, nil
	}
	term, err := planTerm(s, how)
	return by(c, "Checker.by_plan %s", term), err
}

func regularTerm(r certificate.Relation) string {
	return fmt.Sprintf("regular v %s %s", argument(fmt.Sprint(r.E)), stepTerm(r))
}

// stepTerm gives p, s and S as arguments.
func stepTerm(r certificate.Relation) string {
	return fmt.Sprintf("%d %d %s", r.P, r.Saltus, argument(numbersTerm(r.Residues)))
}

// relationTerm gives e, p, s and S as arguments. Every rule needs e ≥ 0.
func relationTerm(r certificate.Relation) string { return fmt.Sprint(max(0, r.E), " ", stepTerm(r)) }

// relationReader reads so many heaps of a sequence that climbs as the relation says.
func relationReader(s engine.Sequence, r certificate.Relation, heaps float64) reader {
	return readerOf(s, heaps, climb(r)*heaps)
}

// planTerm prints a plan as the type of that name in library/Plans.v.
func planTerm(s engine.Sequence, how plan.Plan) (string, error) {
	switch how := how.(type) {
	case plan.GuySmith, plan.ShorterWindow:
		return "GuySmith.window", nil
	case plan.OneTimeWindow:
		return "GuySmith.one_time_window", nil
	case plan.AllButWindow:
		return "AllBut.window", nil
	case plan.Corollary1:
		if !how.HasH {
			return "(Corollary1.window None)", nil
		}
		return fmt.Sprintf("(Corollary1.window (Some %d))", how.H), nil
	case plan.Theorem1:
		return fmt.Sprintf("(Theorem1.window %d)", how.H), nil
	case plan.Lifting:
		lift, err := planTerm(s, how.Lift)
		return fmt.Sprintf("(Plans.lifted %d %d %s)", how.E, how.M, lift), err
	case plan.Automaton:
		layout, err := layoutTerm(s, how)
		return "(Carry.automaton " + layout + ")", err
	}
	return "", refusal(fmt.Sprintf("its rule, %T, is not proved in Coq", how))
}

func layoutTerm(s engine.Sequence, how plan.Automaton) (string, error) {
	if !s.WithPass() {
		return fmt.Sprintf("(Carry.Alone %d %d)", how.E, how.P), nil
	}
	lemma, err := planTerm(s.Plain(), how.Underlying.Plan)
	return fmt.Sprintf("(Carry.Over %d %d %s %s)", how.E, how.P, relationTerm(how.Underlying.Relation), lemma), err
}

// witness is a value that the claim and the game cannot both have among a heap's options.
func witness(r proof.Result) *big.Int {
	at := r.Finding.(*proof.Counterexample)
	return slices.MinFunc([]*big.Int{at.Expected, at.Actual}, (*big.Int).Cmp)
}

func valuesReader(s engine.Sequence, heaps, largest float64) reader {
	c := tableCost(s, heaps, largest)
	if sparse, ok := sparseReader(s, heaps, c); ok {
		return sparse
	}
	return reader{"(Table.reader _ _)", c}
}
