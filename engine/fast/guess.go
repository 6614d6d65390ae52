package fast

import (
	"bytes"
	"math/bits"
	"slices"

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
		return r.guesser.guess(from, to)
	}
	seen := r.seen[:r.top]
	for n := from; n < to; n++ {
		copy(seen, r.space.isRare[n&1])
		r.markRare(seen, n)
		x := bytes.IndexByte(seen, 0)
		if x < 0 {
			return n
		}
		r.g[n] = V(x)
	}
	return to
}

// guesser finds candidates with vectors, a chunk of heaps at a time. The options
// that come from heaps before the chunk are pulled for all of it at once; those
// from heaps within it are looked up as it goes.
type guesser struct {
	*run[uint8]
	pulls     []*pull
	splits    []split
	near      int                        // the rare heaps below kernel.Chunk
	ones      []kernel.Term              // the moves that leave one heap
	nearMoves []kernel.Term              // those, and the splits with a near rare heap
	common    [2][4]uint64               // by the heap's parity: a bit for each common value
	sources   [2][]*[kernel.Chunk]uint64 // for values below 64, by the parity of the chunk's first heap
	effects   kernel.Effects

	allowedByOnes [kernel.Lanes]uint64
}

// pull serves the splits that take from u to u+kernel.Reuse beans.
type pull struct {
	allowed [4][kernel.Lanes]uint64 // for each 64 values
	u       int
}

// split is a splitting move: its pull, and the lane at which its chunk starts.
type split struct {
	*pull
	lane int
}

// unknowns stand for the heaps of a chunk while it is pulled for values below 64.
// They forbid nothing, since G(a) < 2a < 192 for the heaps a that they are XORed with.
var unknowns = bytes.Repeat([]byte{0xff}, 1024)

func newGuesser(r *run[uint8]) *guesser {
	q := &guesser{run: r}
	var sources []*[kernel.Chunk]uint64
	for q.near < len(r.space.rare) && r.space.rare[q.near].Back < kernel.Chunk {
		q.near++
	}
	for _, u := range r.moves.two {
		if len(q.pulls) == 0 || u > q.pulls[len(q.pulls)-1].u+kernel.Reuse {
			q.pulls = append(q.pulls, &pull{u: u})
		}
		p := q.pulls[len(q.pulls)-1]
		lane := kernel.Reuse - (u - p.u)
		q.splits, sources = append(q.splits, split{p, lane}), append(sources, (*[kernel.Chunk]uint64)(p.allowed[0][lane:]))
		for _, t := range r.space.rare[:q.near] {
			q.nearMoves = append(q.nearMoves, kernel.Term{Back: t.Back + u, Value: t.Value})
		}
	}
	for _, u := range r.moves.one {
		q.ones = append(q.ones, kernel.Term{Back: u})
	}
	if len(q.ones) > 0 {
		sources = append(sources, (*[kernel.Chunk]uint64)(q.allowedByOnes[:]))
	}
	q.nearMoves = append(q.nearMoves, q.ones...)
	q.effects.Reset(q.nearMoves, r.top)

	for parity, isRare := range r.space.isRare {
		for x, rare := range isRare[:r.top] {
			q.common[parity][x/64] |= uint64(1-rare) << (x % 64)
		}
	}
	for parity := range q.sources {
		common := new([kernel.Chunk]uint64)
		for i := range common {
			common[i] = q.common[(parity+i)&1][0]
		}
		q.sources[parity] = append(slices.Clip(sources), common)
	}
	return q
}

// guess is run.guess. It may write up to kernel.Lanes heaps past to.
func (q *guesser) guess(from, to int) int {
	g := q.g
	for n := from; n < to+kernel.Lanes; {
		n += copy(g[n:to+kernel.Lanes], unknowns)
	}
	for n := from; n < to; {
		q.pull(n, 0, q.space.rare)
		if len(q.ones) > 0 {
			kernel.Pull(q.level, &q.allowedByOnes, g, n, q.ones, 0)
		}
		chunk, sources, pulled := (*[kernel.Chunk]uint8)(g[n:]), q.sources[n&1], 0
		i, stuck := kernel.Choose(chunk, 0, sources, &q.effects)
		for word := 1; stuck; word++ {
			if 64*word == q.top {
				return min(n+i, to)
			}
			if word > pulled {
				q.pull(n, word, q.space.rare[q.near:])
				pulled = word
			}
			if allowed := q.allowed(n, i, word); allowed != 0 {
				chunk[i], word = uint8(64*word+bits.TrailingZeros64(allowed)), 0
				i, stuck = kernel.Choose(chunk, i+1, sources, &q.effects)
			}
		}
		n += i
	}
	return to
}

// pull finds what the splits with these rare heaps allow in the chunk at n.
func (q *guesser) pull(n, word int, rare []kernel.Term) {
	for _, p := range q.pulls {
		kernel.Pull(q.level, &p.allowed[word], q.g, n-p.u-kernel.Reuse, rare, 64*word)
	}
}

// allowed returns the common values, from 64*word on, that heap n+i lacks as
// options. The rare heaps but the near ones have been pulled for the chunk at n.
func (q *guesser) allowed(n, i, word int) uint64 {
	g, base := q.g[:n+i], uint8(64*word)
	allowed := q.common[(n+i)&1][word]
	for _, s := range q.splits {
		allowed &= s.allowed[word][s.lane+i]
	}
	for _, t := range q.nearMoves {
		allowed &^= bitOf[base^uint8(t.Value)^g[len(g)-t.Back]]
	}
	return allowed
}

// bitOf[x] is 1<<x, which a table gives sooner than Go's shift.
var bitOf = func() (table [256]uint64) {
	for x := range 64 {
		table[x] = 1 << x
	}
	return table
}()
