package proof

import (
	"cmp"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/values"
)

// judgement is a result with the fact that gave its status.
type judgement struct {
	Result
	claim certificate.Claim
	fact  kernel.Fact
	found plan.Plan // that found a counterexample, if the fact is that of the scan that confirmed it
}

// decide is the only place where a claim becomes Proved or Refuted. A failed
// check or an open question can only take a pass away. A rejection's or
// refutation's message is the first failed check's, until the caller has a better one.
func decide(claim certificate.Claim, fact kernel.Fact, checks []Check, open values.Shortfall) judgement {
	j := judgement{Result: Result{Checks: checks}, claim: claim}
	failed := slices.IndexFunc(checks, func(c Check) bool { return !c.OK })
	if failed >= 0 {
		j.Message = checks[failed].Detail
	}
	switch {
	case fact.Refutes(claim):
		j.Status, j.fact, j.Counterexample = Refuted, fact, counterexample(fact.Counterexample())
	case failed >= 0:
		j.Status = Rejected
	case fact.Proves(claim) && open == "":
		j.Status, j.fact = Proved, fact
	default:
		j.Status, j.Message = Undecided, string(cmp.Or(open, "no rule applies"))
	}
	return j
}

func engineOf(session *values.Session) Engine {
	if session.UsedFast() {
		return FastEngine
	}
	return ReferenceEngine
}
