package fast

import (
	"fmt"
	"testing"

	"github.com/mexcheck/mexcheck/engine/fast/internal/simd"
)

// BenchmarkSegments compares a row of lanes with one leg at a time, on one core.
func BenchmarkSegments(b *testing.B) {
	const length = 400_000
	for _, game := range []string{"0.104", "0.106", "0.454", "0.354", "4.404"} {
		b.Run(game, func(b *testing.B) {
			// The legs overlap, so that their waypoints are soon found.
			route := routeOf(b, newSetup(parse(b, game), Options{}), 4_000_000)
			route.Reach = 16128
			route.Waypoints = route.Waypoints[len(route.Waypoints)-simd.RowLanes:]
			for level := range min(simd.Best(), simd.AVX2) + 1 {
				for _, count := range []int{1, simd.RowLanes} {
					b.Run(fmt.Sprintf("%s/%d", level, count), func(b *testing.B) {
						s := newSetup(parse(b, game), Options{Workers: 1})
						s.level = level
						segments, err := newSegments(b.Context(), newStream(s), route)
						if err != nil {
							b.Fatal(err)
						}
						var legs []Leg
						for _, w := range route.Waypoints[:count] {
							legs = append(legs, Leg{w, w.Last() + length*int64(max(1, 16/count))})
						}
						for b.Loop() {
							if err := segments.Run(b.Context(), legs, func(int, Block) error { return nil }); err != nil {
								b.Fatal(err)
							}
						}
						b.ReportMetric(float64(b.Elapsed())/float64(b.N*length*max(16, count)), "ns/heap")
					})
				}
			}
		})
	}
}
