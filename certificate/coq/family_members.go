package coq

import (
	"context"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/class"
	"github.com/mexcheck/mexcheck/certificate/internal/loops"
	"github.com/mexcheck/mexcheck/certificate/proof"
)

// membersOf judges again what a family's verdict rests on, since the verifier keeps only counts. That is the member
// that refutes it, or each member of a bounded family, or each pass of an endless loop with its plan and its singles.
func (j Judge) membersOf(ctx context.Context, family certificate.Family, r proof.Result) (passes []proof.Result, _ error) {
	l := family.Loops()
	if r.Status == proof.Refuted {
		return j.each(ctx, family, r.Status, func(yield func([]int64, error) bool) { yield(r.Family.Member.Values(), nil) })
	} else if err := j.affordLoops(family, math.MaxInt64); err != nil {
		return nil, err
	} else if err := j.afford(membersCost(float64(len(r.Family.Singles)))); err != nil {
		return nil, err
	} else if !l.IsEndless() {
		return j.each(ctx, family, r.Status, l.Members())
	}
	for run := range l.Runs() { // which the verifier has gone through without a fault
		pinned := family.Pinned(run.Outer)
		how, err := j.Verifier.Pumping(ctx, pinned)
		if err != nil {
			return nil, err
		}
		classes := make([]class.Class, len(how))
		for i, pumped := range how {
			classes[i] = pumped.Class
		}
		_, before, err := class.Cover(run.First, l.Where().Fix(run.Outer), classes, math.MaxInt64)
		if err != nil {
			return nil, err
		}
		singles, err := j.each(ctx, family, r.Status, l.Among(run.Outer, slices.Values(before)))
		if err != nil {
			return nil, err
		}
		passes = append(passes, proof.Result{Certificate: &certificate.Certificate{Claim: pinned}, Proof: &proof.Proof{Plan: how, Members: singles}})
	}
	return passes, nil
}

// each gives the members' results, all of which must have the family's status and a proof for Coq.
func (j Judge) each(ctx context.Context, family certificate.Family, status proof.Status, members iter.Seq2[[]int64, error]) (results []proof.Result, _ error) {
	for values := range members {
		claim, err := family.Member(values)
		if err != nil {
			return nil, err
		}
		r, err := j.Verify(ctx, certificate.Certificate{Claim: claim})
		if err != nil {
			return nil, err
		} else if r.Proof == nil || r.Status != status {
			_, reason, _ := strings.Cut(r.Message, unstatedSince)
			if r.Status != proof.Refuted {
				reason = strings.TrimPrefix(r.Message, trueBut)
			}
			return nil, refusal(fmt.Sprintf("for %s, %s", family.Loops().Describe(values), reason))
		}
		r.Family, r.Checks, r.Repaired = new(proof.Family), nil, nil
		for i, name := range family.Loops().Names() {
			r.Family.Member = append(r.Family.Member, proof.Parameter{Name: name, Value: values[i]})
		}
		results = append(results, r)
	}
	return results, nil
}

// affordLoops refuses a family for the mere number of its members. It leaves to the verifier loops that take more steps than the limit.
func (j Judge) affordLoops(family certificate.Family, limit int64) error {
	count, err := family.Loops().Count(limit)
	if err != nil {
		return nil
	}
	if err = j.afford(membersCost(float64(count)).plus(loopsCost(family.Loops()))); err != nil {
		return refusal(fmt.Sprintf("with %d members, %v", count, err))
	}
	return nil
}

// membersCost is that of making and keeping a goal for each of so many members.
func membersCost(count float64) cost {
	const secondsAMember, bytesAMember = 5e-3, 60e3
	return cost{seconds: count * secondsAMember, bytes: count * bytesAMember}
}

// loopsCost is that of trying the condition on each value of a bounded family's last loop.
func loopsCost(l loops.Loops) (c cost) {
	const secondsAPass, secondsATerm = 2e-3, 2.5e-6
	terms, _ := size(l.Where().Tree())
	for run := range l.Runs() {
		if c.seconds += secondsAPass; !l.IsEndless() {
			c.seconds += max(0, float64(run.Last)-float64(run.First)+1) * terms * secondsATerm
		}
	}
	return c
}
