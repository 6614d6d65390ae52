package engine

import "slices"

// Values is the values of some heaps in a row. It can only be read.
type Values struct {
	first int64
	list  []uint64
}

// ReadOnly gives a list, which starts at heap first, to code that must not change it.
func ReadOnly(first int64, list []uint64) Values { return Values{first, list} }

// Last is the last heap.
func (v Values) Last() int64 { return v.first + int64(len(v.list)) - 1 }

// At is the value of a heap.
func (v Values) At(heap int64) uint64 { return v.list[heap-v.first] }

// Copy returns the values as a list of the caller's own.
func (v Values) Copy() []uint64 { return slices.Clone(v.list) }

// Block is the values of some heaps in a row, from heap First on, in as few bytes as they need.
type Block struct {
	First int64

	// Bytes[j][i] is byte j, from the lowest, of the value of heap First+i.
	// There are as many planes as the values so far have needed: 1, 2 or 4.
	Bytes [][]uint8

	// Reach is a number w that describes every heap n, up to the block's last, with
	// n > w. There is one colouring, as docs/proofs/engine.md defines it, in which all of them are
	// common; and each value below G(n) is that of a move from n that leaves
	// fewer than two heaps, or a heap of at most w beans. Where the stream has no
	// sparse space, w is past the last heap, and so says nothing.
	Reach int64

	Quadratic bool // each heap took time in proportion to its size
}

// Fraction is roughly how much is done of the work up to heap goal.
func (b Block) Fraction(goal int64) float64 {
	fraction := float64(b.Last()) / float64(max(1, goal))
	if b.Quadratic {
		return fraction * fraction
	}
	return fraction
}

// Len is the number of heaps.
func (b Block) Len() int { return len(b.Bytes[0]) }

// Last is the last heap.
func (b Block) Last() int64 { return b.First + int64(b.Len()) - 1 }

// Through returns the block without any heaps past last, which is at least First.
func (b Block) Through(last int64) Block {
	if last < b.Last() {
		b.Bytes = slices.Clone(b.Bytes)
		for j, plane := range b.Bytes {
			b.Bytes[j] = plane[:last-b.First+1]
		}
	}
	return b
}

// CopyTo copies the block's values into room, which it grows as need be. The copy lasts until room is used again.
func (b Block) CopyTo(room *[][]uint8) Block {
	for j, plane := range b.Bytes {
		if j == len(*room) {
			*room = append(*room, nil)
		}
		(*room)[j] = append((*room)[j][:0], plane...)
	}
	b.Bytes = (*room)[:len(b.Bytes)]
	return b
}

// At returns the value of heap First+i.
func (b Block) At(i int) (value uint64) {
	for j, plane := range b.Bytes {
		value |= uint64(plane[i]) << (8 * j)
	}
	return value
}
