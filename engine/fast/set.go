package fast

import (
	"math"
	"math/bits"
)

// set is a set of values: bit x%64 of word x/64 says that x is in it.
type set []uint64

func (s set) add(x uint64) { s[x/64] |= 1 << (x % 64) }

func (s set) addAll(t set) {
	for i, word := range t {
		s[i] |= word
	}
}

// mex returns the least value not in s.
func (s set) mex() uint64 {
	for i, word := range s {
		if word != math.MaxUint64 {
			return 64*uint64(i) + uint64(bits.TrailingZeros64(^word))
		}
	}
	return 64 * uint64(len(s))
}

// widen makes room for x and for its XOR with any value that fits already, by
// keeping the length a power of two.
func (s *set) widen(b *budget, x uint64) error {
	if x/64 < uint64(len(*s)) {
		return nil
	}
	return lengthen(b, s, 1<<bits.Len64(x/64))
}
