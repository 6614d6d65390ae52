package fast

import (
	"errors"
	"slices"
	"testing"

	"github.com/mexcheck/mexcheck/engine/fast/internal/simd"
)

// survey is a game's true values, with a route through them whose reach a test may lower.
type survey struct {
	setup
	g      []uint64
	narrow []uint16
	route  Route
}

func newSurvey(t *testing.T, game string, last int) *survey {
	s := &survey{setup: newSetup(parse(t, game), Options{}), g: trueValues(t, game, last)}
	for _, x := range s.g {
		s.narrow = append(s.narrow, uint16(x))
	}
	s.route = routeOf(t, s.setup, int64(last))
	return s
}

func (s *survey) span() int { return s.route.Waypoints[0].Len() }

// nearMex is the mex of the moves from n that leave one heap, or a part of at most w.
func (s *survey) nearMex(n, w int64) uint64 {
	return mexOfMoves(&s.setup, n, int(w), s.narrow, s.narrow[:n])
}

func (s *survey) within(n, w int64) bool { return s.nearMex(n, w) == s.g[n] }

// confirms reports whether the route's reach confirms each heap that a leg answers for.
func (s *survey) confirms(leg Leg) bool {
	w := s.route.Reach
	for n := leg.From.Last() + w + 1; n <= leg.To+w; n++ {
		if !s.within(n, w) {
			return false
		}
	}
	return true
}

// legAround answers for the heaps after n+before, through n+after, where n is first made even.
func (s *survey) legAround(n, before, after int64) Leg {
	base := (n - s.route.Reach) &^ 1
	return Leg{waypointIn(s.g, base+before, s.span()), base + after}
}

// eachDeepHeap visits heaps of each parity, with the reach set to their depth or just short of it.
// A heap's depth is the least reach that confirms it.
func (s *survey) eachDeepHeap(t *testing.T, visit func(n int64)) {
	least, tried := int64(s.span()), map[[2]int64]bool{}
	for n := int64(8000); n < int64(len(s.g))-4000 && len(tried) < 4; n++ {
		depth := least
		for !s.within(n, depth) {
			depth++
		}
		if kind := [2]int64{n & 1, depth & 1}; depth > least+2 && !tried[kind] {
			tried[kind], s.route.Reach = true, depth&^1
			visit(n)
		}
	}
	if len(tried) < 4 {
		t.Errorf("there are only the kinds %v", tried)
	}
}

// mustJudge demands that legs failed just if one of their own heaps is too deep, and at such a heap.
func (s *survey) mustJudge(t *testing.T, legs []Leg, err error) {
	t.Helper()
	sound := !slices.ContainsFunc(legs, func(leg Leg) bool { return !s.confirms(leg) })
	stray, failed := errors.AsType[*LegError](err)
	if sound && err != nil || !sound && (!failed || s.confirms(legs[stray.Leg]) || s.within(stray.Heap, s.route.Reach)) {
		t.Fatalf("%d legs, the first from %d to %d, with the reach %d: sound is %t, but got %v",
			len(legs), legs[0].From.Last(), legs[0].To, s.route.Reach, sound, err)
	}
}

func TestALegConfirmsExactlyItsOwnHeapsWithinTheReach(t *testing.T) {
	for _, game := range []string{"0.104", "0.454"} {
		truth := newSurvey(t, game, 40000)
		truth.eachDeepHeap(t, func(n int64) {
			// In a batch, a leg is checked as far as it would be alone, beside a shorter or a longer one.
			var others []Leg
			for _, length := range []int64{2, 40} {
				back := int64(100)
				for !truth.confirms(truth.legAround(n-back, -length, 0)) {
					back += 2
				}
				others = append(others, truth.legAround(n-back, -length, 0))
			}
			eachWay(t, game, truth.route, func(t *testing.T, s *Segments) {
				var plan *lanePlan
				if s.gain > 1 {
					plan = planOf(t, s)
				}
				for _, ends := range [][2]int64{{-22, -2}, {-20, 0}, {-20, 2}, {-2, 2}, {0, 6}, {2, 8}} {
					leg := truth.legAround(n, ends[0], ends[1])
					for _, legs := range [][]Leg{{leg}, {others[0], leg}, {leg, others[1]}} {
						_, err := s.advance(t.Context(), &batch{legs: legs, plan: plan}, new(*lanes))
						truth.mustJudge(t, legs, err)
					}
				}
			})
		})
	}
}

// A candidate is the value only if every rare value below it is an option. Lanes gain
// classes as they meet them, so this must hold until they have room for no more.
func TestLanesWantEachRareValueBelowTheCandidate(t *testing.T) {
	for _, game := range []string{"0.104", "0.106", "0.454", "0.356", "0.644"} {
		eachWay(t, game, routeOf(t, newSetup(parse(t, game), Options{}), 40000), func(t *testing.T, s *Segments) {
			plan := newLanePlan(s)
			for l := newLanes(plan, plan.classes); l.classes <= l.room; l.classes++ {
				l.wire()
				// Lane i has a candidate of class i, and no earlier heap to give it an option.
				for lane := range l.classes {
					for _, plane := range l.atMost[lane:l.classes] {
						for step := range simd.StripRows {
							plane.Strip()[step][lane/64] |= 1 << (lane % 64)
						}
					}
				}
				simd.Gather(l.level, l.confirming, 0, false)
				for lane := range l.classes {
					for step := range simd.StripRows {
						var got, want []uint
						for x := range s.law.valueOf(lane, step+1, true) {
							if !s.law.isCommon(step+1, x) {
								want = append(want, x)
							}
						}
						for rare := range l.confirming {
							if l.covered[rare].Strip()[step][lane/64]>>(lane%64)&1 == 0 {
								got = append(got, s.law.valueOf(rare, step+1, false))
							}
						}
						if !slices.Equal(got, want) {
							t.Fatalf("class %d of %d, at step %d, wants %v and not %v", lane, l.classes, step, got, want)
						}
					}
				}
			}
		})
	}
}

// A trail takes from a route only the heaps up to w past a waypoint, and that w confirms them.
// Here the next heap, or the one after, is the first that w does not confirm.
func TestATrailFromARouteConfirmsTheVeryNextHeap(t *testing.T) {
	parities := map[int64]bool{}
	for _, game := range []string{"0.104", "0.454"} {
		truth := newSurvey(t, game, 40000)
		w := (int64(truth.span()) + 1) &^ 1
		for n := int64(1); n < 36000; n++ {
			if !truth.within(n, w) && n > 3*w {
				parities[n&1], truth.route.Reach = true, w
				route := truth.route
				route.Waypoints = []Block{truth.legAround(n-1, 0, 0).From}
				s, err := NewSegments(t.Context(), truth.code, route, Options{})
				if err != nil {
					t.Fatal(err)
				}
				trail := s.Trail(1, n)
				if last, reach := trail.Known(); last != (n-1)&^1 || reach != w {
					t.Errorf("%s: a waypoint at %d with the reach %d gives heaps to %d, within %d", game, route.Waypoints[0].Last(), w, last, reach)
				}
				if _, err := trail.Read(t.Context(), n); err == nil {
					t.Errorf("%s: heap %d was read before it was confirmed", game, n)
				}
				if _, reach := follow(t, trail, n).Known(); !truth.within(n, reach) {
					t.Errorf("%s: heap %d is not confirmed within %d", game, n, reach)
				}
			}
			for !truth.within(n, w) {
				w += 2
			}
		}
	}
	if len(parities) < 2 {
		t.Errorf("the reach rose only at heaps of the parities %v", parities)
	}
}
