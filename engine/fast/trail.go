package fast

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/fast/internal/simd"
)

const (
	waypointBytes = 4 << 20 // for all of one trail's
	cursorHold    = 1 << 17
	mostRead      = 1 << 16
)

// Trail is a [Stream] that can also go back: it leaves a bounded number of
// waypoints, and computes earlier values again from the nearest.
// It is not safe for concurrent use.
type Trail struct {
	setup
	lead        *Stream
	last, reach int64

	law       law
	waypoints []Block
	spacing   int64 // even
	most      int   // waypoints

	cursors [2]*Stream // the latest used first, so that two stretches can be read side by side
}

// NewTrail returns the trail of the values that [NewStream] gives. The waypoints
// are spread for a run to about heap goal.
func NewTrail(code engine.Code, goal int64, opts Options) *Trail {
	return newTrail(NewStream(code, opts), goal)
}

func newTrail(lead *Stream, goal int64) *Trail {
	// Each of two cores gets a full row of lanes, and very long runs serve more cores.
	most := 2 * simd.RowLanes
	for size := int64(1 << 36); size < goal && most < 8*simd.RowLanes; size *= 4 {
		most *= 2
	}
	return &Trail{setup: lead.setup, lead: lead, last: -1, most: most, spacing: goal/int64(most-2)&^1 + 2}
}

// Known returns the last heap computed, or -1, and the [Block.Reach] of the heaps up to it.
func (t *Trail) Known() (last, reach int64) { return t.last, t.reach }

// Next returns the block after the last heap computed. It is valid until the trail's next call.
func (t *Trail) Next(ctx context.Context) (Block, error) {
	if t.lead == nil {
		if err := t.resume(ctx); err != nil {
			return Block{}, err
		}
	}
	b, err := t.lead.Next(ctx)
	if err != nil {
		return Block{}, err
	}
	t.last, t.reach = b.Last(), b.Reach
	if law := t.lead.run.law(); !law.same(t.law) {
		t.law, t.waypoints = law, nil
		t.law.rare = slices.Clone(law.rare)
		clear(t.cursors[:])
	}
	span := int64(t.law.span)
	if span == 0 {
		return b, nil
	}
	// Waypoints are far apart beside their size, and past every rare heap.
	for t.spacing < 4*span {
		t.spacing *= 2
	}
	for heap := (b.First + t.spacing - 1) / t.spacing * t.spacing; heap <= b.Last(); heap = (heap/t.spacing + 1) * t.spacing {
		if heap < 2*span {
			continue
		}
		if waypoint, ok := t.lead.run.waypoint(heap, t.law.span); ok {
			t.keep(waypoint)
		}
	}
	return b, nil
}

// keep adds a waypoint, and drops every other one if there are too many.
func (t *Trail) keep(waypoint Block) {
	t.waypoints = append(t.waypoints, waypoint)
	room := int64(waypointBytes)
	if t.memory.limit > 0 {
		room = min(room, t.memory.limit/8)
	}
	if n := len(t.waypoints); n > t.most || n > 2 && int64(n)*int64(waypoint.Len()*len(waypoint.Bytes)) > room {
		for i := range n / 2 {
			t.waypoints[i] = t.waypoints[2*i+1]
		}
		t.waypoints = slices.Delete(t.waypoints, n/2, n)
		t.spacing = max(2*t.spacing, waypoint.Last()/int64(n/2)&^1)
	}
}

// Read returns a block that starts at a heap already computed, and ends at one.
// It is valid until the trail's next call, and its Reach says nothing.
func (t *Trail) Read(ctx context.Context, first int64) (Block, error) {
	if first < 0 || first > t.last {
		return Block{}, fmt.Errorf("heap %d has not been computed", first)
	}
	for i, s := range []*Stream{t.lead, t.cursors[0], t.cursors[1]} {
		if s == nil {
			continue
		}
		if b, ok := s.run.held(first, mostRead); ok {
			if i == 2 {
				t.cursors[0], t.cursors[1] = t.cursors[1], t.cursors[0]
			}
			return b.Through(t.last), nil
		}
	}
	cursor := t.cursorFor(first)
	for {
		if _, err := cursor.Next(ctx); err != nil {
			return Block{}, err
		}
		if b, ok := cursor.run.held(first, mostRead); ok {
			return b.Through(t.last), nil
		}
	}
}

// cursorFor returns the stream that will come to a heap soonest.
func (t *Trail) cursorFor(heap int64) *Stream {
	before, _ := slices.BinarySearchFunc(t.waypoints, heap, func(w Block, heap int64) int { return int(min(max(w.Last()-heap, -1), 1)) })
	best, from := -1, int64(0)
	if before > 0 {
		from = t.waypoints[before-1].Last()
	}
	for i, s := range t.cursors {
		if s != nil && from <= s.next && s.next <= heap {
			best, from = i, s.next
		}
	}
	if best < 0 {
		best = 1
		s := t.alone()
		if t.cursors[best] = newStream(s); before > 0 {
			// Every heap up to the last computed was confirmed, so it is its candidate.
			t.cursors[best] = streamFrom(s, &origin{waypoint: t.waypoints[before-1], law: t.law, assumed: math.MaxInt64 - 1})
		}
	}
	t.cursors[0], t.cursors[best] = t.cursors[best], t.cursors[0]
	return t.cursors[0]
}

// Bytes is the memory that the trail now holds.
func (t *Trail) Bytes() int64 {
	bytes := int64(len(t.waypoints)) * int64(t.law.span)
	for _, s := range []*Stream{t.lead, t.cursors[0], t.cursors[1]} {
		if s != nil {
			bytes += s.Bytes()
		}
	}
	return bytes
}

// Route returns the trail's waypoints, the last as near as may be to the last
// heap computed. It has none if the game has no sparse space, or has not been followed far.
func (t *Trail) Route() Route {
	if t.law.span == 0 {
		return Route{}
	}
	r := Route{Mask: uint16(t.law.mask), Swaps: t.law.flips != [2]int{}}
	if !t.walks() {
		r.Reach = (max(t.reach, int64(t.law.span)) + 1) &^ 1
	}
	start, end := startOf(r.Reach, t.law), (t.last-r.Reach)&^1
	for _, w := range t.waypoints {
		if start < w.Last() && w.Last() <= end {
			r.Waypoints = append(r.Waypoints, w)
		}
	}
	if n := len(r.Waypoints); t.lead != nil && end > start && (n == 0 || r.Waypoints[n-1].Last() < end) {
		if w, ok := t.lead.run.waypoint(end, t.law.span); ok {
			r.Waypoints = append(r.Waypoints, w)
		}
	}
	if r.Waypoints == nil {
		return Route{}
	}
	return r
}

// resume makes the stream that goes on from the last waypoint.
func (t *Trail) resume(ctx context.Context) error {
	o := &origin{waypoint: t.waypoints[len(t.waypoints)-1], law: t.law, assumed: t.last, reach: int(t.reach)}
	if !t.walks() {
		var err error
		if o.head, err = readHead(ctx, t.setup, max(min(t.last+1, int64(t.hold)), t.reach+1)); err != nil {
			return err
		}
	}
	t.lead = streamFrom(t.setup, o)
	t.lead.next = t.last + 1
	return nil
}

// readHead returns the values of the first heaps.
func readHead(ctx context.Context, s setup, heaps int64) (Block, error) {
	if !s.memory.allows(2 * heaps) {
		return Block{}, fmt.Errorf("%w: at least %d bytes", ErrMemory, 2*heaps)
	}
	return collect(ctx, newStream(s.alone()), 0, heaps)
}

// collect uses up a stream, for the values of some heaps from first on.
func collect(ctx context.Context, stream *Stream, first, heaps int64) (Block, error) {
	all := Block{First: first}
	for stream.next < first+heaps {
		b, err := stream.Next(ctx)
		if err != nil {
			return Block{}, err
		}
		if b.Last() < first {
			continue
		}
		b = b.between(max(first, b.First), b.Last())
		for j, plane := range b.Bytes {
			if j == len(all.Bytes) {
				all.Bytes = append(all.Bytes, make([]uint8, heaps))
			}
			copy(all.Bytes[j][b.First-first:], plane)
		}
	}
	return all, nil
}
