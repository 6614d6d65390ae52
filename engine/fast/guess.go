package fast

import (
	"bytes"

	"github.com/mexcheck/mexcheck/engine/fast/internal/kernel"
)

// Guessing starts when the last rare heap is k+leastCalm heaps back, so that
// every rare heap can be a part of every split.
const leastCalm = 64

// guess fills g[from:to] with candidates: each heap gets the least common value
// that is not an option, given the heaps before it. It stops short at a
// candidate that is not below top, and returns where it stopped.
func (r *run[V]) guess(from, to int) int {
	if narrow, ok := any(r).(*run[uint8]); ok && r.level > kernel.Portable {
		if r.guesser == nil {
			r.guesser = newGuesser(narrow)
		}
		return r.guesser.guess(narrow, from, to)
	}
	for n := from; n < to; n++ {
		if !r.guessOne(n) {
			return n
		}
	}
	return to
}

func (r *run[V]) guessOne(n int) bool {
	seen := r.seen[:r.top]
	copy(seen, r.space.isRare[n&1])
	r.markRare(seen, n)
	x := bytes.IndexByte(seen, 0)
	r.g[n] = V(x)
	return x >= 0
}

// guesser finds candidates below 64 with vectors, a chunk of heaps at a time.
// The options that come from heaps before the chunk are pulled for all of it at
// once; those from heaps within it are looked up as it goes.
type guesser struct {
	pulls   []*pull
	sources [2][]*[kernel.Chunk]uint64 // by the parity of the chunk's first heap
	effects kernel.Effects
}

// pull serves the moves that leave one heap, or else the splits that take from
// u to u+kernel.Reuse beans.
type pull struct {
	allowed [kernel.Lanes]uint64
	u       int
	one     []kernel.Term
}

// unknown stands for the heaps of a chunk while it is pulled. It forbids
// nothing, since G(a) < 2a < 192 for the heaps a that it is XORed with.
const unknown = 0xff

var unknowns = bytes.Repeat([]byte{unknown}, 1024)

func newGuesser(r *run[uint8]) *guesser {
	q := new(guesser)
	var near []kernel.Term
	var sources []*[kernel.Chunk]uint64
	note := func(back int, value uint64) {
		if back < kernel.Chunk {
			near = append(near, kernel.Term{Back: back, Value: value})
		}
	}
	for _, u := range r.moves.two {
		if len(q.pulls) == 0 || u > q.pulls[len(q.pulls)-1].u+kernel.Reuse {
			q.pulls = append(q.pulls, &pull{u: u})
		}
		p := q.pulls[len(q.pulls)-1]
		sources = append(sources, (*[kernel.Chunk]uint64)(p.allowed[kernel.Reuse-(u-p.u):]))
		for _, t := range r.space.rare {
			note(t.Back+u, t.Value)
		}
	}
	if len(r.moves.one) > 0 {
		p := new(pull)
		for _, u := range r.moves.one {
			p.one = append(p.one, kernel.Term{Back: u})
			note(u, 0)
		}
		q.pulls, sources = append(q.pulls, p), append(sources, (*[kernel.Chunk]uint64)(p.allowed[kernel.Reuse:]))
	}
	q.effects.Reset(near, r.top)

	for parity := range q.sources {
		common := new([kernel.Chunk]uint64)
		for i := range common {
			for x, rare := range r.space.isRare[(parity+i)&1][:64] {
				common[i] |= uint64(1-rare) << x
			}
		}
		q.sources[parity] = append(sources[:len(sources):len(sources)], common)
	}
	return q
}

// guess is run.guess. It may write up to kernel.Lanes heaps past to.
func (q *guesser) guess(r *run[uint8], from, to int) int {
	for n := from; n < to+kernel.Lanes; {
		n += copy(r.g[n:to+kernel.Lanes], unknowns)
	}
	for n := from; n < to; {
		for _, p := range q.pulls {
			terms := p.one
			if terms == nil {
				terms = r.space.rare
			}
			kernel.Pull(r.level, &p.allowed, r.g, n-p.u-kernel.Reuse, terms)
		}
		chunk, sources := (*[kernel.Chunk]uint8)(r.g[n:]), q.sources[n&1]
		i, stuck := kernel.Choose(chunk, 0, sources, &q.effects)
		for stuck {
			if !r.guessOne(n + i) {
				return min(n+i, to)
			}
			i, stuck = kernel.Choose(chunk, i+1, sources, &q.effects)
		}
		n += i
	}
	return to
}
