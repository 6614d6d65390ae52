package fast

import (
	"bytes"
	"context"
	"fmt"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/fast/internal/simd"
)

// NewStreamWithPass returns the stream of H, under opts.PassRule, for a finite
// game in which no move splits, such as a subtraction game. Its memory grows
// with the largest move, and not with the heaps. For any other game Next fails.
func NewStreamWithPass(code engine.Code, opts Options) *Stream {
	s := newSetup(code, opts)
	s.streamsH = true
	stream := newStream(s)
	if stream.fault = s.rule.Check(code); stream.fault == nil && !s.walks() {
		stream.fault = fmt.Errorf("values with a pass are streamed only for a finite game that never splits, and %.40s is not one", code)
	}
	return stream
}

// walks reports whether a heap depends only on the k heaps before it.
func (s *setup) walks() bool { return s.code.IsFinite() && s.code.MaxParts() <= 1 }

func newRunner[V simd.Value](s setup) runner {
	if s.walks() {
		return &walk[V]{setup: s, whole: slices.Collect(s.code.Takes(0)), done: 1, seen: make([]uint8, 2*len(s.moves.one)+3)}
	}
	return newRun[V](s)
}

// walk computes G, and H if wanted, for a game that walks. It is the runner
// whose heaps cost only the number of their moves.
type walk[V simd.Value] struct {
	setup
	whole []int // the heaps that a move may take whole
	g, h  []V   // from heap first on
	first int64 // if it is not 0, more than k heaps are held
	done  int
	seen  []uint8 // scratch: a mark for each number up to the most options of a heap
}

func (w *walk[V]) heaps() int64 {
	if w.g == nil {
		return 0
	}
	return w.first + int64(w.done)
}

func (w *walk[V]) bytes() int64 { return int64(cap(w.g)+cap(w.h)) * int64(unsafe.Sizeof(V(0))) }

func (w *walk[V]) scratchBytes() int64 { return int64(len(w.seen)) }

func (w *walk[V]) streamed() []V {
	if w.streamsH {
		return w.h
	}
	return w.g
}

func (w *walk[V]) fill(b *Block, first int64) {
	values := w.streamed()[first-w.first : w.done]
	b.First, b.Reach, b.scanned = first, w.heaps(), false
	if narrow, ok := any(values).([]uint8); ok {
		b.Bytes = append(b.Bytes[:0], narrow)
		return
	}
	// A value is at most the number of options, so two bytes hold it.
	low, high := make([]uint8, len(values)), make([]uint8, len(values))
	for i, v := range values {
		low[i], high[i] = uint8(v), uint8(uint32(v)>>8)
	}
	b.Bytes = append(b.Bytes[:0], low, high)
}

func (w *walk[V]) advance(context.Context) error {
	batch := int(min(w.heaps()/8+fewHeaps, int64(w.hold/16), 1<<22/int64(len(w.seen))))
	if err := w.makeRoom(batch); err != nil {
		return err
	}
	from, to := w.done, w.done+batch
	if !w.compute(w.g, false, from, to) || w.streamsH && !w.compute(w.h, true, from, to) {
		return errNarrow
	}
	w.done = to
	return w.spotCheck(from + int(w.heaps()/7%int64(batch)))
}

// makeRoom lets n more heaps be computed. It drops all but the last k+1 once
// that frees a quarter as many, so that moving them costs little a heap.
func (w *walk[V]) makeRoom(n int) error {
	keep := w.code.K() + 1
	most := keep + keep/4 + w.hold/8
	if drop := w.done - keep; w.done+n > most {
		copy(w.g, w.g[drop:w.done])
		if w.streamsH {
			copy(w.h, w.h[drop:w.done])
		}
		w.first, w.done = w.first+int64(drop), keep
	}
	if w.done+n <= len(w.g) {
		return nil
	}
	size := min(4*(w.done+n), most)
	if w.streamsH {
		if err := lengthen(w.memory, &w.h, size); err != nil {
			return err
		}
	}
	return lengthen(w.memory, &w.g, size) // last, since its length says that both are done
}

// compute fills v[from:to], where v is w.h if withPass and w.g if not. It
// reports whether the values fit their type.
func (w *walk[V]) compute(v []V, withPass bool, from, to int) bool {
	g := w.g
	legal, _ := slices.BinarySearch(w.moves.one, from)
	passed, _ := slices.BinarySearch(w.whole, from)
	takes, whole := w.moves.one[:legal], w.whole[passed:]
	drops := withPass && w.rule != engine.OneTimePass // a move may drop the pass
	for n := from; n < to; n++ {
		if len(takes) < len(w.moves.one) && w.moves.one[len(takes)] < n {
			takes = takes[:len(takes)+1]
		}
		clears := len(whole) > 0 && whole[0] == n
		if clears {
			whole = whole[1:]
		}
		spends := drops || withPass && (clears || len(takes) > 0)
		if len(w.seen) <= 64 {
			var options uint64
			for _, u := range takes {
				options |= 1 << (v[n-u] % 64)
			}
			if drops {
				for _, u := range takes {
					options |= 1 << (g[n-u] % 64)
				}
			}
			if spends {
				options |= 1 << (g[n] % 64)
			}
			if clears {
				options |= 1
			}
			v[n] = V(bits.TrailingZeros64(^options))
			continue
		}
		seen := w.seen
		clear(seen)
		for _, u := range takes {
			seen[v[n-u]] = 1
		}
		if drops {
			for _, u := range takes {
				seen[g[n-u]] = 1
			}
		}
		if spends {
			seen[g[n]] = 1
		}
		if clears {
			seen[0] = 1
		}
		mex := bytes.IndexByte(seen, 0)
		if v[n] = V(mex); int(v[n]) != mex {
			return false
		}
	}
	return true
}

// spotCheck recomputes the heap at place n from the definition.
func (w *walk[V]) spotCheck(n int) error {
	for _, withPass := range []bool{false, w.streamsH} {
		got := w.g[n]
		if withPass {
			got = w.h[n]
		}
		// A place above k has the moves of any heap above k.
		want, _ := byDefinition(context.Background(), &w.setup, w.g, w.h, withPass, n, len(w.seen))
		if want != uint64(got) {
			return fault(w.code.String(), w.first+int64(n), uint64(got), want)
		}
	}
	return nil
}
