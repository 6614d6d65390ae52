package proof

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
)

// IsShared reports whether [Options.MemberShard] divides the work on a claim, so that every shard must judge it.
func IsShared(claim certificate.Claim) bool {
	family, isFamily := claim.(certificate.Family)
	return isFamily && !family.Loops().IsEndless() && !certificate.ClaimsNothing(family)
}

// shareHolds is the message of a shard that has done its part.
func shareHolds(s Shard) string {
	return fmt.Sprintf("this shard's share of the members is proved (%d of %d); `report merge` joins the reports of all shards into a verdict", s.Index, s.Count)
}

// joinShares gives a bounded family's result from those of all its shards, which it trusts.
func joinShares(shares []Result) (Result, error) {
	var failures []Result
	var proved int64
	resumed, usedFast := false, false
	for _, r := range shares {
		if r.Status == Invalid { // which the others need not have met
			return r, nil
		} else if r.Family == nil || !r.Family.Share || r.Status == Proved || r.Certificate == nil || r.Certificate.Fingerprint() != shares[0].Certificate.Fingerprint() {
			return Result{}, errors.New("the shards are not all of one family")
		} else if r.Family.ProvedShare == (ProvedShare{}) {
			failures = append(failures, r)
		}
		proved, resumed, usedFast = proved+r.Family.Proved, resumed || r.Resumed, usedFast || r.Engine == FastEngine
	}

	whole := shares[0]
	if len(failures) > 0 {
		whole = firstOfTheWorst(failures)
	}
	whole.Family, whole.Resumed = new(*whole.Family), resumed
	if whole.Family.Share, whole.Family.ProvedShare = false, (ProvedShare{}); whole.Status == Undecided {
		whole.Family.Proved = proved
	}
	if len(failures) > 0 {
		return whole, nil
	} else if proved != whole.Family.Members || !areOneOfEach(shares) {
		return Result{}, errors.New("the shards do not cover the family")
	}
	if whole.Status, whole.Verdict = Proved, Pass; usedFast {
		whole.Engine = FastEngine
	}
	whole.describeProvedFamily()
	return whole, nil
}

func areOneOfEach(shares []Result) bool {
	count := int64(len(shares))
	for i := range count {
		wanted := ProvedShare{Index: i + 1, Count: count}
		if !slices.ContainsFunc(shares, func(r Result) bool { return r.Family.ProvedShare == wanted }) {
			return false
		}
	}
	return true
}

// firstOfTheWorst is the failure that one run would have reported. A shard that names no member ran out of time.
func firstOfTheWorst(failures []Result) Result {
	worst := failures[0]
	for _, r := range failures {
		isEarlier := r.Family.Member != nil && (worst.Family.Member == nil || r.Family.Member.compare(worst.Family.Member) < 0)
		if isWorse(r.Status, worst.Status) || r.Status == worst.Status && isEarlier {
			worst = r
		}
	}
	leavesDoubt := func(r Result) bool {
		at := r.Counterexample()
		return at != nil && at.MaybeNotLeast || mayBeFalse(r) && r.Family.Member.compare(worst.Family.Member) < 0
	}
	if at := worst.Counterexample(); at != nil && slices.ContainsFunc(failures, leavesDoubt) {
		doubted := *at
		doubted.MaybeNotLeast, worst.Finding = true, &doubted
	}
	return worst
}
