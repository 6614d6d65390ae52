package coq

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
)

// plan is the type of that name in library/Checker.v: how Coq is to prove a claim.
type plan struct {
	rule certificate.Method // GuySmith, Corollary1 or Theorem1
	h    *int64
	lift *lift // nil if the rule is applied to the claim's own numbers
}

// lift raises a claim's last exception to e, and multiplies its period and saltus by m.
type lift struct{ e, m int64 }

// planOf repeats the verifier's proof, if that is by a rule in the library.
func planOf(r proof.Result) (claim certificate.Regularity, how plan, ok bool) {
	if r.Status != proof.Proved || r.Certificate == nil {
		return claim, how, false
	}
	claim, ok = r.Certificate.Claim.(certificate.Regularity)
	isWindowRule := r.Method == certificate.GuySmith || r.Method == certificate.Corollary1 || r.Method == certificate.Theorem1
	if !ok || !isWindowRule || !claim.Game.IsOctal() {
		return claim, how, false
	}
	how = plan{rule: r.Method, h: claim.H}
	if r.Lifted != nil {
		lifted := r.Lifted.Claim.(certificate.Regularity)
		how.h, how.lift = lifted.H, &lift{e: lifted.Relation.E, m: lifted.Relation.P / claim.Relation.P}
	}
	return claim, how, true
}

// heaps is the size of the table that Coq computes. It is a float because a claim's numbers may be near 2^63.
func (how plan) heaps(claim certificate.Regularity) float64 {
	e, p, k := float64(max(0, claim.Relation.E)), float64(claim.Relation.P), float64(claim.Game.K())
	if how.lift != nil {
		e, p = float64(how.lift.e), p*float64(how.lift.m)
	}
	heaps := float64(max(1, claim.Game.MaxParts()))*(e+p) + k
	switch how.rule {
	case certificate.Corollary1:
		heaps = 2*e + 3*p + k
	case certificate.Theorem1:
		heaps = max(heaps, 2*e+7*p)
	}
	if len(claim.Values) > 0 {
		heaps = max(heaps, float64(claim.ValuesFrom)+float64(len(claim.Values)-1))
	}
	return heaps
}

// seconds estimates Coq's time. The constants are fitted to BenchmarkWindow.
func (how plan) seconds(claim certificate.Regularity) float64 {
	const secondsASplit, secondsAListCell = 0.25e-6, 0.06e-6
	var splittingDigits float64
	for u := range claim.Game.K() + 1 {
		if claim.Game.Allows(u, 2) {
			splittingDigits++
		}
	}
	if claim.WithPass {
		splittingDigits *= 2 // once for G and once for H
	}
	n := how.heaps(claim)
	return n * n / 2 * (splittingDigits*secondsASplit + secondsAListCell)
}
