package fast

import (
	"bytes"
	"slices"
	"unsafe"

	"github.com/mexcheck/mexcheck/engine/fast/internal/simd"
)

// law is what gives each candidate from the span values before it. So those
// values, a waypoint, are enough to go on from. In a game that never splits,
// the candidate is the value, and there is no colouring.
type law struct {
	colouring
	rare []simd.Term
	span int // 0 if there is no such law
}

func (l law) same(other law) bool {
	return l.colouring == other.colouring && l.span == other.span && len(l.rare) == len(other.rare)
}

// origin is where a stream starts, if not at heap 0.
type origin struct {
	waypoint Block
	law      law
	assumed  int64 // through this heap, the candidates are taken for the values

	// Later heaps are confirmed, by splits with a part in the head.
	head  Block
	reach int
	// A heap that cannot be confirmed so is an error, and no reason to start again from heap 0.
	strict bool
}

// alone is the setup of a small stream beside the main one.
func (s setup) alone() setup {
	s.cores, s.hold, s.memory = 1, min(s.hold, cursorHold), &budget{limit: s.memory.limit}
	return s
}

// streamFrom returns the stream of the heaps after a waypoint.
func streamFrom(s setup, o *origin) *Stream {
	stream := newStream(s)
	stream.origin, stream.next = o, o.waypoint.Last()+1
	stream.restart()
	return stream
}

func (r *run[V]) law() law {
	if !r.space.sparse || r.top > 1<<16 {
		return law{}
	}
	return newLaw(r.space.colouring, r.space.rare, r.code.K())
}

func newLaw(c colouring, rare []simd.Term, k int) law {
	l := law{c, rare, max(1, k)}
	if len(rare) > 0 {
		l.span = rare[len(rare)-1].Back + k
	}
	return l
}

func (r *run[V]) startAt(o *origin) error {
	for _, b := range []Block{o.head, o.waypoint} {
		for i := 0; b.Bytes != nil && i < b.Len(); i++ {
			for b.At(i) >= uint64(r.top) {
				r.top *= 2
			}
		}
	}
	for _, t := range o.law.rare {
		for t.Value >= uint64(r.top) {
			r.top *= 2
		}
	}
	if int(V(r.top-1)) != r.top-1 {
		return errNarrow
	}
	if o.head.Bytes != nil {
		r.head = o.head.Len()
	}
	r.hold = max(r.hold, r.head, o.law.span+simd.Lanes)
	if err := lengthen(r.memory, &r.g, 3*r.hold+r.code.K()+2*fewHeaps+simd.Lanes); err != nil {
		return err
	}
	r.tail = r.hold + (r.hold+int(o.waypoint.First&1))&1
	r.cut = o.waypoint.First - int64(r.tail)
	for i := range r.head {
		r.g[i] = V(o.head.At(i))
	}
	for i := range o.law.span {
		r.g[r.tail+i] = V(o.waypoint.At(i))
	}
	if err := reserve(r.memory, &r.space.rare, len(o.law.rare)); err != nil {
		return err
	}
	r.space = space{colouring: o.law.colouring, sparse: true, rare: append(r.space.rare, o.law.rare...)}
	r.done, r.guessed = r.tail+o.law.span, r.tail+o.law.span
	r.assumed, r.reach, r.shallow = o.assumed, o.reach, min(r.shallow, o.reach)
	r.paint()
	return nil
}

// assume takes some more candidates for the values.
func (r *run[V]) assume(batch int) error {
	to := r.done + int(min(int64(batch), r.assumed-r.heaps()+1))
	r.done = r.guess(r.done, to)
	r.guessed, r.nextCheck = r.done, r.heaps()
	if r.done < to {
		if int(V(r.top)) != r.top {
			return errNarrow
		}
		r.top *= 2
		r.paint()
	}
	return nil
}

func (r *run[V]) held(first int64, most int) (b Block, ok bool) {
	from, to := first-r.cut, int64(r.done)
	switch e, p := int64(r.period.e), int64(r.period.p); {
	case first >= r.heaps():
		return Block{}, false
	case from >= int64(r.tail):
	case first < int64(r.head):
		from, to = first, int64(r.head)
	case p > 0:
		from = e + 1 + (first-e-1)%p
		to = min(int64(r.head), from+r.heaps()-first)
	default:
		return Block{}, false
	}
	return blockOfValues(first, r.g[from:min(to, from+int64(most))]), true
}

func (r *run[V]) waypoint(last int64, span int) (Block, bool) {
	b, ok := r.held(last-int64(span)+1, span)
	return b.trimmed(), ok && b.Len() == span
}

func (w *walk[V]) law() law { return law{span: w.code.K() + 1} }

func (w *walk[V]) waypoint(last int64, span int) (Block, bool) {
	b, ok := w.held(last-int64(span)+1, span)
	return b.trimmed(), ok && b.Len() == span
}

// startAt is only for a stream of G.
func (w *walk[V]) startAt(o *origin) error {
	if err := w.makeRoom(o.law.span - 1); err != nil {
		return err
	}
	for i := range o.law.span {
		x := o.waypoint.At(i)
		if x >= uint64(len(w.seen)) {
			return errCut // no heap has so many options
		}
		if w.g[i] = V(x); uint64(w.g[i]) != x {
			return errNarrow
		}
	}
	w.first, w.done = o.waypoint.First, o.law.span
	return nil
}

func (w *walk[V]) held(first int64, most int) (Block, bool) {
	if first < w.first || first >= w.heaps() {
		return Block{}, false
	}
	values := w.streamed()[first-w.first : w.done]
	return blockOfValues(first, values[:min(len(values), most)]), true
}

// blockOfValues shares the memory of values that are bytes.
func blockOfValues[V simd.Value](first int64, values []V) Block {
	if narrow, ok := any(values).([]uint8); ok {
		return Block{First: first, Bytes: [][]uint8{narrow}}
	}
	b := Block{First: first}
	for j := range unsafe.Sizeof(V(0)) {
		plane := make([]uint8, len(values))
		for i, v := range values {
			plane[i] = uint8(uint32(v) >> (8 * j))
		}
		b.Bytes = append(b.Bytes, plane)
	}
	return b
}

// trimmed returns a copy that has no more planes than its own values need.
func (b Block) trimmed() Block {
	planes := slices.Clone(b.Bytes)
	for len(planes) > 1 && bytes.Count(planes[len(planes)-1], []byte{0}) == b.Len() {
		planes = planes[:len(planes)-1]
	}
	for j := range planes {
		planes[j] = slices.Clone(planes[j])
	}
	return Block{First: b.First, Bytes: planes}
}
