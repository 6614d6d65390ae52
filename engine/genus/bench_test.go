package genus

import (
	"fmt"
	"strings"
	"testing"
	"unsafe"
)

// benchmarkGraphs solves each list of positions in a graph of its own, and
// reports the cost for each position and each move.
func benchmarkGraphs(b *testing.B, lists ...[]Position) {
	var positions, moves, bytes float64
	for b.Loop() {
		for _, list := range lists {
			g := newGraph(DefaultMaxPositions)
			for _, p := range list {
				if _, err := g.solve(b.Context(), p); err != nil {
					b.Fatal(err)
				}
			}
			positions += float64(g.positions)
			moves += float64(g.moves)
			bytes += float64(cap(g.store.records) + len(g.store.slots)*int(unsafe.Sizeof(slot{})))
		}
	}
	b.ReportMetric(positions/float64(b.N), "positions")
	b.ReportMetric(moves/float64(b.N), "moves")
	b.ReportMetric(float64(b.Elapsed())/positions, "ns/position")
	b.ReportMetric(float64(b.Elapsed())/moves, "ns/move")
	b.ReportMetric(bytes/positions, "B/position")
}

func BenchmarkCensus(b *testing.B) {
	for _, last := range []int{9, 20, 30} {
		var lists [][]Position
		for game := range strings.FieldsSeq("nim 0.77 0.137 0.6 0.36 0.127 0.07 0.007 0.31") {
			var pairs []Position
			for large := last; large > 0; large-- {
				for small := large; small > 0; small-- {
					pairs = append(pairs, position(b, fmt.Sprintf("%s:%d + %s:%d", game, small, game, large)))
				}
			}
			lists = append(lists, pairs)
		}
		b.Run(fmt.Sprint(last), func(b *testing.B) { benchmarkGraphs(b, lists...) })
	}
}

func BenchmarkKaylesTable(b *testing.B) {
	var heaps []Position
	for size := 50; size >= 0; size-- {
		heaps = append(heaps, position(b, fmt.Sprint("0.77:", size)))
	}
	b.Run("50", func(b *testing.B) { benchmarkGraphs(b, heaps) })
}
