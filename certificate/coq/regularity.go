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

func (x exporter) proveRegularity(claim certificate.Regularity, r proof.Result, how plan.Plan) (theorem, error) {
	s, relation, tactic := claim.Sequence(), claim.Relation, "Checker.by_plan"
	if claim.AnyPreperiod {
		relation.E = r.Least.E
		var err error
		if r, how, err = x.settle(s, relation, proof.Proved); err != nil {
			return theorem{}, err
		}
		tactic = fmt.Sprintf("Checker.by_plan_past %d", relation.E)
	}
	term, err := planTerm(s, how)
	c := planCost(s, relation, how, r.Search).plus(valuesCost(s, claim.ValuesFrom, claim.Values))
	if claim.Exceptions != nil {
		c = c.plus(relationCost(s, relation, span(relation)))
	}
	return theorem{statement: regularityTerm(claim), tactic: tactic + " " + term, cost: c}, err
}

// refuteRegularity names the part of the claim that is false, and where.
func (x exporter) refuteRegularity(claim certificate.Regularity, r proof.Result, how plan.Plan) (theorem, error) {
	s, relation, statement, at := claim.Sequence(), claim.Relation, regularityTerm(claim), r.Counterexample
	if heap, ok := failedAt(r, "values"); ok && at != nil && at.Heap.Cmp(big.NewInt(heap)) == 0 {
		return refutation(statement, valuesCost(s, claim.ValuesFrom, claim.Values[:heap-claim.ValuesFrom+1]), "by_value_at %d", heap), nil
	}
	relationFails := slices.ContainsFunc(r.Checks, func(c proof.Check) bool { return c.Name == "relation" && !c.OK })
	if claim.AnyPreperiod && relationFails {
		return x.refuteEveryPreperiod(claim)
	}
	if at == nil {
		heap, ok := failedAt(r, "exceptions")
		if !ok || claim.AnyPreperiod {
			return theorem{}, refusal("Coq refutes a list of exceptions only beside an e")
		}
		return refutation(statement, relationCost(s, relation, span(relation)), "by_exception_at %d", heap), nil
	}

	heap, _ := at.Heap.Float64()
	direct := refutation(statement, relationCost(s, relation, heap), "by_relation_at %s", at.Heap)
	if _, isAutomaton := how.(plan.Automaton); isAutomaton {
		// Coq follows one path, and so pays for the first sets and not for the nodes.
		c := planCost(s, relation, how, nil)
		if term, err := planTerm(s, how); err == nil && c.seconds < direct.cost.seconds {
			witness := slices.MinFunc([]*big.Int{at.Expected, at.Actual}, (*big.Int).Cmp)
			return refutation(statement, c, "by_automaton_at %s %s %s", at.Heap, witness, term), nil
		}
	}
	return direct, nil
}

// refuteEveryPreperiod proves the sequence's own relation, and finds a heap past
// its e where the claim fails. The claim then fails in every later period too.
func (x exporter) refuteEveryPreperiod(claim certificate.Regularity) (theorem, error) {
	s := claim.Sequence()
	solved, err := x.Verifier.Solve(x.ctx, s)
	if err != nil {
		return theorem{}, err
	} else if solved.Status != proof.Proved || solved.Least == nil {
		return theorem{}, refusal("the game's own relation was not found again: " + solved.Message)
	}
	own, claimed := *solved.Least, claim.Relation
	claimed.E = own.E
	proved, how, err := x.settle(s, own, proof.Proved)
	if err != nil {
		return theorem{}, err
	}
	refuted, _, err := x.settle(s, claimed, proof.Refuted)
	if err != nil {
		return theorem{}, err
	}
	term, err := planTerm(s, how)
	heap, _ := refuted.Counterexample.Heap.Float64()
	c := planCost(s, own, how, proved.Search).plus(relationCost(s, own, heap))
	return refutation(regularityTerm(claim), c, "by_relation_for_ever %s %d %d %d (%s : list N) %s",
		refuted.Counterexample.Heap, own.E, own.P, own.Saltus, numbersTerm(own.Residues), term), err
}

// settle asks the verifier for a verdict that follows from one that it has given.
func (x exporter) settle(s engine.Sequence, r certificate.Relation, want proof.Status) (proof.Result, plan.Plan, error) {
	claim := certificate.Regularity{Game: s.Game, WithPass: s.WithPass, PassRule: s.PassRule, Relation: r}
	result, how, err := x.Verifier.Prove(x.ctx, certificate.Certificate{Claim: claim})
	if err == nil && result.Status != want {
		err = refusal(fmt.Sprintf("the relation %s was not %s: %s", r, want, result.Message))
	}
	return result, how, err
}

func failedAt(r proof.Result, name string) (heap int64, ok bool) {
	for _, check := range r.Checks {
		if check.Name == name && !check.OK && check.Heap != nil {
			return *check.Heap, true
		}
	}
	return 0, false
}

// regularityTerm is a term of holds wherever that can state the claim, since users' proofs rely on its form.
func regularityTerm(claim certificate.Regularity) string {
	s, r := claim.Sequence(), claim.Relation
	if s.Game.IsFinite() && s.Game.K() <= engine.MaxPlaces && s.PassRule != engine.OneTimePass && claim.Exceptions == nil && !claim.AnyPreperiod {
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
		codeTerm(claim.Game), claim.WithPass, r.E, r.P, r.Saltus, numbersTerm(r.Residues), claim.ValuesFrom, numbersTerm(claim.Values))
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
		if how.H == nil {
			return "(Plans.Corollary_1 None)", nil
		}
		return fmt.Sprintf("(Plans.Corollary_1 (Some %d))", *how.H), nil
	case plan.Theorem1:
		return fmt.Sprintf("(Plans.Theorem_1 %d)", how.H), nil
	case plan.Lifting:
		lift, err := planTerm(s, how.Lift)
		return fmt.Sprintf("(Plans.Lifted %d %d %s)", how.E, how.M, lift), err
	case plan.Automaton:
		if !s.WithPass {
			return fmt.Sprintf("(Plans.Automaton %d %d)", how.E, how.P), nil
		}
		lemma, err := planTerm(engine.Sequence{Game: s.Game}, how.Underlying.Plan)
		return fmt.Sprintf("(Plans.Automaton_over %d %d %s %s)", how.E, how.P, relationTerm(how.Underlying.Relation), lemma), err
	}
	return "", refusal(fmt.Sprintf("its rule, %T, is not proved in Coq", how))
}
