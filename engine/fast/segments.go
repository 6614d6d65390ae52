package fast

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/fast/internal/simd"
)

// Route is some waypoints of one game, with the colouring and reach that
// docs/proofs/engine.md defines. Those are zero for a game that never splits.
type Route struct {
	Mask  uint16
	Swaps bool  // the colours swap with the heap's parity
	Reach int64 // even

	// Each waypoint ends at an even heap, later than the one before, and has as
	// many values as [Segments.Start].
	Waypoints []engine.Block
}

// ErrRoute means that a route does not fit its game.
var ErrRoute = errors.New("they do not fit the game")

// Segments goes from waypoint to waypoint of a route. It relies on none of them.
type Segments struct {
	setup
	route Route
	law   law
	reach int
	head  engine.Block // the true values, up to the start and the reach after it
	start engine.Block

	// Tests vary these.
	gain    int   // see laneGain
	legWork int64 // about this many splits are looked at between two reports of a leg
}

// NewSegments computes the first values of a game without a pass, and
// checks that the route has the right form for them.
func NewSegments(ctx context.Context, code engine.Code, route Route, opts Options) (*Segments, error) {
	return newSegments(ctx, NewStream(code, opts), route)
}

func newSegments(ctx context.Context, stream *Stream, route Route) (*Segments, error) {
	s := &Segments{setup: stream.setup, route: route, reach: int(route.Reach), legWork: 1 << 30}
	var err error
	switch {
	case len(route.Waypoints) == 0 || len(route.Waypoints[0].Bytes) == 0:
		err = fmt.Errorf("%w: there are none", ErrRoute)
	case !s.code.IsOctal() || !s.code.IsFinite():
		err = fmt.Errorf("%w: it is not a finite octal game", ErrRoute)
	case s.walks():
		err = s.startWalking(ctx, stream)
	default:
		err = s.startSparse(ctx)
	}
	if err != nil {
		return nil, err
	}
	s.gain = laneGain(s.law)
	before := s.start.Last()
	for i, w := range route.Waypoints {
		if !s.fits(w) || w.Last() <= before {
			return nil, fmt.Errorf("%w: segment %d must end at an even heap after %d, in %d values", ErrRoute, i+1, before, s.law.span)
		}
		before = w.Last()
	}
	return s, nil
}

func (s *Segments) fits(w engine.Block) bool {
	return 0 < len(w.Bytes) && len(w.Bytes) <= 2 && !slices.ContainsFunc(w.Bytes, func(p []uint8) bool { return len(p) != s.law.span }) &&
		0 <= w.First && w.First < 1<<62 && w.Last()&1 == 0 && w.Last() >= s.start.Last()
}

// startOf is the heap at which the first segment starts.
func startOf(reach int64, l law) int64 { return (max(reach, int64(l.span)) + 1) &^ 1 }

func (s *Segments) startWalking(ctx context.Context, stream *Stream) error {
	if s.route.Mask != 0 || s.route.Swaps || s.route.Reach != 0 {
		return fmt.Errorf("%w: it never splits, so it has no colouring or reach", ErrRoute)
	}
	s.law = stream.run.law()
	for ok := false; !ok; {
		if _, err := stream.Next(ctx); err != nil {
			return err
		}
		s.start, ok = stream.run.waypoint(startOf(0, s.law), s.law.span)
	}
	return nil
}

// startSparse finds the rare heaps, and checks that all heaps in (w, 2w] are common.
// Every move from those is near, so they need no more confirming.
func (s *Segments) startSparse(ctx context.Context) (err error) {
	w, c := s.route.Reach, colouring{mask: uint(s.route.Mask)}
	if w < 2 || w&1 != 0 || w > mostHeld || w >= s.route.Waypoints[0].Last() {
		return fmt.Errorf("%w: the reach %d is not an even heap before the first waypoint", ErrRoute, w)
	}
	if s.head, err = readHead(ctx, s.setup, 2*w+1); err != nil {
		return err
	}
	if s.route.Swaps {
		c.flips = swappedFlips(s.moves.two)
	}
	if c.mask == 0 || s.route.Swaps && c.flips == [2]int{} || len(s.head.Bytes) > 2 {
		return fmt.Errorf("%w: it has no such colouring", ErrRoute)
	}
	var rare []simd.Term
	for a := 1; a < s.head.Len(); a++ {
		if x := s.head.At(a); !c.isCommon(a, uint(x)) {
			rare = append(rare, simd.Term{Back: a, Value: x})
		}
	}
	if s.law = newLaw(c, rare, s.code.K()); s.law.span > s.reach {
		return fmt.Errorf("%w: the rare heaps need a reach of %d or more, not %d", ErrRoute, s.law.span, w)
	}
	s.start = trimmed(between(s.head, w-int64(s.law.span)+1, w))
	return nil
}

func between(b engine.Block, first, last int64) engine.Block {
	part := engine.Block{First: first}
	for _, plane := range b.Bytes {
		part.Bytes = append(part.Bytes, plane[first-b.First:last-b.First+1])
	}
	return part
}

// Start is the waypoint before the route's first. It is true, and the heaps
// above the reach w are common and confirmed up to w past it.
func (s *Segments) Start() engine.Block { return s.start }

// Trail returns a trail that takes the route's first waypoints to be true, and
// the heaps up to w past them to be confirmed. The caller must know that they are.
func (s *Segments) Trail(waypoints int, goal int64) *Trail {
	t := newTrail(newStream(s.setup), goal)
	if waypoints > 0 {
		t.lead, t.law, t.waypoints = nil, s.law, append([]engine.Block{s.start}, s.route.Waypoints[:waypoints]...)
		t.last, t.reach = t.waypoints[waypoints].Last()+s.route.Reach, s.route.Reach
		if t.most = max(t.most, waypoints+2); s.walks() {
			t.reach = t.last + 1
		}
	}
	return t
}

// Leg is a stretch of heaps: those after a waypoint, up to a later even heap.
type Leg struct {
	From engine.Block
	To   int64
}

// LegError says that a heap of a leg could not be confirmed.
type LegError struct {
	Leg  int // its index
	Heap int64
}

func (e *LegError) Error() string { return fmt.Sprintf("heap %d could not be confirmed", e.Heap) }

// Run follows each leg, on all cores, and calls arrive now and then with the
// waypoint that it has come to, the last time at its end. The calls are one at
// a time, and an error from one ends the run. The promise is this: if the leg's
// own waypoint is as [Segments.Start] is said to be, then so is that one.
func (s *Segments) Run(ctx context.Context, legs []Leg, arrive func(leg int, at engine.Block) error) error {
	for i, leg := range legs {
		if !s.fits(leg.From) || leg.To <= leg.From.Last() || leg.To&1 != 0 || leg.To > 1<<62 {
			return fmt.Errorf("%w: leg %d has the wrong form", ErrRoute, i+1)
		}
	}
	var reporting sync.Mutex
	batches, workers, err := s.batch(ctx, legs)
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	queue := make(chan *batch, len(batches))
	for _, b := range batches {
		queue <- b
	}
	close(queue)
	for range workers {
		group.Go(func() error {
			var l *lanes
			for b := range queue {
				for len(b.legs) > 0 {
					arrivals, err := s.advance(ctx, b, &l)
					if stray, ok := errors.AsType[*LegError](err); ok {
						stray.Leg = b.indexes[stray.Leg]
					}
					if err != nil {
						return err
					}
					reporting.Lock()
					err = b.report(arrivals, arrive)
					reporting.Unlock()
					if err != nil {
						return err
					}
				}
			}
			return nil
		})
	}
	return group.Wait()
}
