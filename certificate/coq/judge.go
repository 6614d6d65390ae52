// Package coq writes claims as theorems for the Coq proof assistant, together
// with the library that proves them.
//
// The verifier only chooses what to write. Coq computes every value again, so
// an exported theorem depends on nothing but library/Game.v and Coq's kernel.
package coq

import (
	"context"
	"fmt"
	"time"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
)

// Judge decides which certificates can be exported.
type Judge struct {
	Verifier *proof.Verifier
	MaxTime  time.Duration // that Coq may need for one claim, by estimate; 0 for no limit
}

// Verify is like [proof.Verifier.Verify], but its result is Proved only if the
// claim can be exported. A claim outside the library's theorems, or too large
// for Coq, is Undecided.
//
// A theorem states no method and no h. So where the named method gives no plan,
// the method auto is tried, and a Proved result's Message says so.
func (j Judge) Verify(ctx context.Context, c certificate.Certificate) (proof.Result, error) {
	if _, unclaimed := c.Claim.(certificate.Unclaimed); unclaimed || c.Validate() != nil {
		return j.Verifier.Verify(ctx, c)
	}
	claim, isRegularity := c.Claim.(certificate.Regularity)
	switch {
	case !isRegularity:
		return declined(c, "a genus is outside the theorems proved in Coq, which cover the nim-values of octal games"), nil
	case !claim.Game.IsOctal():
		return declined(c, "a hexadecimal game is outside the theorems proved in Coq, which cover octal games"), nil
	}
	// No plan is cheaper than this one, so a huge claim is refused before any work.
	if reason := j.tooLarge(claim, plan{rule: certificate.GuySmith}); reason != "" {
		return declined(c, reason), nil
	}

	result, err := j.byWindowRule(ctx, c)
	if err != nil || claim.Method == certificate.Auto || result.Status == proof.Proved || result.Status == proof.Refuted {
		return result, err
	}
	note := fmt.Sprintf("the method auto was used, since the method %s gave no proof for Coq: %s", claim.Method, result.Message)
	claim.Method, claim.H = certificate.Auto, nil
	byAuto, err := j.byWindowRule(ctx, certificate.Certificate{ID: c.ID, Source: c.Source, Claim: claim})
	switch {
	case err == nil && byAuto.Status == proof.Proved:
		byAuto.Message = note
	case err == nil && byAuto.Status != proof.Refuted && result.Status == proof.Rejected:
		return result, nil
	}
	return byAuto, err
}

// byWindowRule verifies an octal claim, and keeps only a proof that Coq can repeat.
func (j Judge) byWindowRule(ctx context.Context, c certificate.Certificate) (proof.Result, error) {
	const noAutomaton = "the carry automaton is not proved in Coq"
	if c.Claim.(certificate.Regularity).Method == certificate.Automaton {
		return declined(c, noAutomaton), nil
	}
	result, err := j.Verifier.Verify(ctx, c)
	if err != nil || result.Status != proof.Proved {
		return result, err
	}
	claim, how, ok := planOf(result)
	if !ok {
		return declined(c, "the claim is true, but no window rule proved it within the limits, and "+noAutomaton), nil
	}
	if reason := j.tooLarge(claim, how); reason != "" {
		return declined(c, "the claim is true, but "+reason), nil
	}
	return result, nil
}

func (j Judge) tooLarge(claim certificate.Regularity, how plan) (reason string) {
	seconds := how.seconds(claim)
	if j.MaxTime == 0 || seconds <= j.MaxTime.Seconds() {
		return ""
	}
	needed := "more than a year"
	if seconds < 365*24*60*60 {
		needed = "about " + (time.Duration(seconds+1) * time.Second).String()
	}
	return fmt.Sprintf("it is too large for Coq, which would compute at least %.0f heaps and take %s; the limit is %s; raise --max-coq-time",
		how.heaps(claim), needed, j.MaxTime)
}

func declined(c certificate.Certificate, reason string) proof.Result {
	return proof.Result{
		Status: proof.Undecided, Verdict: proof.Fail, Message: reason,
		ID: c.ID, Source: c.Source, Certificate: &c, Checks: []proof.Check{},
	}
}
