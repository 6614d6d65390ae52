package coq

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
)

const noOutcomes = refusal("the Coq library has no rule for outcomes")

func whyNoOutcomes(claim certificate.Claim) error {
	if s, _ := certificate.SequenceOf(claim); s.IsOutcomes() {
		return noOutcomes
	}
	return nil
}

func outcomesReader(engine.Sequence, float64) reader { return reader{} }

func proveOutcomeRelation(engine.Sequence, certificate.Relation, plan.Plan, *proof.Search) (script, error) {
	return script{}, noOutcomes
}

func (f statedFormula) proveByZeros(plan.Zeros, *proof.Search) (script, error) {
	return script{}, noOutcomes
}
