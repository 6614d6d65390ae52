package fast

import (
	"context"
	"math"
	"math/bits"
)

// nextH returns H(n), given G up to n and H below n.
func (e *Engine) nextH(ctx context.Context, n int) (uint64, error) {
	if n == e.nextLook && n <= lastLook && e.period.p == 0 && len(e.moves.three) == 0 {
		e.period, e.nextLook = provePeriod(e.g.values[:n], e.code.K()), n+n/2
	}
	if e.period.p > 0 && n/6 > e.period.e+e.period.p { // until then, listing is quicker
		return e.nextHByPeriod(n)
	}
	g, h := e.g.values, e.h.values
	clear(e.options)
	e.options.add(g[n])
	e.markUnsplit(g, n)
	e.markUnsplit(h, n)
	if err := lengthen(e.memory, &e.marks, 64*len(e.options)); err != nil {
		return 0, err
	}
	marks := e.marks // a byte is stored sooner than a bit
	for _, u := range e.moves.two {
		for a, b := 1, n-u-1; a <= b; a, b = a+1, b-1 {
			ga, gb := g[a], g[b]
			marks[ga^gb], marks[h[a]^gb], marks[ga^h[b]] = 1, 1, 1
		}
	}
	for x, mark := range marks {
		e.options[x/64] |= uint64(mark) << (x % 64)
	}
	clear(marks)
	if err := e.markTriples(ctx, false, n); err != nil {
		return 0, err
	}
	err := e.markTriples(ctx, true, n)
	return e.options.mex(), err
}

// lasting holds, for each residue mod G's period p, the values of the splits
// that leave a plain heap b > e. Adding p beans to b keeps the split's value,
// so the set of heap n is that of heap n-p and the splits with e < b ≤ e+p.
type lasting struct {
	classes  []growing
	fleeting []uint64 // the other options of the heap in hand
	scratch  set
}

// growing is a set that only gains values, and that skips its full words.
type growing struct {
	set
	skip  []int32 // the skip[i] words from word i on are known to be full
	begun bool    // it has the splits of an earlier heap
}

// nextHByPeriod is nextH for an octal game whose G has a proved period. Its
// time depends on e + p, and not on n.
func (e *Engine) nextHByPeriod(n int) (uint64, error) {
	g, h, exceptions, p := e.g.values, e.h.values, e.period.e, e.period.p
	if err := lengthen(e.memory, &e.lasting.classes, p); err != nil {
		return 0, err
	}
	class := &e.lasting.classes[n%p]
	if words := len(e.options); len(class.set) < words {
		// The set comes last, since its length says that all three are done.
		if err := lengthen(e.memory, &e.lasting.scratch, words); err != nil {
			return 0, err
		}
		if err := lengthen(e.memory, &class.skip, words+1); err != nil {
			return 0, err
		}
		if err := lengthen(e.memory, &class.set, words); err != nil {
			return 0, err
		}
	}

	fleeting := append(e.lasting.fleeting[:0], g[n])
	if e.code.Allows(n, 0) {
		fleeting = append(fleeting, 0)
	}
	for _, u := range e.moves.one {
		if u < n {
			fleeting = append(fleeting, g[n-u], h[n-u])
		}
	}
	for _, u := range e.moves.two {
		m := n - u
		for b := 1; b <= min(exceptions, m-1); b++ {
			fleeting = append(fleeting, g[m-b]^g[b], h[m-b]^g[b])
		}
		for b := exceptions + 1; b < m && (b <= exceptions+p || !class.begun); b++ {
			class.add(g[m-b] ^ g[b])
			class.add(h[m-b] ^ g[b])
		}
	}
	class.begun, e.lasting.fleeting = true, fleeting
	return class.mexWith(fleeting, e.lasting.scratch), nil
}

// mexWith returns the least value in neither s nor others. The scratch set is
// as long as s, and is empty before and after.
func (s *growing) mexWith(others []uint64, scratch set) uint64 {
	for _, x := range others {
		scratch.add(x)
	}
	mex := 64 * uint64(len(s.set))
	for i := s.firstOpen(0); i < len(s.set); i = s.firstOpen(i + 1) {
		if word := s.set[i] | scratch[i]; word != math.MaxUint64 {
			mex = 64*uint64(i) + uint64(bits.TrailingZeros64(^word))
			break
		}
	}
	for _, x := range others {
		scratch[x/64] = 0
	}
	return mex
}

// firstOpen returns the first word from i on that is not full, or the length.
func (s *growing) firstOpen(i int) int {
	open := i + int(s.skip[i])
	for open < len(s.set) && s.set[open] == math.MaxUint64 {
		open += max(1, int(s.skip[open]))
	}
	s.skip[i] = int32(open - i)
	return open
}
