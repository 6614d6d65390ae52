// Package kernel holds the inner loops of the fast engine. Each is defined by
// its portable Go; the vector versions give the same answers. The functions
// here check every bound, so the assembly checks none.
package kernel

import "unsafe"

// Level is a set of processor instructions.
type Level int

// The levels, each of which needs the one before.
const (
	Portable Level = iota
	AVX2
	AVX512
)

func (l Level) String() string { return [...]string{"portable", "avx2", "avx512"}[l] }

// Value is a type that holds nim-values.
type Value interface{ uint8 | uint16 | uint32 }

// Mark sets seen[low[i] XOR high[len(low)-1-i]] to 1 for every i.
func Mark[V Value](seen []uint8, low, high []V) {
	high = high[:len(low)]
	for i, v := range low {
		seen[v^high[len(high)-1-i]] = 1
	}
}

// HasSplit reports whether low[i] XOR high[len(low)-1-i] is x for some i.
func HasSplit[V Value](level Level, low, high []V, x V) bool {
	high = high[:len(low)]
	size := int(unsafe.Sizeof(x))
	if bytes := len(low) * size; level > Portable && size <= 2 && bytes >= 64 {
		return hasSplit(level, unsafe.Pointer(&low[0]), unsafe.Pointer(&high[0]), bytes, size, uint64(x))
	}
	for i, v := range low {
		if v^high[len(high)-1-i] == x {
			return true
		}
	}
	return false
}

// Between sets bit i of dst to whether least ≤ g[i] ≤ most, and clears the bits
// past g. It needs least ≤ most.
func Between[V Value](level Level, dst []uint64, g []V, least, most V) {
	done := 0
	if whole := len(g) / 64; level > Portable && unsafe.Sizeof(least) == 1 && whole > 0 {
		between(level, dst[:whole], unsafe.Pointer(&g[0]), uint8(least), uint8(most-least))
		done = whole
	}
	for ; 64*done < len(g); done++ {
		var word uint64
		part := g[64*done : min(64*done+64, len(g))]
		for i := len(part) - 1; i >= 0; i-- {
			word += word + (uint64(part[i]-least)-uint64(most-least)-1)>>63
		}
		dst[done] = word
	}
	clear(dst[done:])
}

// Tile is the number of words that Cover works on at once.
const Tile = 32

// Cover clears bit i of need if, for some d in backs, bit 64*lead+i-d of have
// is set. It reports whether a bit is left. The length of need is a multiple
// of Tile, and backs rises from at least 1 to at most 64*lead.
func Cover(level Level, need, have []uint64, lead int, backs []int32) (left bool) {
	if len(need)%Tile != 0 || len(have) < lead+len(need) || backs[0] < 1 || int(backs[len(backs)-1]) > 64*lead {
		panic("kernel: Cover is out of bounds")
	}
	if level > Portable {
		return cover(level, need, &have[lead], backs)
	}
	for i, word := range need {
		for j := 0; word != 0 && j < len(backs); j++ {
			at := uint(64*(lead+i) - int(backs[j]))
			word &^= have[at/64]>>(at%64) | have[at/64+1]<<1<<(63-at%64)
		}
		need[i], left = word, left || word != 0
	}
	return left
}
