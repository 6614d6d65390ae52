package view

import (
	"slices"

	"github.com/mexcheck/mexcheck/certificate/proof"
)

// Statuses are in the order in which documents show them: failures first.
var Statuses = []proof.Status{proof.Refuted, proof.Rejected, proof.Invalid, proof.Undecided, proof.Unclaimed, proof.Proved}

// Sample keeps the first Limit results of each status, so that its size is
// bounded and no status crowds out another.
type Sample struct {
	Limit     int64
	Results   []proof.Result // in input order
	Kept, All proof.Tally
	Census    Census // of all
}

// Add counts a result, and keeps it if there is room.
func (s *Sample) Add(r proof.Result) {
	s.Census.Add(r)
	if s.All.Add(r.Status); s.All.Of(r.Status) <= s.Limit {
		s.Results = append(s.Results, r)
		s.Kept.Add(r.Status)
	}
}

// FailuresFirst lists the indexes of Results in the order of Statuses.
func (s Sample) FailuresFirst() []int {
	order := make([]int, len(s.Results))
	for i := range order {
		order[i] = i
	}
	rank := func(i int) int { return slices.Index(Statuses, s.Results[i].Status) }
	slices.SortStableFunc(order, func(i, j int) int { return rank(i) - rank(j) })
	return order
}

// LeftOut counts what a document does not list, as in "3 refuted, 70 proved". It is empty if that is nothing.
func (s Sample) LeftOut(listed proof.Tally) string {
	return CountsOf(func(status proof.Status) int64 { return s.All.Of(status) - listed.Of(status) }, Statuses...)
}
