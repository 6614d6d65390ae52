package fast

import (
	"math/bits"
	"slices"

	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/fast/internal/simd"
)

// colouring calls each value common or rare, so that a split into two common
// heaps always has a rare value. A heap has the colour of its value.
type colouring struct {
	mask  uint
	flips [2]int // by the heap's parity: 1 where the colours are swapped
}

func (c colouring) isCommon(n int, x uint) bool {
	return bits.OnesCount(x&c.mask)&1 != c.flips[n&1]
}

// space is a colouring with its rare heaps. If too many are rare to be of use,
// it is not sparse: then no value is common, and no heap is listed.
type space struct {
	colouring
	sparse bool
	rare   []simd.Term // each rare heap and its value, in order
	isRare [2][]uint8  // by the heap's parity: a mark for each rare value below 2*top
}

// mostRare is how many of n heaps may be rare in a space that is worth having.
// It is more where the pager serves, and more still where a scan is too short to sieve well.
func (r *run[V]) mostRare(n int) int {
	switch {
	case r.top > 2*simd.MostPages*simd.PageClasses:
		return n / 40
	case r.top > 256 || n > 1<<15:
		return n / 24
	}
	return n / 12
}

// review looks for a better colouring, and for a period where rare heaps go on
// coming. It runs at rising intervals, and only while every value is held.
func (r *run[V]) review() error {
	n := r.done
	if int64(n) < r.nextReview || r.tail > 0 || r.period.p > 0 || len(r.moves.two) == 0 {
		return nil
	}
	if r.space.sparse && r.changed < r.nextReview/2 {
		return nil
	}
	g := r.g[:n]
	best, count := bestColouring(g, r.top, r.moves.two)
	if count-count/8 > r.rareAtReview && n <= lastLook {
		r.period = provePeriod(g, r.code)
	}
	switch old := &r.space; {
	case r.period.p > 0 || count > r.mostRare(n):
		r.space, r.reach = space{rare: old.rare[:0]}, 0
		r.paint()
	case !old.sparse || count < len(old.rare):
		if err := reserve(r.memory, &old.rare, count); err != nil {
			return err
		}
		r.space = space{colouring: best, sparse: true, rare: appendRare(old.rare[:0], g, best)}
		r.reach, r.changed = max(n, r.shallow), int64(n)
		r.paint()
	}
	if !r.scans() {
		r.memory.used -= r.aids.bytes()
		r.aids = aids{}
	}
	r.guessed, r.rareAtReview, r.nextReview = n, count, int64(n)+int64(n/2)
	return nil
}

// appendRare appends each rare heap of g, with its value.
func appendRare[V simd.Value](rare []simd.Term, g []V, c colouring) []simd.Term {
	for a := 1; a < len(g); a++ {
		if !c.isCommon(a, uint(g[a])) {
			rare = append(rare, simd.Term{Back: a, Value: uint64(g[a])})
		}
	}
	return rare
}

// RareHeaps returns the colouring with the fewest rare heaps among the first values of a finite
// octal game that splits, and those heaps. The values must be below 2^16.
func RareHeaps(code engine.Code, values []uint64) (mask uint, swaps bool, heaps []int) {
	g := make([]uint16, len(values))
	for n, x := range values {
		g[n] = uint16(x)
	}
	best, _ := bestColouring(g, 1<<bits.Len16(slices.Max(g)), movesOf(code).two)
	for _, rare := range appendRare(nil, g, best) {
		heaps = append(heaps, rare.Back)
	}
	return best.mask, best.flips != [2]int{}, heaps
}

// bestColouring returns the colouring with the fewest rare heaps in g, and their number.
func bestColouring[V simd.Value](g []V, top int, splits []int) (best colouring, count int) {
	// After a Walsh–Hadamard transform, excess[2*mask+i] is how many more heaps
	// of parity i have an even number of the mask's bits than an odd number.
	excess := make([]int, 2*top)
	for n := 1; n < len(g); n++ {
		excess[2*int(g[n])+n&1]++
	}
	for step := 2; step < len(excess); step *= 2 {
		for i := range excess {
			if i&step == 0 {
				excess[i], excess[i+step] = excess[i]+excess[i+step], excess[i]-excess[i+step]
			}
		}
	}
	count = len(g)
	for _, f := range slices.Compact([][2]int{{0, 0}, swappedFlips(splits)}) {
		for mask := 1; mask < top; mask++ {
			rare := (len(g) - 1 + (1-2*f[0])*excess[2*mask] + (1-2*f[1])*excess[2*mask+1]) / 2
			if rare < count {
				best, count = colouring{uint(mask), f}, rare
			}
		}
	}
	return best, count
}

// swappedFlips returns the flips of the colourings that swap with the heap's
// parity. They are zero unless all splits take beans of one parity.
func swappedFlips(splits []int) [2]int {
	u := splits[0] & 1
	if slices.ContainsFunc(splits, func(v int) bool { return v&1 != u }) {
		return [2]int{}
	}
	return [2]int{u, 1 - u}
}

// paint rebuilds what depends on the colouring or on top.
func (r *run[V]) paint() {
	r.seen, r.guesser, r.pager, r.scan = make([]uint8, 2*r.top), nil, nil, &scan[V]{run: r}
	for parity := range r.space.isRare {
		marks := make([]uint8, 2*r.top)
		for x := range marks {
			if !r.space.isCommon(parity, uint(x)) {
				marks[x] = 1
			}
		}
		r.space.isRare[parity] = marks
	}
}
