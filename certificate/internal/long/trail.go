package long

import (
	"fmt"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/long"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/fast"
)

// Long is the options for long claims.
type Long struct {
	Waypoints              map[engine.Code]*waypoints.Section
	ShareIndex, ShareCount int64    // from 1; a count of 0 means every segment that is needed
	Notebook               Notebook // may be nil
}

// Halt is why a run cannot go on, though nothing is at fault and no limit was reached.
type Halt struct{ error }

func (h Halt) Unwrap() error { return h.error }

// longWork is what one claim has computed of a game's stream, in all its sessions.
type longWork struct {
	game   engine.Code
	values *fast.Trail
	goal   int64 // that progress is shown toward
	ended  error // once set, the answer to every call

	segmentWork
	keeping
}

// longTenancy is a claim's part in long work.
type longTenancy struct {
	long        *longWork
	record      func() string
	sharesFacts bool // with other claims, so it may not take any on trust
}

// mayShareFacts reports whether what this claim learns of a game rests on
// nothing that other claims' results would not mention.
func (s *Session) mayShareFacts(game engine.Code) bool {
	if s.Waypoints[game] != nil || s.Resumed() {
		return false
	}
	s.sharesFacts = true
	return true
}

// trail is a claim's long work, within one session's limits.
type trail struct {
	*Session
	*longWork
}

// Trail implements the kernel's Source.
func (s *Session) Trail(of engine.Sequence, goal int64) (kernel.Trail, error) {
	if !hasStream(of) {
		return nil, fmt.Errorf("%s has no stream", of)
	}
	s.usedFast = true
	if s.long == nil || s.long.game != of.Game && s.long.share == nil {
		s.long = &longWork{game: of.Game, values: fast.NewTrail(of.Game, goal, s.engineOptions()), goal: goal}
		s.long.ended = trail{s, s.long}.open()
	}
	if s.long.game != of.Game {
		return nil, fmt.Errorf("a shard of %s has asked for %s", s.long.game, of)
	}
	return trail{s, s.long}, s.long.ended
}

func (s *Session) engineOptions() fast.Options {
	return fast.Options{Workers: s.Workers, MaxBytes: s.MaxMemory}
}

func (t trail) open() error {
	kept := t.recall()
	if err := t.checkShare(); err != nil || kept == nil {
		return err
	}
	segments, err := fast.NewSegments(t.ctx, t.longWork.game, kept.Route, t.engineOptions())
	if err == nil {
		t.adopt(segments.Trail(len(kept.Waypoints), t.goal))
	}
	return err
}

// adopt takes a trail whose waypoints are known to be sound, if it has come further.
func (t trail) adopt(other *fast.Trail) {
	ours, _ := t.values.Known()
	if theirs, _ := other.Known(); theirs > ours {
		t.values = other
	}
}

func (t trail) Known() (last, reach int64) {
	last, reach = t.values.Known()
	return min(last, t.MaxHeaps), reach
}

func (t trail) Read(first int64) (engine.Block, error) {
	if last, _ := t.Known(); first > last {
		return engine.Block{}, fmt.Errorf("heap %d was read before it was computed", first)
	}
	if err := t.ctx.Err(); err != nil {
		return engine.Block{}, err
	}
	b, err := t.values.Read(t.ctx, first)
	if err != nil {
		return b, err
	}
	return b.Through(t.MaxHeaps), nil
}

func (t trail) Advance(until int64) error {
	before, _ := t.Known()
	switch {
	case t.ended != nil:
		return t.ended
	case before == t.MaxHeaps:
		return t.refuse(need{heaps: max(until, kernel.Sum(before, 1))})
	}
	if err := t.checkToward(until); err != nil {
		return err
	}
	if last, _ := t.Known(); last > before {
		return nil
	}
	b, err := t.values.Next(t.ctx)
	if err != nil {
		return err
	}
	// The end may creep, and a progress bar needs a goal that stays.
	if b.Last() >= t.goal || max(until-t.goal, t.goal-until) > t.goal/16 {
		t.goal = until
	}
	if b.Last() > LongWork/4 && b.Last() < until {
		t.show(b.Last(), t.goal, b.Fraction(t.goal))
	}
	if err := t.hold(forTrail, t.values.Bytes()); err != nil {
		return err
	}
	return t.saveIfDue()
}

func (t trail) show(heap, last int64, fraction float64) {
	if t.Progress != nil {
		t.Progress(engine.Sequence{Game: t.longWork.game}, heap, last, fraction)
	}
}

// Route returns the waypoints that the claim's work has left, or nil.
func (s *Session) Route() *waypoints.Section {
	if s.long == nil {
		return nil
	}
	if route := s.long.values.Route(); route.Waypoints != nil {
		return &waypoints.Section{Game: s.long.game, Route: route}
	}
	return nil
}

// Hint returns the relation that came with a sequence's waypoints, or nil. Nothing says that it is true.
func (s *Session) Hint(of engine.Sequence) *certificate.Relation {
	if section := s.Waypoints[of.Game]; section != nil && hasStream(of) {
		return section.Hint
	}
	return nil
}
