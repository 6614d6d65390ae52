package long

import (
	"errors"
	"fmt"
	"math/bits"

	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/engine/fast"
)

// ErrWaypoints is wrapped by the [Halt] for waypoints that are not true.
var ErrWaypoints = errors.New("wrong waypoints")

// shareDone ends the work of every shard but the one that draws the conclusion.
const shareDone = Shortfall("this shard has checked its share of the segments")

// laneBytes is about the most that one worker holds while it runs segments.
const laneBytes = 12 << 20

// segmentWork is how far a claim has checked the waypoints that it was given.
type segmentWork struct {
	segments *fast.Segments
	digest   string
	sound    int                // the waypoints up to this one are relied on
	reached  map[int]engine.Block // by segment: where its run has come to, which is its end only if it arrived
	share    *kernel.Link       // set once a shard has checked it; the other segments are then assumed
	shared   int                // the segments that the shards have between them
}

// Segments returns the segments that this claim has checked, and how many
// it relies on. Only a shard relies on more than it has checked.
func (s *Session) Segments() (checked kernel.Link, count int, isShare bool) {
	switch w := s.long; {
	case w == nil:
		return kernel.Link{}, 0, false
	case w.share != nil:
		return *w.share, w.shared, true
	default:
		return kernel.Link{Route: w.digest, To: w.sound}, w.sound, false
	}
}

// Concludes reports whether this shard goes on to judge the claim, as if all segments had been checked.
func (o Long) Concludes() bool { return o.ShareIndex == 1 }

// needed is the number of segments that lead to a heap, or as near as the file and the limit allow.
func (t trail) needed(until int64) (count int) {
	section := t.Waypoints[t.longWork.game]
	if section == nil {
		return 0
	}
	for count = t.sound; count < len(section.Waypoints); count++ {
		if section.Waypoints[count].Last() > t.MaxHeaps || count > 0 && section.Waypoints[count-1].Last() >= until {
			break
		}
	}
	return count
}

// checkedThrough is the last heap that the sound waypoints vouch for, or 0.
func (t trail) checkedThrough() int64 {
	if t.sound == 0 {
		return 0
	}
	section := t.Waypoints[t.longWork.game]
	return section.Waypoints[t.sound-1].Last() + section.Reach
}

// checkToward checks the segments that lead to a heap, unless the trail is already past them.
func (t trail) checkToward(until int64) error {
	count := t.needed(until)
	if last, _ := t.Known(); count == t.sound || t.Waypoints[t.longWork.game].Waypoints[count-1].Last() <= last {
		return nil
	}
	if err := t.check(t.sound, count); err != nil {
		return err
	}
	t.sound = count
	t.adopt(t.segments.Trail(count, t.goal))
	return nil
}

// checkShare checks a shard's segments, which lie end to end.
func (t trail) checkShare() error {
	count := t.needed(t.MaxHeaps)
	if t.ShareCount == 0 || count == 0 {
		return nil
	}
	if t.ShareIndex < 1 || t.ShareIndex > t.ShareCount {
		return Halt{fmt.Errorf("there is no share %d of %d", t.ShareIndex, t.ShareCount)}
	}
	boundary := func(shards int64) int {
		high, low := bits.Mul64(uint64(count), uint64(shards))
		quotient, _ := bits.Div64(high, low, uint64(t.ShareCount))
		return int(quotient)
	}
	from, to := boundary(t.ShareIndex-1), boundary(t.ShareIndex)
	if err := t.check(from, to); err != nil {
		return err
	}
	t.share, t.shared, t.sound = &kernel.Link{Route: t.digest, From: from, To: to}, count, count
	if !t.Concludes() {
		return shareDone
	}
	t.adopt(t.segments.Trail(count, t.goal))
	return nil
}

// check returns nil only if the kernel links waypoint from to waypoint to.
func (t trail) check(from, to int) (err error) {
	section := t.Waypoints[t.longWork.game]
	wrong := func(format string, args ...any) error {
		t.ended = Halt{fmt.Errorf("%w for %.40s: %s", ErrWaypoints, section.Game.Name(), fmt.Sprintf(format, args...))}
		return t.ended
	}
	if t.segments == nil {
		if section.Reach > t.MaxHeaps {
			return wrong("the reach is past the first waypoint")
		}
		if t.segments, err = fast.NewSegments(t.ctx, section.Game, section.Route, t.engineOptions()); errors.Is(err, fast.ErrRoute) {
			return wrong("%v", err)
		} else if err != nil {
			return err
		}
		t.digest = section.Digest()
	}
	if err := t.hold(forTrail, min(t.MaxMemory, laneBytes*int64(max(1, t.Workers)))); err != nil {
		return err
	}
	waypoints := append([]engine.Block{t.segments.Start()}, section.Waypoints...)
	name := func(segment int) string {
		return fmt.Sprintf("segment %d of %d, from heap %d to %d,", segment, len(section.Waypoints), waypoints[segment-1].Last(), waypoints[segment].Last())
	}

	var links []kernel.Link
	done, total := int64(0), waypoints[to].Last()-waypoints[from].Last()
	position := func(segment int) engine.Block {
		if at, begun := t.reached[segment]; begun {
			return at
		}
		return waypoints[segment-1]
	}
	finish := func(segment int, at engine.Block) error {
		link, ok := kernel.Arrive(t.digest, segment, waypoints[segment], at)
		if !ok {
			return wrong("%s does not arrive at its waypoint", name(segment))
		}
		links, t.reached[segment] = append(links, link), waypoints[segment]
		return nil
	}
	var legs []fast.Leg
	var numbers []int
	for segment := from + 1; segment <= to; segment++ {
		at, end := position(segment), waypoints[segment].Last()
		if done += at.Last() - waypoints[segment-1].Last(); at.Last() < end {
			legs, numbers = append(legs, fast.Leg{From: at, To: end}), append(numbers, segment)
		} else if err := finish(segment, at); err != nil {
			return err
		}
	}
	err = t.segments.Run(t.ctx, legs, func(leg int, at engine.Block) error {
		segment := numbers[leg]
		done += at.Last() - position(segment).Last()
		if at.Last() < legs[leg].To {
			t.reached[segment] = at
		} else if err := finish(segment, at); err != nil {
			return err
		}
		t.show(done, total, float64(done)/float64(total))
		return t.saveIfDue()
	})
	if stray, ok := errors.AsType[*fast.LegError](err); ok {
		return wrong("%s fails, since %v within the reach", name(numbers[stray.Leg]), stray)
	} else if err != nil {
		return err
	}
	return kernel.Chain(kernel.Link{Route: t.digest, From: from, To: to}, links)
}
