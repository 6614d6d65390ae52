package fast

import (
	"context"
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"golang.org/x/sync/errgroup"

	"github.com/mexcheck/mexcheck/engine/fast/internal/simd"
)

const (
	mostClasses   = 256
	mostLaneBytes = 12 << 20 // for one worker
	cachedBytes   = 1 << 20  // planes are made deeper than they must be, up to this
)

// class is a value without the lowest bit of the mask, which its colour gives
// back. Values of one colour are in the order of their classes, and the class of an XOR is the XOR of the classes.
func (c colouring) class(x uint) int {
	below := c.mask&-c.mask - 1
	return int(x&below | x>>1&^below)
}

// valueOf returns the value of a class that is common at n, or the one that is rare.
func (c colouring) valueOf(class, n int, common bool) uint {
	bit := c.mask & -c.mask
	x := uint(class)&(bit-1) | uint(class)&^(bit-1)<<1
	if c.isCommon(n, x) != common {
		x |= bit
	}
	return x
}

// lanePlan is what all lanes of one game share. Past the reach every heap is
// common, so the colour of a near move's value depends only on the move.
type lanePlan struct {
	*Segments
	classes  int                      // the head's common values have classes below this
	counts   [mostClasses]int         // of the head's common values
	likely   [mostClasses][]nearSplit // by the class of a rare value
	frequent []int                    // all classes, the most frequent first
	parts    [][]int                  // by class: the common heaps within the reach, whose splits have rare values
	ones     [2][]int                 // the moves that leave one heap: those whose values are rare, and then common
}

func newLanePlan(s *Segments) *lanePlan {
	p := &lanePlan{Segments: s, parts: make([][]int, mostClasses)}
	for a := 1; a < s.head.Len(); a++ {
		x := uint(s.head.At(a))
		class := s.law.class(x)
		if class >= mostClasses {
			return nil
		}
		if !s.law.isCommon(a, x) {
			continue
		}
		p.counts[class]++
		p.classes = max(p.classes, class+1)
		if a <= s.reach {
			p.parts[class] = append(p.parts[class], a)
		}
	}
	for class := range mostClasses {
		p.frequent = append(p.frequent, class)
	}
	slices.SortStableFunc(p.frequent, func(x, y int) int { return p.counts[y] - p.counts[x] })
	for _, u := range s.moves.one {
		if s.law.flips[0] == s.law.flips[u&1] {
			p.ones[1] = append(p.ones[1], u)
		} else {
			p.ones[0] = append(p.ones[0], u)
		}
	}
	return p
}

// shape is the number of planes of each kind, and their depths.
type shape struct{ room, shortDepth, spreadDepth, longDepth int }

// shapeFor leaves room for a few more classes than have been met.
func (p *lanePlan) shapeFor(classes int) shape {
	powerOfTwo := func(n int) int { return 1 << bits.Len(uint(n-1)) }
	most := min(classes+2, len(p.law.rare)*len(p.moves.two)+len(p.ones[1])+1)
	for _, t := range p.law.rare {
		most = max(most, p.law.class(uint(t.Value))+1)
	}
	room, k := powerOfTwo(max(2, classes, most)), p.code.K()
	long := powerOfTwo(p.reach + k + 2*simd.StripRows)
	return shape{
		room:        room,
		shortDepth:  powerOfTwo(k + 4*simd.StripRows),
		spreadDepth: max(powerOfTwo(p.law.span+4*simd.StripRows), min(long, cachedBytes/rowBytes/room)),
		longDepth:   long,
	}
}

const rowBytes = int(unsafe.Sizeof(simd.Row{}))

func (s shape) digits() int { return bits.Len(uint(s.room - 1)) }

func (s shape) bytes() int64 {
	return int64(rowBytes) * (int64(s.room)*int64(s.shortDepth+s.spreadDepth) + int64(s.digits())*int64(s.longDepth))
}

// wire lists the unions that take the lanes on by a strip, for their present number of classes.
func (l *lanes) wire() {
	none := new(simd.Strip)
	union := func(to simd.Plane, picks []simd.Pick) simd.Union {
		return simd.Union{To: to, Even: none, Odd: none, Picks: picks}
	}
	least := l.moves.two[0]

	// The common options. Those from within the strip are left to Mex.
	var spread, plain, near []simd.Term
	add := func(back int, class uint64) {
		if t := (simd.Term{Back: back, Value: class}); back < simd.StripRows {
			near = append(near, t)
		} else {
			plain = append(plain, t)
		}
	}
	for _, u := range l.ones[1] {
		add(u, 0)
	}
	for _, t := range l.law.rare {
		class := uint64(l.law.class(uint(t.Value)))
		if t.Back+least >= simd.StripRows {
			spread = append(spread, simd.Term{Back: t.Back + least, Value: class})
			continue
		}
		for _, u := range l.moves.two {
			add(t.Back+u, class)
		}
	}
	l.mex = simd.NewMex(l.is, l.atMost[:l.classes], near)
	l.before, l.after, l.confirming = nil, nil, nil
	for class := range l.classes {
		picks := l.pick(l.pick(nil, l.is, plain, class), l.spread, spread, class)
		l.before = append(l.before, union(l.atMost[class], picks))
		if len(l.moves.two) > 1 {
			picks = nil
			for _, u := range l.moves.two {
				picks = append(picks, l.is[class].Back(u-least))
			}
			l.after = append(l.after, union(l.spread[class], picks))
		}
	}
	for digit, plane := range l.digits {
		var picks []simd.Pick
		for class := range l.classes {
			if class>>digit&1 == 1 {
				picks = append(picks, l.is[class].Back(0))
			}
		}
		l.after = append(l.after, union(plane, picks))
	}

	// A rare value is wanted where the candidate is above it. Even steps are odd heaps.
	for rare := range l.room {
		var unwanted [2]*simd.Strip
		wanted := false
		for parity := range unwanted {
			unwanted[parity] = none
			for class := range l.classes {
				if l.law.valueOf(class, parity, true) > l.law.valueOf(rare, parity, false) {
					wanted = true
					break
				}
				unwanted[parity] = l.atMost[class].Strip()
			}
		}
		if !wanted {
			break
		}
		l.confirming = append(l.confirming, simd.Union{To: l.covered[rare], Even: unwanted[1], Odd: unwanted[0], Picks: l.picksFor(rare)})
	}
}

// pick adds the picks that show where the terms give a class.
func (l *lanes) pick(picks []simd.Pick, planes []simd.Plane, terms []simd.Term, class int) []simd.Pick {
	for _, t := range terms {
		if other := class ^ int(t.Value); other < l.classes {
			picks = append(picks, planes[other].Back(t.Back))
		}
	}
	return picks
}

// picksFor lists near moves that may have the rare value of a class, the likeliest first.
func (l *lanes) picksFor(rare int) (picks []simd.Pick) {
	for _, u := range l.ones[0] {
		picks = append(picks, l.is[rare].Back(u))
	}
	for _, m := range l.likely[rare] {
		if back := m.part + l.moves.two[0]; m.class < l.classes && back+simd.StripRows <= l.spreadDepth {
			picks = append(picks, l.spread[m.class].Back(back))
		}
	}
	return picks
}

// learn orders the near moves, by the candidates that follow the head.
func (p *lanePlan) learn(ctx context.Context) error {
	shape := p.shapeFor(p.classes)
	deepest, alone := min(p.reach, shape.spreadDepth), p.alone()
	first, heaps := p.start.Last()+2, int64(64*(sampleWords+1)+deepest+p.code.K())
	b, err := collect(ctx, streamFrom(alone, &origin{waypoint: p.start, law: p.law, assumed: math.MaxInt64 - 1}), first, heaps)
	if err != nil {
		return err
	}
	s := p.newSample(b, deepest)
	var group errgroup.Group
	group.SetLimit(p.cores)
	for rare := range shape.room {
		group.Go(func() error {
			p.likely[rare] = p.order(&s, rare, deepest)
			return ctx.Err()
		})
	}
	return group.Wait()
}
