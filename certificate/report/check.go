package report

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
