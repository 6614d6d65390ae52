package main

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

func TestBFileLinesMatchPrintf(t *testing.T) {
	value := func(n int64) uint64 {
		if n%7 == 0 {
			return math.MaxUint64 >> (n % 64)
		}
		return uint64(n % 131)
	}
	for _, heaps := range [][2]int64{{0, 0}, {0, 20000}, {7, 13}, {5, 4}, {999_999_993, 1_000_000_020}, {math.MaxInt64 - 5000, math.MaxInt64 - 1}} {
		var got, want strings.Builder
		for n := heaps[0]; n <= heaps[1]; n++ {
			fmt.Fprintf(&want, "%d %d\n", n, value(n))
		}
		if err := (&bFile{w: &got}).print(heaps[0], heaps[1], value); err != nil || got.String() != want.String() {
			t.Errorf("heaps %v: error %v, lines %.80q", heaps, err, got.String())
		}
	}
}
