package proof

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/values"
)

// Share is the Index-th of Count shares of a claim's segments, from 1. The zero Share is all of them.
type Share struct{ Index, Count int64 }

// Segments says which segments of some waypoints were checked: those from First to Last, of Count.
type Segments struct {
	Waypoints string `json:"waypoints"` // a digest of them
	Count     int    `json:"count"`
	First     int    `json:"first"`
	Last      int    `json:"last"`

	// Shard marks a result that is only a share. The first share's Conclusion is
	// the JSON of the result that follows if every other segment holds too.
	Shard      bool   `json:"shard,omitzero"`
	Conclusion []byte `json:"conclusion,omitzero"`
}

// completeLong adds to a result what became of its long work. In a shard, it
// takes away whatever rests on the other shards' segments.
func (v *Verifier) completeLong(session *values.Session, asked certificate.Certificate, whole Result) (Result, error) {
	whole.Resumed = session.Resumed()
	if v.saved != nil {
		if section := session.Route(); section != nil {
			if whole.PassRule == "" {
				section.Hint = whole.Least
			}
			v.saved.add(section)
		}
	}
	link, count, isShare := session.Segments()
	if count > 0 {
		whole.Segments = &Segments{Waypoints: link.Route, Count: count, First: 1, Last: count}
	}
	if !isShare {
		return whole, nil
	}
	share := Result{
		Status: Undecided, Verdict: Fail, ID: asked.ID, Source: asked.Source, Certificate: &asked,
		PassRule: whole.PassRule, Engine: FastEngine, Checks: []Check{}, Resumed: whole.Resumed,
	}
	share.Segments = &Segments{Waypoints: link.Route, Count: count, First: link.From + 1, Last: link.To, Shard: true}
	switch link.To - link.From {
	case 0:
		share.Message = fmt.Sprintf("none of the %d segments falls to this shard", count)
	case 1:
		share.Message = fmt.Sprintf("segment %d of %d holds", link.To, count)
	default:
		share.Message = fmt.Sprintf("segments %d to %d of %d hold", link.From+1, link.To, count)
	}
	share.Message += "; `report merge` joins the reports of all shards into a verdict"
	var err error
	if session.Concludes() {
		share.Segments.Conclusion, err = json.Marshal(whole, jsontext.AllowInvalidUTF8(true))
	}
	return share, err
}

// JoinSegments gives the result of one record from those of all its shares,
// which it trusts. It fails unless their segments chain.
//
// A share that relied on no other, because the record has no segments or a limit
// stopped it, speaks for itself: the first such that is not undecided stands, or else the first.
func JoinSegments(shares []Result) (Result, error) {
	if len(shares) == 0 {
		return Result{}, errors.New("there is no share to join")
	}
	alone := slices.DeleteFunc(slices.Clone(shares), func(r Result) bool { return r.Segments != nil && r.Segments.Shard })
	if len(alone) > 0 {
		has := func(s Status) bool { return slices.ContainsFunc(alone, func(r Result) bool { return r.Status == s }) }
		if has(Proved) && (has(Refuted) || has(Rejected) || has(Invalid)) {
			return Result{}, errors.New("the shards contradict one another")
		}
		return alone[max(0, slices.IndexFunc(alone, func(r Result) bool { return r.Status != Undecided }))], nil
	}

	first := shares[0]
	var links []kernel.Link
	var conclusions [][]byte
	resumed := false
	for _, share := range shares {
		s := share.Segments
		if s.Count != first.Segments.Count {
			return Result{}, fmt.Errorf("%w: they are of different waypoints", kernel.ErrChain)
		}
		links, resumed = append(links, kernel.Link{Route: s.Waypoints, From: s.First - 1, To: s.Last}), resumed || share.Resumed
		if s.Conclusion != nil {
			conclusions = append(conclusions, s.Conclusion)
		}
	}
	if err := kernel.Chain(kernel.Link{Route: first.Segments.Waypoints, To: first.Segments.Count}, links); err != nil {
		return Result{}, err
	}
	var whole Result
	if len(conclusions) != 1 || json.Unmarshal(conclusions[0], &whole, jsontext.AllowInvalidUTF8(true)) != nil {
		return Result{}, errors.New("exactly one shard must draw the conclusion")
	}
	if s := whole.Segments; s == nil || s.Shard || s.Waypoints != first.Segments.Waypoints || s.Count != first.Segments.Count {
		return Result{}, fmt.Errorf("%w: the conclusion rests on other segments", kernel.ErrChain)
	}
	whole.Input, whole.Line, whole.Resumed = first.Input, first.Line, resumed
	return whole, nil
}
