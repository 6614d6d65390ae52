package coq

import (
	"fmt"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/proof"
)

// theorem is a verdict in Coq's words. Its text is made only from numbers and
// fixed words, never from a label, a file name or other text of the user's.
type theorem struct {
	statement string   // only the trusted files are imported, so that no other file's name or notation can enter it
	tactic    string   // a hint: a wrong one makes Coq refuse
	modules   []string // that the two need, beyond Game and Checker
	cost      cost
}

// refusal says why a verdict has no theorem.
type refusal string

func (r refusal) Error() string { return string(r) }

// theoremOf states a Proved or Refuted result. It has a case for each kind of claim that the library covers.
func (x exporter) theoremOf(r proof.Result, how plan.Plan) (theorem, error) {
	switch claim := r.Certificate.Claim.(type) {
	case certificate.Regularity:
		if r.Status == proof.Refuted {
			return x.refuteRegularity(claim, r, how)
		}
		return x.proveRegularity(claim, r, how)
	case certificate.Formula:
		return formulaTheorem(claim, r, how)
	case certificate.Values:
		return valuesTheorem(claim, r), nil
	case certificate.Genus:
		return genusTheorem(claim, r)
	case certificate.Quotient:
		return quotientTheorem(claim, r, how.(plan.Quotient))
	case certificate.Unclaimed: // refuted, by its values
		return valuesTheorem(*claim.Printed, r), nil
	}
	return theorem{}, refusal(fmt.Sprintf("a claim of the kind %T is outside the theorems proved in Coq", r.Certificate.Claim))
}

// refutation is the theorem that a statement is false.
func refutation(statement string, c cost, tactic string, args ...any) theorem {
	return theorem{statement: "~ " + statement, tactic: "Refuter." + fmt.Sprintf(tactic, args...), modules: []string{"Refuter"}, cost: c}
}

func valuesTheorem(claim certificate.Values, r proof.Result) theorem {
	s := claim.Sequence()
	statement := satisfiesTerm(s, valuesTerm(claim.ValuesFrom, claim.Values))
	if r.Status == proof.Refuted {
		heap := r.Counterexample.Heap.Int64()
		return refutation(statement, valuesCost(s, claim.ValuesFrom, claim.Values[:heap-claim.ValuesFrom+1]), "by_value_at %d", heap)
	}
	return theorem{statement: statement, tactic: "Checker.by_values", cost: valuesCost(s, claim.ValuesFrom, claim.Values)}
}
