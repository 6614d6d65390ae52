package fast

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mexcheck/mexcheck/engine/fast/internal/simd"
)

// eachWay runs a test with single legs and with lanes, with each set of instructions.
func eachWay(t *testing.T, game string, route Route, test func(*testing.T, *Segments)) {
	for level := range min(simd.Best(), simd.AVX2) + 1 {
		for _, gain := range []int{0, 1 << 20} {
			t.Run(fmt.Sprintf("%s/%s/lanes=%t", game, level, gain > 0), func(t *testing.T) {
				s, err := newSegments(t.Context(), crampedStream(t, game, level), route)
				if err != nil {
					t.Fatal(err)
				}
				s.gain = max(1, gain)
				test(t, s)
			})
		}
	}
}

func waypointIn(g []uint64, last int64, span int) Block {
	values := make([]uint16, span)
	for i := range values {
		values[i] = uint16(g[int(last)-span+1+i])
	}
	return blockOfValues(last-int64(span)+1, values).trimmed()
}

func TestLegsArriveAtTheTrueWaypoints(t *testing.T) {
	skipIfShort(t)
	// 0.454 splits in three ways. A move that leaves one heap has a rare value in 0.106, and a common one in 0.644.
	for _, game := range []string{"0.104", "0.106", "0.454", "0.356", "0.644", "subtraction(2,5,7,300)"} {
		g := trueValues(t, game, 80000)
		roomier := newSetup(parse(t, game), Options{})
		roomier.shallow = 4096
		stream := newStream(roomier)
		route := follow(t, newTrail(stream, 0), 80000).Route()
		for _, w := range route.Waypoints {
			mustHold(t, game, w, g)
		}
		eachWay(t, game, route, func(t *testing.T, s *Segments) {
			want := slices.Concat([]Block{s.Start()}, route.Waypoints)
			var legs []Leg
			for i := range min(len(route.Waypoints), 12) {
				legs = append(legs, Leg{want[i], want[i+1].Last()})
			}
			arrived := 0
			err := s.Run(t.Context(), legs, func(leg int, at Block) error {
				if at.Last() == legs[leg].To {
					if arrived++; at.First != want[leg+1].First || !slices.EqualFunc(at.Bytes, want[leg+1].Bytes, slices.Equal) {
						t.Errorf("leg %d went astray", leg)
					}
				}
				return nil
			})
			if err != nil || arrived != len(legs) || arrived < 4 {
				t.Errorf("%d legs of %d arrived, and %v", arrived, len(legs), err)
			}
		})
	}
}

func planOf(t *testing.T, s *Segments) *lanePlan {
	plan := newLanePlan(s)
	if err := plan.learn(t.Context()); err != nil {
		t.Fatal(err)
	}
	return plan
}

func TestLongLegsReportOnTheirWay(t *testing.T) {
	const last = 900000
	g := trueValues(t, "0.454", last)
	route := follow(t, newTrail(crampedStream(t, "0.454", simd.Best()), 0), 100000).Route()
	route.Reach, route.Waypoints = 4000, route.Waypoints[len(route.Waypoints)-1:]
	for _, gain := range []int{1, 1 << 20} {
		s, err := newSegments(t.Context(), crampedStream(t, "0.454", simd.Best()), route)
		if err != nil {
			t.Fatal(err)
		}
		s.gain, s.legWork = gain, 0
		legs, reports := []Leg{{s.Start(), 150000}, {waypointIn(g, 600000, s.law.span), 880000}}, 0
		err = s.Run(t.Context(), legs, func(_ int, at Block) error {
			reports++
			mustHold(t, gain, at, g)
			return nil
		})
		if err != nil || reports != 5 {
			t.Errorf("%d reports, and %v", reports, err)
		}
	}
}

// Lanes and single legs share no code that computes a value, so each is a check on the other.
func TestLanesAgreeWithSingleLegsFromAnyWaypoint(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, game := range []string{"0.104", "0.454", "0.106"} {
		route := routeOf(t, newSetup(parse(t, game), Options{}), 100000)
		s, err := NewSegments(t.Context(), parse(t, game), route, Options{})
		if err != nil {
			t.Fatal(err)
		}
		plan := planOf(t, s)
		for range 6 {
			from := route.Waypoints[0].trimmed()
			for range 3 {
				i := random.IntN(from.Len())
				from.Bytes[0][i] = uint8(s.law.valueOf(random.IntN(16), int(from.First)+i, true))
			}
			legs := []Leg{{from, from.Last() + 2 + 2*random.Int64N(2000)}}
			var l *lanes
			got, gotErr := s.advance(t.Context(), &batch{legs: legs, plan: plan}, &l)
			want, wantErr := s.runOne(t.Context(), legs[0])
			if l == nil || (gotErr == nil) != (wantErr == nil) || gotErr == nil && !slices.EqualFunc(got[0].Bytes, want.Bytes, slices.Equal) {
				t.Errorf("%s: lanes differ: %v and %v", game, gotErr, wantErr)
			}
		}
	}
}

// Candidates leave out the moves to a rare value that is not listed, so a spot check may then disagree with them.
func TestARareValueInAWaypointIsNoFault(t *testing.T) {
	for _, game := range []string{"0.104", "0.454"} {
		route := routeOf(t, newSetup(parse(t, game), Options{}), 100000)
		eachWay(t, game, route, func(t *testing.T, s *Segments) {
			for back := range s.code.K() {
				from := route.Waypoints[0].trimmed()
				i := from.Len() - 1 - back
				from.Bytes[0][i] = uint8(s.law.valueOf(0, int(from.First)+i, false))
				b := &batch{legs: []Leg{{from, from.Last() + 2}}}
				if s.gain > 1 {
					b.plan = planOf(t, s)
				}
				_, err := s.advance(t.Context(), b, new(*lanes))
				if stray, ok := errors.AsType[*LegError](err); !ok || stray.Heap != from.First+int64(i) {
					t.Errorf("a rare value at heap %d: got %v", from.First+int64(i), err)
				}
			}
		})
	}
}

func TestARouteOfTheWrongFormIsRefused(t *testing.T) {
	good := routeOf(t, newSetup(parse(t, "0.104"), Options{}), 100000)
	for name, spoil := range map[string]func(*Route){
		"no waypoints":     func(r *Route) { r.Waypoints = nil },
		"no mask":          func(r *Route) { r.Mask = 0 },
		"another mask":     func(r *Route) { r.Mask ^= 2 },
		"no swap":          func(r *Route) { r.Swaps = false },
		"an odd reach":     func(r *Route) { r.Reach++ },
		"a negative reach": func(r *Route) { r.Reach = -2 },
		"a huge reach":     func(r *Route) { r.Reach = 1 << 62 },
		"a short reach":    func(r *Route) { r.Reach = 286 }, // the last rare heap is 284, and k is 3
		"an odd heap":      func(r *Route) { r.Waypoints[1].First++ },
		"a repeat":         func(r *Route) { r.Waypoints[2] = r.Waypoints[1] },
		"no values":        func(r *Route) { r.Waypoints[1].Bytes = nil },
		"too few values":   func(r *Route) { r.Waypoints[1].Bytes = [][]uint8{r.Waypoints[1].Bytes[0][2:]} },
		"too wide":         func(r *Route) { r.Waypoints[1].Bytes = slices.Repeat(r.Waypoints[1].Bytes, 3) },
	} {
		route := good
		route.Waypoints = slices.Clone(good.Waypoints)
		spoil(&route)
		if _, err := NewSegments(t.Context(), parse(t, "0.104"), route, Options{}); !errors.Is(err, ErrRoute) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	good.Reach = 288
	if _, err := NewSegments(t.Context(), parse(t, "0.104"), good, Options{}); err != nil {
		t.Errorf("the least reach: %v", err)
	}
}
