// Package coq writes claims as theorems for the Coq proof assistant, together
// with the library that proves them.
//
// The verifier only chooses what to write: a proof is the plan that the kernel
// followed, printed. Coq computes every value again, so an exported theorem
// depends on nothing but the definition in library/Game.v and Coq's kernel.
package coq

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/budget"
	"github.com/mexcheck/mexcheck/certificate/proof"
)

// Judge decides which certificates can be exported.
type Judge struct {
	Verifier    *proof.Verifier
	Refutations bool          // a false claim is to be stated as a theorem that it is false
	MaxTime     time.Duration // that Coq may need for one claim, by estimate; 0 for no limit
	MaxMemory   int64         // the same, in bytes
}

// Verify is like [proof.Verifier.Verify], but its result keeps its proof only if that
// can be exported. A true claim outside the library's theorems, or too large for Coq, is Undecided.
//
// A theorem states no method and no h. So where the named method gives no plan,
// the method auto is tried, and a Proved result's Message says so.
func (j Judge) Verify(ctx context.Context, c certificate.Certificate) (proof.Result, error) {
	if c.Validate() == nil {
		if err := j.screen(c.Claim); err != nil {
			return declined(c, err.Error()), nil
		}
	}
	result, err := j.asGiven(ctx, c)
	claim, isRegularity := c.Claim.(certificate.Regularity)
	isOpen := result.Status == proof.Rejected || result.Status == proof.Undecided
	if err != nil || !isOpen || !isRegularity || claim.Method == certificate.Auto || claim.Method == "" {
		return result, err
	}

	note := fmt.Sprintf("the method auto was used, since the method %s gave no proof for Coq: %s", claim.Method, result.Message)
	claim.Method, claim.H = certificate.Auto, nil
	byAuto, err := j.asGiven(ctx, certificate.Certificate{ID: c.ID, Source: c.Source, Claim: claim})
	switch {
	case err == nil && byAuto.Status == proof.Proved:
		byAuto.Message = note
	case err == nil && byAuto.Status != proof.Refuted && result.Status == proof.Rejected:
		return result, nil
	}
	return byAuto, err
}

// screen refuses, before any work, a claim that no verdict could make a theorem.
func (j Judge) screen(claim certificate.Claim) error {
	switch claim := certificate.Meaning(claim).(type) {
	case certificate.Genus:
		_, err := searchCost(claim.Position)
		return err
	case certificate.Regularity:
		if !j.Refutations { // a huge claim may fail at a small heap
			return j.afford(leastCost(claim))
		}
	case certificate.Family:
		if !j.Refutations && !certificate.ClaimsNothing(claim) {
			return j.affordLoops(claim, proof.DefaultMaxMembers)
		}
	}
	return nil
}

// These lead to the reason why a verdict has no theorem.
const unstatedSince, trueBut = "; no theorem says so, since ", "the claim is true, but "

// asGiven verifies a claim by its own method, and keeps only a proof that Coq can repeat.
func (j Judge) asGiven(ctx context.Context, c certificate.Certificate) (proof.Result, error) {
	result, err := j.Verifier.Verify(ctx, c)
	if result.Status == proof.Refuted && !j.Refutations {
		result.Proof = nil
	}
	if result.Proof == nil {
		return result, err
	}
	switch err = j.completeProof(ctx, result); {
	case ctx.Err() != nil:
		return proof.Result{}, ctx.Err()
	case errors.Is(err, proof.ErrFault):
		return proof.Result{}, err
	case err != nil && result.Status == proof.Refuted:
		result.Message, result.Proof = result.Message+unstatedSince+err.Error(), nil
	case err != nil:
		return declined(c, trueBut+err.Error()), nil
	}
	return result, nil
}

// completeProof gives a family's proof its members, and says why Coq could not repeat the whole.
func (j Judge) completeProof(ctx context.Context, r proof.Result) (err error) {
	if family, ok := r.Certificate.Claim.(certificate.Family); ok {
		if r.Proof.Members, err = j.membersOf(ctx, family, r); err != nil {
			return err
		}
	}
	written, err := theoremOf(r)
	return cmp.Or(err, j.afford(written.cost))
}

func (j Judge) afford(c cost) error {
	needs := "it is too large for Coq, which would take"
	if c.heaps > 0 {
		needs = fmt.Sprintf("it is too large for Coq, which would compute at least %.0f heaps and take", c.heaps)
	}
	switch {
	case j.MaxTime != 0 && c.seconds > j.MaxTime.Seconds():
		return refusal(fmt.Sprintf("%s about %s; the limit is %s; raise --max-coq-time", needs, budget.RoughTime(c.seconds), budget.RoughTime(j.MaxTime.Seconds())))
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
