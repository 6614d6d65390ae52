package report

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mexcheck/mexcheck/certificate/proof"
)

// IsWhole returns nil unless the report is a shard, which never stands for a run.
func (r *Report) IsWhole() error {
	if r.Shard != nil {
		return notAccepted("it is only shard %d of %d; join the shards with `mexcheck report merge`", r.Shard.Index, r.Shard.Count)
	}
	return nil
}

// Covers returns nil if the report is about exactly these inputs, and all of
// them. Inputs are their bytes, so names and order do not matter.
func (r *Report) Covers(inputs []Input) error {
	if err := r.IsWhole(); err != nil {
		return err
	}
	unmatched := map[string]int{}
	for _, input := range r.Inputs {
		unmatched[input.SHA256]++
	}
	for _, input := range inputs {
		if unmatched[input.SHA256]--; unmatched[input.SHA256] < 0 {
			return notAccepted("it is not about %s: that input has changed, or was not in the run", input.Name)
		}
	}
	for _, input := range r.Inputs {
		if unmatched[input.SHA256] > 0 {
			return notAccepted("it is also about %s, which was not given", input.Name)
		}
	}
	return nil
}

// ErrReplayUnfinished means that a replay neither confirmed nor contradicted a result.
var ErrReplayUnfinished = errors.New("the replay could not finish")

// CompareReplay returns nil if a fresh result bears out a recorded one. It
// compares only what any version or engine must agree on.
func CompareReplay(recorded, fresh proof.Result) error {
	switch {
	case !sameClaim(recorded, fresh):
		return notAccepted("it records another claim than the input holds")
	case recorded.Status == proof.Undecided && fresh.Status != proof.Invalid && fresh.Status != proof.Unclaimed,
		recorded.Status == proof.Rejected && fresh.Status == proof.Refuted && recorded.Least == nil:
		return nil // the record left open whether the claim is true
	case fresh.Status == proof.Undecided,
		recorded.Status == proof.Refuted && fresh.Status == proof.Rejected && fresh.Least == nil:
		return fmt.Errorf("%w: %s", ErrReplayUnfinished, fresh.Message)
	case recorded.Status != fresh.Status:
		return notAccepted("it records %s, and the replay gives %s", recorded.Status, fresh.Status)
	case mayHaveMissedMisprint(recorded, fresh):
		return nil
	case mayHaveMissedMisprint(fresh, recorded):
		return fmt.Errorf("%w: %s", ErrReplayUnfinished, fresh.Message)
	case !recorded.Counterexample.Same(fresh.Counterexample):
		return notAccepted("the replay gives another counterexample")
	case recorded.Genus != fresh.Genus:
		return notAccepted("the replay gives another genus")
	case !sameLeast(recorded, fresh):
		return notAccepted("the replay gives another least form")
	}
	return nil
}

// mayHaveMissedMisprint reports whether a ran past the engine's limit to its
// counterexample, and b found a misprint before it among values that a could not reach.
func mayHaveMissedMisprint(a, b proof.Result) bool {
	isMisprint := func(c proof.Check) bool { return c.Name == "values" && !c.OK }
	return a.Counterexample != nil && a.Counterexample.Heap != nil && !a.Counterexample.Confirmed && !slices.ContainsFunc(a.Checks, isMisprint) &&
		b.Counterexample != nil && b.Counterexample.Heap != nil && b.Counterexample.Heap.Cmp(a.Counterexample.Heap) < 0 && slices.ContainsFunc(b.Checks, isMisprint)
}

func sameClaim(a, b proof.Result) bool {
	if a.Certificate == nil || b.Certificate == nil {
		return a.Certificate == b.Certificate
	}
	return a.Certificate.Fingerprint() == b.Certificate.Fingerprint()
}

func sameLeast(a, b proof.Result) bool {
	if a.Least == nil || b.Least == nil {
		// A rejected claim has a least form only if it was decided, which depends on the limits.
		return a.Least == b.Least || a.Status == proof.Rejected
	}
	return a.Least.Equal(*b.Least)
}
