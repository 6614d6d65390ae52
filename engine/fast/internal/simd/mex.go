package simd

import "unsafe"

// Mex finds, in each lane and at each step of a strip, the least number that is not taken.
type Mex struct {
	planes  []Plane // planes[x] shows where the result is x
	taken   []Plane
	near    []Term
	offsets []int32 // for each x, in bytes from a row of planes[0]: its own plane's row, and then each near term's
	group   int     // this many steps in a row do not depend on one another
}

// NewMex returns the Mex of the numbers below len(taken). A number x is taken
// where taken[x] says so, and where the result Back steps ago, XOR Value, is x
// for a near term. Each Back is from 1 to StripRows-1. The planes come from one
// call of NewPlanes, are more than a strip deep, and have a place for each such XOR.
// Those of taken come from another, and are one strip deep.
func NewMex(planes, taken []Plane, near []Term) *Mex {
	m := &Mex{planes: planes, taken: taken, near: near, group: 4}
	if planes[0].mask < StripRows || taken[0].mask >= StripRows {
		panic("simd: Mex is out of bounds")
	}
	offset := func(x, back int) int32 {
		return int32((x*(planes[x].mask+1+StripRows) - back) * int(unsafe.Sizeof(Row{})))
	}
	for x := range taken {
		m.offsets = append(m.offsets, offset(x, 0))
		for _, t := range near {
			if t.Back < 1 || t.Back >= StripRows {
				panic("simd: Mex is out of bounds")
			}
			for t.Back < m.group {
				m.group /= 2
			}
			m.offsets = append(m.offsets, offset(x^int(t.Value), t.Back))
		}
	}
	return m
}

// Find fills the planes for the strip that starts at a step, and makes taken[x]
// show where the result is at most x. It reports whether there is a result everywhere.
func (m *Mex) Find(level Level, step int) (found bool) {
	// The first strip is written to its copy, so that the steps before it lie just before it.
	mask := m.planes[0].mask
	place := (step&^(StripRows-1)-1)&mask + 1
	if level > Portable {
		mex(m.planes[0].strip(place), m.taken[0].rows, m.offsets, len(m.near), m.group)
	} else {
		m.findPortably(place)
	}
	if place > mask {
		for _, p := range m.planes[:len(m.taken)] {
			*p.strip(0) = *p.strip(place)
		}
	}
	all := ^uint64(0)
	for _, row := range m.taken[len(m.taken)-1].Strip() {
		all &= row[0] & row[1] & row[2] & row[3]
	}
	return all == ^uint64(0)
}

func (m *Mex) findPortably(place int) {
	for i := range StripRows {
		var closed Row
		for x, plane := range m.taken {
			row := &plane.Strip()[i]
			a, b, c, d := row[0], row[1], row[2], row[3]
			for _, t := range m.near {
				r := &m.planes[x^int(t.Value)].strip(place - t.Back)[i]
				a, b, c, d = a|r[0], b|r[1], c|r[2], d|r[3]
			}
			m.planes[x].strip(place)[i] = Row{^(a | closed[0]), ^(b | closed[1]), ^(c | closed[2]), ^(d | closed[3])}
			closed = Row{closed[0] | ^a, closed[1] | ^b, closed[2] | ^c, closed[3] | ^d}
			*row = closed
		}
	}
}
