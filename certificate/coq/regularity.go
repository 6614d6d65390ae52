package coq

import (
	"fmt"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
)

func proveRegularity(claim certificate.Regularity, r proof.Result) (theorem, error) {
	s, relation, how, tactic := claim.Sequence, claim.Relation, r.Proof.Plan, "Checker.by_plan"
	if own := r.Proof.Own; claim.AnyPreperiod {
		relation.E, how = own.E, forMultiple(how, own.P, relation.P)
		tactic = fmt.Sprintf("Checker.by_plan_past %d", own.E)
	}
	term, err := planTerm(s, how)
	c := planCost(s, relation, how, r.Search).plus(valuesCost(s, claim.ValuesFrom, claim.Values))
	if claim.Exceptions != nil {
		c = c.plus(relationCost(s, relation, span(relation)))
	}
	return theorem{statement: regularityTerm(claim), tactic: tactic + " " + term, cost: c}, err
}

// forMultiple turns the plan for a relation of period own into one for its lift of period p.
func forMultiple(how plan.Plan, own, p int64) plan.Plan {
	switch how := how.(type) {
	case plan.Lifting:
		how.M = kernel.Multiplier(p/own, how.M)
		return how
	case plan.Automaton:
		how.P = kernel.Times(p, kernel.Multiplier(p, how.P))
		return how
	}
	return how
}

// refuteRegularity names the part of the claim that is false, and where.
func refuteRegularity(claim certificate.Regularity, r proof.Result) (theorem, error) {
	s, relation, statement, p := claim.Sequence, claim.Relation, regularityTerm(claim), r.Proof
	switch {
	case p.FalsePart == kernel.Printed:
		return misprint(statement, claim, p), nil
	case p.FalsePart == kernel.Exceptions && claim.AnyPreperiod:
		return theorem{}, refusal("Coq refutes a list of exceptions only beside an e")
	case p.FalsePart == kernel.Exceptions:
		return refutation(statement, relationCost(s, relation, span(relation)), "by_exception_at %s", p.Heap), nil
	case p.Heap == nil:
		return theorem{}, refusal("the first heap where it fails is too far for Coq")
	}
	heap, _ := p.Heap.Float64()
	term, err := planTerm(s, p.Plan)
	if own := p.Own; claim.AnyPreperiod { // it fails past the sequence's own e, and so in every later period too
		return refutation(statement, planCost(s, own, p.Plan, r.Search).plus(relationCost(s, own, heap)),
			"by_relation_for_ever %s %d %d %d (%s : list N) %s", p.Heap, own.E, own.P, own.Saltus, numbersTerm(own.Residues), term), err
	}
	direct := refutation(statement, relationCost(s, relation, heap), "by_relation_at %s", p.Heap)
	if _, isAutomaton := p.Plan.(plan.Automaton); isAutomaton && err == nil {
		// Coq follows one path, and so pays for the first sets and not for the nodes.
		if c := planCost(s, relation, p.Plan, nil); c.seconds < direct.cost.seconds {
			return refutation(statement, c, "by_automaton_at %s %s %s", p.Heap, witness(r), term), nil
		}
	}
	return direct, nil
}

// regularityTerm is a term of holds wherever that can state the claim, since users' proofs rely on its form.
func regularityTerm(claim certificate.Regularity) string {
	s, r := claim.Sequence, claim.Relation
	if s.Game.IsFinite() && s.Game.K() <= engine.MaxPlaces && s.Pass != engine.OneTimePass && claim.Exceptions == nil && !claim.AnyPreperiod {
		return "holds\n  " + claimTerm(claim)
	}
	var properties []string
	if len(claim.Values) > 0 {
		properties = append(properties, valuesTerm(claim.ValuesFrom, claim.Values))
	}
	numbers := fmt.Sprintf("%d %d %s", r.P, r.Saltus, argument(numbersTerm(r.Residues)))
	e := argument(fmt.Sprint(r.E))
	property := fmt.Sprintf("regular v %s %s", e, numbers)
	if claim.AnyPreperiod {
		e, property = "e", "regular v e "+numbers
	}
	if claim.Exceptions != nil {
		property += fmt.Sprintf("%shas_exceptions v %s %s %s", and, e, numbers, argument(numbersTerm(claim.Exceptions)))
	}
	if claim.AnyPreperiod {
		property = "exists e, " + property
	}
	return satisfiesTerm(s, append(properties, property)...)
}

func claimTerm(claim certificate.Regularity) string {
	r := claim.Relation
	return fmt.Sprintf(`{| game := %s; with_pass := %t;
     last_exception := %d; period := %d; saltus := %d;
     residues := %s;
     values_from := %d; values := %s |}`,
		codeTerm(claim.Game), claim.WithPass(), r.E, r.P, r.Saltus, numbersTerm(r.Residues), claim.ValuesFrom, numbersTerm(claim.Values))
}

// relationTerm gives e, p, s and S as arguments. Every rule needs e ≥ 0.
func relationTerm(r certificate.Relation) string {
	return fmt.Sprintf("%d %d %d %s", max(0, r.E), r.P, r.Saltus, argument(numbersTerm(r.Residues)))
}

// planTerm prints a plan as the type of that name in library/Plans.v.
func planTerm(s engine.Sequence, how plan.Plan) (string, error) {
	switch how := how.(type) {
	case plan.GuySmith, plan.ShorterWindow: // Coq has no sparse space, and so reads the whole window
		return "Plans.Guy_Smith", nil
	case plan.OneTimeWindow:
		return "Plans.One_time_window", nil
	case plan.AllButWindow:
		return "Plans.All_but_window", nil
	case plan.Corollary1:
		if !how.HasH {
			return "(Plans.Corollary_1 None)", nil
		}
		return fmt.Sprintf("(Plans.Corollary_1 (Some %d))", how.H), nil
	case plan.Theorem1:
		return fmt.Sprintf("(Plans.Theorem_1 %d)", how.H), nil
	case plan.Lifting:
		lift, err := planTerm(s, how.Lift)
		return fmt.Sprintf("(Plans.Lifted %d %d %s)", how.E, how.M, lift), err
	case plan.Automaton:
		if !s.WithPass() {
			return fmt.Sprintf("(Plans.Automaton %d %d)", how.E, how.P), nil
		}
		lemma, err := planTerm(s.Plain(), how.Underlying.Plan)
		return fmt.Sprintf("(Plans.Automaton_over %d %d %s %s)", how.E, how.P, relationTerm(how.Underlying.Relation), lemma), err
	}
	return "", refusal(fmt.Sprintf("its rule, %T, is not proved in Coq", how))
}
