package fast

import (
	"context"
	"math/bits"
	"slices"

	"github.com/mexcheck/mexcheck/engine/fast/internal/simd"
)

// lanes runs many legs at once, each in its own bit of a row. Step t of a lane
// is the heap t+1 after its waypoint, so the waypoint itself is at the steps below 0.
type lanes struct {
	*lanePlan
	shape
	classes int // no lane has had a class this high

	is      []simd.Plane // by class: where the heap has it
	spread  []simd.Plane // by class: where a heap has it that a split leaves, beside the same part
	digits  []simd.Plane // the binary digits of the class, as far back as the reach
	atMost  []simd.Plane // by class, for one strip: where it is an option, and then where the heap has no higher one
	covered []simd.Plane // by class, for one strip: where its rare value is an option or is not wanted

	mex                       *simd.Mex
	before, after, confirming []simd.Union
}

func newLanes(p *lanePlan, classes int) *lanes {
	s := p.shapeFor(classes)
	l := &lanes{
		lanePlan: p, shape: s, classes: classes,
		spread:  simd.NewPlanes(s.room, s.spreadDepth),
		digits:  simd.NewPlanes(s.digits(), s.longDepth),
		atMost:  simd.NewPlanes(s.room, simd.StripRows),
		covered: simd.NewPlanes(s.room, simd.StripRows),
	}
	if l.is = l.spread; len(p.moves.two) > 1 {
		l.is = simd.NewPlanes(s.room, s.shortDepth)
	}
	l.wire()
	return l
}

// classesOf returns a number above each class in a waypoint, and false if it has a rare value.
func (p *lanePlan) classesOf(waypoint Block) (classes int, ok bool) {
	for i := range waypoint.Len() {
		x := uint(waypoint.At(i))
		if !p.law.isCommon(int(waypoint.First&1)+i, x) {
			return 0, false
		}
		classes = max(classes, p.law.class(x)+1)
	}
	return classes, classes <= mostClasses
}

// run does what Segments.runOne does, for up to simd.RowLanes legs whose
// waypoints have only common values, of classes below l.classes.
func (l *lanes) run(ctx context.Context, legs []Leg) ([]Block, error) {
	lengths := make([]int, len(legs))
	for i, leg := range legs {
		lengths[i] = int(leg.To - leg.From.Last())
	}
	l.load(legs)
	arrivals := make([]Block, len(legs))
	ends := slices.Sorted(slices.Values(lengths))
	for step, last := 0, ends[len(ends)-1]+l.reach; step < last; step += simd.StripRows {
		if err := l.choose(step); err != nil {
			return nil, err
		}
		next := step + simd.StripRows
		if next > l.reach && !simd.Gather(l.level, l.confirming, step, true) {
			if err := l.confirmRest(legs, lengths, step); err != nil {
				return nil, err
			}
		}
		for ; len(ends) > 0 && ends[0] <= next; ends = ends[1:] {
			for lane, length := range lengths {
				if length == ends[0] && arrivals[lane].Bytes == nil {
					arrivals[lane] = l.unload(legs[lane], lane, length, l.law.span)
				}
			}
		}
		if step%(1<<10) == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if gap := 16 * l.longDepth; step%gap == l.longDepth {
			if lane := step / gap * 37 % len(legs); step < lengths[lane]+l.reach {
				if err := l.spotCheckLast(l.unload(legs[lane], lane, step+1, l.reach+l.code.K()+1)); err != nil {
					return nil, err
				}
			}
		}
	}
	return arrivals, nil
}

// load puts the waypoints at the steps below 0. Spare lanes repeat the legs.
func (l *lanes) load(legs []Leg) {
	strips := make([]simd.Strip, l.room)
	for step := -l.law.span &^ (simd.StripRows - 1); step < 0; step += simd.StripRows {
		clear(strips)
		for lane := range simd.RowLanes {
			waypoint := &legs[lane%len(legs)].From
			for row := max(0, -l.law.span-step); row < simd.StripRows; row++ {
				class := l.law.class(uint(waypoint.At(l.law.span + step + row)))
				strips[class][row][lane/64] |= 1 << (lane % 64)
			}
		}
		for class := range l.classes {
			l.is[class].Set(step, &strips[class])
		}
		simd.Gather(l.level, l.after, step, false)
	}
}

// choose finds the candidates of a strip.
func (l *lanes) choose(step int) error {
	for {
		simd.Gather(l.level, l.before, step, false)
		if l.mex.Find(l.level, step) {
			simd.Gather(l.level, l.after, step, false)
			return nil
		}
		if l.classes == l.room {
			return errNarrow
		}
		l.classes++ // its planes are rightly empty so far
		l.wire()
	}
}

func (l *lanes) classAt(lane, step int) (class int) {
	for digit, plane := range l.digits {
		class |= int(plane.Row(step)[lane/64]>>(lane%64)&1) << digit
	}
	return class
}

// unload returns the values of a lane at the count steps before end.
func (l *lanes) unload(leg Leg, lane, end, count int) Block {
	var values [2][mostClasses]uint16
	for class := range l.classes {
		values[0][class], values[1][class] = uint16(l.law.valueOf(class, 1, true)), uint16(l.law.valueOf(class, 0, true))
	}
	g := make([]uint16, count)
	for i := range g {
		step := end - count + i
		g[i] = values[step&1][l.classAt(lane, step)]
	}
	return blockOfValues(leg.From.Last()+1+int64(end-count), g).trimmed()
}

// confirmRest looks, one heap at a time, for the rare values that the picks did not find.
func (l *lanes) confirmRest(legs []Leg, lengths []int, first int) error {
	for rare := range l.confirming {
		for row, words := range l.covered[rare].Strip() {
			for i, word := range words {
				for word = ^word; word != 0; word &= word - 1 {
					lane, step := 64*i+bits.TrailingZeros64(word), first+row
					if lane < len(legs) && step >= l.reach && step < lengths[lane]+l.reach && !l.isOption(lane, step, rare) {
						return &LegError{lane, legs[lane].From.Last() + 1 + int64(step)}
					}
				}
			}
		}
	}
	return nil
}

// isOption reports whether a near move has the rare value of a class.
func (l *lanes) isOption(lane, step, rare int) bool {
	for _, u := range l.ones[0] {
		if l.classAt(lane, step-u) == rare {
			return true
		}
	}
	for _, class := range l.frequent {
		if class >= l.classes {
			continue
		}
		for _, a := range l.parts[class^rare] {
			for _, u := range l.moves.two {
				if l.classAt(lane, step-u-a) == class {
					return true
				}
			}
		}
	}
	return false
}
