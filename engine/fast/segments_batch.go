package fast

import (
	"context"
	"errors"
	"slices"

	"github.com/mexcheck/mexcheck/engine/fast/internal/simd"
)

// laneGain is about how many times as fast a heap is in a full row of lanes as
// alone. Lanes pay for every class at every rare heap, even the classes that few heaps have.
func laneGain(l law) int {
	if len(l.rare) > 40 {
		return 2
	}
	return 6
}

// batch is the legs that one worker takes: a single one, or a row of lanes.
type batch struct {
	legs    []Leg
	indexes []int
	plan    *lanePlan // nil for a single leg
}

// batch shares out the legs, in lanes if that is likely to end sooner, and says how many workers may run.
func (s *Segments) batch(ctx context.Context, legs []Leg) (batches []*batch, workers int, err error) {
	rounds := func(jobs, each int) int { return (jobs + each - 1) / each }
	rows, workers := rounds(len(legs), simd.RowLanes), s.cores
	var plan *lanePlan
	if !s.walks() && rounds(rows, workers)*simd.RowLanes < rounds(len(legs), workers)*s.gain {
		plan = newLanePlan(s)
	}
	bytes := 4 * int64(max(min(s.hold, cursorHold), s.reach, s.law.span))
	if plan != nil {
		if size := plan.shapeFor(plan.classes).bytes(); size <= mostLaneBytes && s.memory.allows(size) {
			bytes, err = size, plan.learn(ctx)
		} else {
			plan = nil
		}
	}
	if s.memory.limit > 0 {
		workers = int(min(int64(workers), max(1, s.memory.limit/bytes)))
	}
	var row *batch
	for i, leg := range legs {
		b := &batch{}
		if plan != nil && leg.From.First > int64(s.law.span) { // an earlier waypoint may hold a rare heap
			if row == nil || len(row.legs) == rounds(len(legs), rows) {
				row = &batch{plan: plan}
			}
			b = row
		}
		if b.legs == nil {
			batches = append(batches, b)
		}
		b.legs, b.indexes = append(b.legs, leg), append(b.indexes, i)
	}
	return batches, min(workers, len(batches)), err
}

// advance takes each leg of a batch some way on. A worker's lanes are kept for its next call.
func (s *Segments) advance(ctx context.Context, b *batch, kept **lanes) (arrivals []Block, err error) {
	legs := slices.Clone(b.legs)
	splits := int64(1 + len(s.moves.one) + len(s.law.rare)*len(s.moves.two))
	if b.plan != nil {
		splits *= int64(max(1, simd.RowLanes/s.gain))
	}
	for i, leg := range legs {
		legs[i].To = min(leg.To, leg.From.Last()+max(s.legWork/splits, 32*int64(s.reach+s.law.span))&^1)
	}
	if b.plan != nil && b.plan.prepare(kept, legs) {
		if arrivals, err = (*kept).run(ctx, legs); err != errNarrow {
			return arrivals, err
		}
	}
	arrivals = make([]Block, len(legs))
	for i, leg := range legs {
		if arrivals[i], err = s.runOne(ctx, leg); err != nil {
			if stray, ok := errors.AsType[*LegError](err); ok {
				stray.Leg = i
			}
			return nil, err
		}
	}
	return arrivals, nil
}

// prepare makes *l lanes that can hold the legs' waypoints, and reports whether it could.
func (p *lanePlan) prepare(l **lanes, legs []Leg) bool {
	classes := p.classes
	if *l != nil {
		classes = (*l).classes
	}
	for _, leg := range legs {
		needed, ok := p.classesOf(leg.From)
		if !ok {
			return false
		}
		classes = max(classes, needed)
	}
	switch shape := p.shapeFor(classes); {
	case shape.room > mostClasses || shape.bytes() > mostLaneBytes:
		return false
	case *l == nil || (*l).shape != shape:
		*l = newLanes(p, classes)
	case (*l).classes < classes:
		(*l).classes = classes
		(*l).wire()
	}
	return true
}

// report tells where the legs have come to, and keeps what is left of them.
func (b *batch) report(arrivals []Block, arrive func(int, Block) error) error {
	var rest batch
	for i, at := range arrivals {
		if err := arrive(b.indexes[i], at); err != nil {
			return err
		}
		if at.Last() < b.legs[i].To {
			rest.legs, rest.indexes = append(rest.legs, Leg{at, b.legs[i].To}), append(rest.indexes, b.indexes[i])
		}
	}
	b.legs, b.indexes = rest.legs, rest.indexes
	return nil
}

// runOne returns the waypoint at a leg's end. It takes the candidates of the
// first w heaps for their values, and confirms the rest, up to w past the end.
func (s *Segments) runOne(ctx context.Context, leg Leg) (arrival Block, err error) {
	o := &origin{waypoint: leg.From, law: s.law, assumed: leg.From.Last() + s.route.Reach, reach: s.reach, strict: true}
	if !s.walks() {
		o.head = s.head.between(0, s.route.Reach)
		// A near move from a heap to be confirmed may leave one of the waypoint's last k, which are
		// past every rare heap. Were one rare, a spot check would blame the engine.
		for i := leg.From.Len() - s.code.K(); i < leg.From.Len(); i++ {
			if heap := leg.From.First + int64(i); !s.law.isCommon(int(heap&1), uint(leg.From.At(i))) {
				return Block{}, &LegError{Heap: heap}
			}
		}
	}
	for stream := streamFrom(s.alone(), o); stream.next <= leg.To+s.route.Reach; {
		b, err := stream.Next(ctx)
		if err == errCut {
			return Block{}, &LegError{Heap: stream.next}
		} else if err != nil {
			return Block{}, err
		}
		if b.First <= leg.To && leg.To <= b.Last() {
			arrival, _ = stream.run.waypoint(leg.To, s.law.span)
		}
	}
	return arrival, nil
}
