package fast

import (
	"math/bits"
	"slices"
	"testing"

	"github.com/mexcheck/mexcheck/engine"
)

func TestRareHeapsAreTheFewestOfAnyColouring(t *testing.T) {
	// By the heap's parity, where the colours would be swapped. The splits of Kayles take beans of both parities.
	for game, swapped := range map[string][2]int{"0.77": {}, "0.127": {1, 0}, "0.106": {1, 0}, "0.16": {0, 1}, "0.7": {1, 0}} {
		code, err := engine.ParseCode(game)
		if err != nil {
			t.Fatal(err)
		}
		values, err := New(code, Options{}).Values(t.Context(), false, 1000)
		if err != nil {
			t.Fatal(err)
		}
		rareIn := func(mask uint, swaps bool) (heaps []int) {
			for n := 1; n < len(values); n++ {
				if parity := bits.OnesCount(uint(values[n])&mask) & 1; swaps && parity == swapped[n&1] || !swaps && parity == 0 {
					heaps = append(heaps, n)
				}
			}
			return heaps
		}
		mask, swaps, heaps := RareHeaps(code, values)
		if !slices.Equal(heaps, rareIn(mask, swaps)) {
			t.Errorf("%s: the rare heaps of mask %d are not %v", game, mask, heaps)
		}
		for other := uint(1); other < 128; other++ {
			if fewest := min(len(rareIn(other, false)), len(rareIn(other, true))); fewest < len(heaps) {
				t.Errorf("%s: mask %d has %d rare heaps, and mask %d only %d", game, mask, len(heaps), other, fewest)
			}
		}
	}
}
