package fast

import (
	"bytes"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/mexcheck/mexcheck/engine/fast/internal/simd"
)

const (
	// Guessing starts when the last rare heap is k+leastCommon heaps back, so
	// that every rare heap can be a part of every split.
	leastCommon = 256

	// Vectors take values 64 at a time, which does not pay past this many words.
	mostWords = 16
)

// guess fills g[from:to] with candidates: each heap gets the least common value
// that is not an option, given the heaps before it. It stops short at a
// candidate that is not below top, and returns where it stopped. It may
// overwrite the next simd.Lanes heaps too.
func (r *run[V]) guess(from, to int) int {
	if r.level > simd.Portable && r.top <= 64*mostWords && unsafe.Sizeof(V(0)) <= 2 {
		if r.guesser == nil {
			r.guesser = newGuesser(r)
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
type guesser[V simd.Value] struct {
	*run[V]
	common [2][mostWords]uint64 // by the heap's parity: a bit for each common value
	pulls  []*pull
	pulled int // the words that they hold for this chunk
	splits []split

	far  int         // from this one on, a rare heap's other part is always before the chunk
	near []simd.Term // the splits with an earlier rare heap, and the ones
	ones []simd.Term // the moves that leave one heap

	// For simd.Choose, which takes the values below 64 if all fit in a byte.
	allowedByOnes [simd.Lanes]uint64
	sources       [2][]*[simd.Chunk]uint64 // by the parity of the chunk's first heap
	effects       simd.Effects
}

// pull serves the splits that take from u to u+simd.Reuse beans.
type pull struct {
	allowed [mostWords][simd.Lanes]uint64
	u       int
}

// split is a splitting move: its pull, and the lane at which its chunk starts.
type split struct {
	*pull
	lane int
}

func newGuesser[V simd.Value](r *run[V]) *guesser[V] {
	q := &guesser[V]{run: r}
	for q.far < len(r.space.rare) && r.space.rare[q.far].Back < simd.Chunk {
		q.far++
	}
	var sources []*[simd.Chunk]uint64
	for _, u := range r.moves.two {
		if len(q.pulls) == 0 || u > q.pulls[len(q.pulls)-1].u+simd.Reuse {
			q.pulls = append(q.pulls, &pull{u: u})
		}
		p := q.pulls[len(q.pulls)-1]
		lane := simd.Reuse - (u - p.u)
		q.splits, sources = append(q.splits, split{p, lane}), append(sources, (*[simd.Chunk]uint64)(p.allowed[0][lane:]))
		for _, t := range r.space.rare[:q.far] {
			q.near = append(q.near, simd.Term{Back: t.Back + u, Value: t.Value})
		}
	}
	for _, u := range r.moves.one {
		q.ones = append(q.ones, simd.Term{Back: u})
	}
	if len(q.ones) > 0 {
		q.near, sources = append(q.near, q.ones...), append(sources, (*[simd.Chunk]uint64)(q.allowedByOnes[:]))
	}
	q.effects.Reset(q.near, min(r.top, 256))

	for parity, isRare := range r.space.isRare {
		for x, rare := range isRare[:r.top] {
			q.common[parity][x/64] |= uint64(1-rare) << (x % 64)
		}
	}
	for parity := range q.sources {
		common := new([simd.Chunk]uint64)
		for i := range common {
			common[i] = q.common[(parity+i)&1][0]
		}
		q.sources[parity] = append(slices.Clip(sources), common)
	}
	return q
}

func (q *guesser[V]) guess(from, to int) int {
	if g, ok := any(q.g).([]uint8); ok {
		return q.guessBytes(g, from, to)
	}
	for n := from; n < to; n += simd.Chunk {
		q.pulled = 0
		for i := range simd.Chunk {
			if !q.chooseOne(n, i, 0) {
				return min(n+i, to)
			}
		}
	}
	return to
}

// unknowns stand for the heaps of a chunk while it is pulled for values below 64.
// They forbid nothing, since G(a) < 2a < 192 for the heaps a that they are XORed with.
var unknowns = bytes.Repeat([]byte{0xff}, 1024)

func (q *guesser[V]) guessBytes(g []uint8, from, to int) int {
	for n := from; n < to+simd.Lanes; {
		n += copy(g[n:to+simd.Lanes], unknowns)
	}
	for n := from; n < to; {
		q.pulled = 0
		q.pullNext(n, q.space.rare)
		if len(q.ones) > 0 {
			simd.Pull(q.level, &q.allowedByOnes, g, n, q.ones, 0)
		}
		chunk, sources := (*[simd.Chunk]uint8)(g[n:]), q.sources[n&1]
		i, stuck := simd.Choose(chunk, 0, sources, &q.effects)
		for stuck {
			if !q.chooseOne(n, i, 1) {
				return min(n+i, to)
			}
			i, stuck = simd.Choose(chunk, i+1, sources, &q.effects)
		}
		n += i
	}
	return to
}

// pullNext finds the next word of what these rare heaps allow in the chunk at n.
func (q *guesser[V]) pullNext(n int, rare []simd.Term) {
	for _, p := range q.pulls {
		simd.Pull(q.level, &p.allowed[q.pulled], q.g, n-p.u-simd.Reuse, rare, 64*q.pulled)
	}
	q.pulled++
}

// chooseOne sets the candidate of heap i of the chunk at n, which is at least
// 64*word, and reports whether there is one below top.
func (q *guesser[V]) chooseOne(n, i, word int) bool {
	for g := q.g[:n+i]; 64*word < q.top; word++ {
		if word == q.pulled {
			q.pullNext(n, q.space.rare[q.far:])
		}
		allowed, base := q.common[(n+i)&1][word], uint64(64*word)
		for _, s := range q.splits {
			allowed &= s.allowed[word][s.lane+i]
		}
		if allowed == 0 {
			continue
		}
		for _, t := range q.near {
			allowed &^= bitOf[(base^t.Value^uint64(g[len(g)-t.Back]))%uint64(len(bitOf))]
		}
		if allowed != 0 {
			q.g[n+i] = V(64*word + bits.TrailingZeros64(allowed))
			return true
		}
	}
	return false
}

// bitOf[x] is 1<<x, which a table gives sooner than Go's shift.
var bitOf = func() (table [64 * mostWords]uint64) {
	for x := range 64 {
		table[x] = 1 << x
	}
	return table
}()
