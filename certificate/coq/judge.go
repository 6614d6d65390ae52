// Package coq writes claims as theorems for the Coq proof assistant, together
// with the library that proves them.
//
// The verifier only chooses what to write: a proof is the plan that the kernel
// followed, printed. Coq computes every value again, so an exported theorem
// depends on nothing but the definition in library/Game.v and Coq's kernel.
package coq

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
)

// Judge decides which certificates can be exported.
type Judge struct {
	Verifier  *proof.Verifier
	MaxTime   time.Duration // that Coq may need for one claim, by estimate; 0 for no limit
	MaxMemory int64         // the same, in bytes
}

// Verify is like [proof.Verifier.Verify], but its result is Proved only if the
// claim can be exported. A claim outside the library's theorems, or too large
// for Coq, is Undecided.
//
// A theorem states no method and no h. So where the named method gives no plan,
// the method auto is tried, and a Proved result's Message says so.
func (j Judge) Verify(ctx context.Context, c certificate.Certificate) (proof.Result, error) {
	result, _, err := exporter{Judge: j, ctx: ctx}.judge(c)
	return result, err
}

// exporter judges one certificate.
type exporter struct {
	Judge
	ctx         context.Context
	refutations bool
}

// judge returns a theorem if the result is Proved, and perhaps if it is Refuted.
func (x exporter) judge(c certificate.Certificate) (proof.Result, *theorem, error) {
	if c.Validate() == nil {
		if err := x.screen(c.Claim); err != nil {
			return declined(c, err.Error()), nil, nil
		}
	}
	result, written, err := x.asGiven(c)
	claim, isRegularity := c.Claim.(certificate.Regularity)
	isOpen := result.Status == proof.Rejected || result.Status == proof.Undecided
	if err != nil || !isOpen || !isRegularity || claim.Method == certificate.Auto || claim.Method == "" {
		return result, written, err
	}
	note := fmt.Sprintf("the method auto was used, since the method %s gave no proof for Coq: %s", claim.Method, result.Message)
	claim.Method, claim.H = certificate.Auto, nil
	byAuto, written, err := x.asGiven(certificate.Certificate{ID: c.ID, Source: c.Source, Claim: claim})
	switch {
	case err == nil && byAuto.Status == proof.Proved:
		byAuto.Message = note
	case err == nil && byAuto.Status != proof.Refuted && result.Status == proof.Rejected:
		return result, nil, nil
	}
	return byAuto, written, err
}

// screen refuses, before any work, a claim that no verdict could make a theorem.
func (x exporter) screen(claim certificate.Claim) error {
	switch claim := claim.(type) {
	case certificate.Genus:
		_, err := searchCost(claim.Position)
		return err
	case certificate.Regularity:
		if claim.ExceptionCount != nil {
			return refusal("no theorem counts the exceptions; list them under exceptions, or leave out exception_count")
		}
		if !x.refutations { // a huge claim may fail at a small heap
			return x.afford(leastCost(claim))
		}
	}
	return nil
}

// asGiven verifies a claim by its own method, and keeps only a proof that Coq can repeat.
func (x exporter) asGiven(c certificate.Certificate) (proof.Result, *theorem, error) {
	result, how, err := x.Verifier.Prove(x.ctx, c)
	if err != nil || result.Status != proof.Proved && !(x.refutations && result.Status == proof.Refuted) {
		return result, nil, err
	}
	written, err := x.theoremOf(result, how)
	if err == nil {
		err = x.afford(written.cost)
	}
	reason, isRefused := errors.AsType[refusal](err)
	switch {
	case isRefused && result.Status == proof.Refuted:
		result.Message += "; no theorem says so, since " + string(reason)
		return result, nil, nil
	case isRefused:
		return declined(c, "the claim is true, but "+string(reason)), nil, nil
	}
	return result, &written, err
}

func (j Judge) afford(c cost) error {
	needs := fmt.Sprintf("it is too large for Coq, which would compute at least %.0f heaps and take", c.heaps)
	switch {
	case j.MaxTime != 0 && c.seconds > j.MaxTime.Seconds():
		needed := "more than a year"
		if c.seconds < 365*24*60*60 {
			needed = "about " + (time.Duration(c.seconds+1) * time.Second).String()
		}
		return refusal(fmt.Sprintf("%s %s; the limit is %s; raise --max-coq-time", needs, needed, j.MaxTime))
	case j.MaxMemory != 0 && c.peakBytes() > float64(j.MaxMemory):
		return refusal(fmt.Sprintf("%s about %.0f MiB; the limit is %d MiB; raise --max-coq-memory", needs, c.peakBytes()/(1<<20), j.MaxMemory>>20))
	}
	return nil
}

func declined(c certificate.Certificate, reason string) proof.Result {
	return proof.Result{
		Status: proof.Undecided, Verdict: proof.Fail, Message: reason,
		ID: c.ID, Source: c.Source, Certificate: &c, Checks: []proof.Check{},
	}
}
