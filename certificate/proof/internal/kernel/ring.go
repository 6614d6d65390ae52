package kernel

import (
	"bytes"

	"github.com/mexcheck/mexcheck/engine/fast"
)

// ring holds the last p values of a stream: byte j of G(n) is planes[j][n mod p].
// A plane that the values have not yet needed is all zeros, and is left out.
type ring struct {
	p      int
	planes [][]uint8
}

func (r *ring) widen(p, planes int) {
	r.p = p
	for len(r.planes) < planes {
		r.planes = append(r.planes, make([]uint8, r.p))
	}
}

func (r *ring) place(heap int64) int { return int(heap % int64(r.p)) }

// lastChange returns the greatest i at which the next block's value is not that
// of the heap p before, or -1. Below heap p the answer means nothing.
func (r *ring) lastChange(b fast.Block) int {
	last, at := -1, r.place(b.First)
	head := min(r.p, b.Len()) // these are compared with the ring, and the rest within the block
	wrap := min(head, r.p-at)
	for j, v := range b.Bytes {
		last = max(last,
			lastDifference(v, 0, wrap, r.planes[j][at:]),
			lastDifference(v, wrap, head, r.planes[j]),
			lastDifference(v, head, len(v), v))
	}
	return last
}

// lastDifference returns the greatest i in from..to-1 with v[i] ≠ old[i-from], or -1.
func lastDifference(v []uint8, from, to int, old []uint8) int {
	if bytes.Equal(v[from:to], old[:to-from]) {
		return -1
	}
	i := to - 1
	for v[i] == old[i-from] {
		i--
	}
	return i
}

// before returns the value of the heap p before heap i of the next block.
func (r *ring) before(b fast.Block, i int) uint64 {
	if i >= r.p {
		return b.At(i - r.p)
	}
	return fast.Block{Bytes: r.planes}.At(r.place(b.First + int64(i)))
}

// push takes in the next block.
func (r *ring) push(b fast.Block) {
	skip := max(0, b.Len()-r.p)
	at := r.place(b.First + int64(skip))
	for j, v := range b.Bytes {
		copied := copy(r.planes[j][at:], v[skip:])
		copy(r.planes[j], v[skip+copied:])
	}
}

// leastPeriod is that of a sequence that repeats the ring for ever. The periods
// that divide p are the multiples of the least, so primes can go one at a time.
func (r *ring) leastPeriod() int64 {
	least := r.p
	for rest, prime := r.p, 2; rest > 1; prime++ {
		if prime > rest/prime {
			prime = rest
		}
		for ; rest%prime == 0; rest /= prime {
			if r.repeatsEvery(least / prime) {
				least /= prime
			}
		}
	}
	return int64(least)
}

func (r *ring) repeatsEvery(d int) bool {
	for _, plane := range r.planes {
		if !bytes.Equal(plane[d:], plane[:r.p-d]) {
			return false
		}
	}
	return true
}
