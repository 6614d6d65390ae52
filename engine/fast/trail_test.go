package fast

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/fast/internal/simd"
)

func follow(t testing.TB, trail *Trail, last int64) *Trail {
	t.Helper()
	for trail.last < last {
		if _, err := trail.Next(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	return trail
}

func routeOf(t testing.TB, s setup, last int64) Route {
	t.Helper()
	return follow(t, newTrail(newStream(s), last), last).Route()
}

func mustHold(t *testing.T, what any, b Block, want []uint64) {
	t.Helper()
	for i := 0; i < b.Len() && int(b.First)+i < len(want); i++ {
		if n := int(b.First) + i; b.At(i) != want[n] {
			t.Fatalf("%v: heap %d has value %d, want %d", what, n, b.At(i), want[n])
		}
	}
}

func crampedStream(t testing.TB, game string, level simd.Level) *Stream {
	return newStream(cramped(parse(t, game), level, 2))
}

func trueValues(t *testing.T, game string, last int) []uint64 {
	if code := parse(t, game); code.MaxParts() <= 1 || last <= 6000 {
		return values(t, engine.NewReference(code), false, last)
	}
	g, _ := drain(t, NewStream(parse(t, game), Options{}), last)
	return g
}

func TestATrailReadsEveryEarlierHeap(t *testing.T) {
	for game, last := range map[string]int{
		"0.104": 150000, "0.454": 150000, "0.56": 100000, "0.16": 150000, // sparse, with early or late rare heaps
		"0.77": 6000, "0.137": 6000, "0.007": 3000, // with a period, and scanned
		"subtraction(2,5,7,300)": 50000, "0." + strings.Repeat("3", 300): 9000,
	} {
		t.Run(game[:min(len(game), 24)], func(t *testing.T) {
			want, random := trueValues(t, game, last), rand.New(rand.NewPCG(1, 2))
			for _, goal := range []int64{0, int64(last)} {
				trail := newTrail(crampedStream(t, game, simd.Best()), goal)
				trail.most = 8
				for i := range int64(60) {
					follow(t, trail, int64(last)*i/59)
					first := random.Int64N(trail.last + 1)
					b, err := trail.Read(t.Context(), first)
					if err != nil || b.First != first || b.Len() == 0 || b.Last() > trail.last {
						t.Fatalf("reading heap %d of %d gave heaps %d to %d, and %v", first, trail.last, b.First, b.Last(), err)
					}
					mustHold(t, goal, b, want)
					if len(trail.waypoints) > trail.most {
						t.Fatalf("%d waypoints", len(trail.waypoints))
					}
				}
				if _, err := trail.Read(t.Context(), trail.last+1); err == nil {
					t.Error("a heap was read before it was confirmed")
				}
			}
		})
	}
}

func TestATrailGoesOnFromARoute(t *testing.T) {
	skipIfShort(t)
	for _, game := range []string{"0.104", "0.454", "0.56", "0.16", "subtraction(2,5,7,300)"} {
		const last = 200000
		want := trueValues(t, game, last)
		// The reach of 0.56 and 0.16 rises later, and 0.16 has more rare heaps to come.
		for _, stop := range []int64{12000, 100000} {
			route := follow(t, newTrail(crampedStream(t, game, simd.Best()), stop), stop).Route()
			if route.Waypoints == nil && stop < 100000 {
				continue
			}
			segments, err := newSegments(t.Context(), crampedStream(t, game, simd.Best()), route)
			if err != nil {
				t.Fatalf("%s: %v", game, err)
			}
			trail := segments.Trail(len(route.Waypoints), last)
			for trail.last < last {
				first := trail.last + 1
				b, err := trail.Next(t.Context())
				if err != nil || b.First != first {
					t.Fatalf("%s: heap %d, and %v, after heap %d", game, b.First, err, first-1)
				}
				mustHold(t, game, b, want)
			}
			for first := int64(0); first < last; first += 9973 {
				b, err := trail.Read(t.Context(), first)
				if err != nil {
					t.Fatal(err)
				}
				mustHold(t, game, b, want)
			}
		}
	}
}

func TestSpotChecksTestTheReachBeforeAnyCut(t *testing.T) {
	s := NewStream(parse(t, "0.454"), Options{})
	drain(t, s, 20000)
	r := s.run.(*run[uint8])
	r.reach, r.nextCheck = 1, 10000
	if err := r.spotCheck(); err == nil || r.tail > 0 {
		t.Errorf("a false reach was not noticed")
	}
}
