package proof

// Tally counts results by status.
type Tally struct {
	Proved    int64 `json:"proved"`
	Refuted   int64 `json:"refuted"`
	Rejected  int64 `json:"rejected"`
	Undecided int64 `json:"undecided"`
	Invalid   int64 `json:"invalid"`
	Unclaimed int64 `json:"unclaimed"`
}

// Add counts one result. A status that is not known counts as invalid.
func (t *Tally) Add(status Status) { *t.counter(status)++ }

// Of is the number of results with a status.
func (t Tally) Of(status Status) int64 { return *t.counter(status) }

func (t *Tally) counter(status Status) *int64 {
	switch status {
	case Proved:
		return &t.Proved
	case Refuted:
		return &t.Refuted
	case Rejected:
		return &t.Rejected
	case Undecided:
		return &t.Undecided
	case Unclaimed:
		return &t.Unclaimed
	}
	return &t.Invalid
}

// Claims is the number of results that judged a claim.
func (t Tally) Claims() int64 { return t.Proved + t.Refuted + t.Rejected + t.Undecided }

// Total is the number of results.
func (t Tally) Total() int64 { return t.Claims() + t.Invalid + t.Unclaimed }

// ExitStatus is that of a run with these results, and is 0 exactly when the run
// passes. claims is the number of claims in the run's inputs, which for a shard
// is more than were tallied.
func (t Tally) ExitStatus(claims int64, allowUnclaimed bool) int {
	switch {
	case t.Invalid > 0 || claims <= 0:
		return 2
	case t.Refuted > 0 || t.Rejected > 0:
		return 1
	case t.Undecided > 0 || t.Unclaimed > 0 && !allowUnclaimed:
		return 3
	}
	return 0
}
