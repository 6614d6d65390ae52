package monoid

import (
	"context"
	"math/bits"
	"slices"

	"github.com/mexcheck/mexcheck/engine"
)

// Sum is a position's heaps, largest first. Sums are ordered as
// [slices.Compare] orders them: a move lowers a sum, adding a heap to two sums
// keeps their order, and every set of sums has a least.
type Sum []int64

func (s Sum) plus(heap int64) Sum {
	at := 0
	for at < len(s) && s[at] > heap {
		at++
	}
	return slices.Concat(s[:at], Sum{heap}, s[at:])
}

// Misjudged is a sum whose outcome is not the one claimed.
type Misjudged struct {
	Sum      Sum
	ClaimedP bool
}

// transition is what matters of a sum X in any larger sum.
type transition struct {
	element Element
	canMove bool

	// stuck holds each z such that z·Φ(X) is outside P, and so is z·Φ(X') for every option X'.
	stuck set

	// X is the sum of transitions[parent] and this heap, which is its largest.
	parent int
	heap   int64
}

// Test is the transition test, made one heap at a time. A sum *fails* if it is
// in P and has no move or a move to P, or is outside P and has moves but none
// to P. The least sum that fails is misjudged; if none fails, none is.
type Test struct {
	*Heaps
	limits Limits

	generated []Element // that sums have, in the order of their least sums
	least     []Sum     // by element; nil if no sum has it
	blame     []int64   // by z, the least heap that has a move from P to P beside z, or 0

	transitions []transition // in the order of their sums; none is covered by an earlier one
	byElement   [][]int
}

// NewTest starts with the empty sum, which fails if the identity is in P.
func NewTest(game engine.Code, m Monoid, limits Limits) (*Test, *Misjudged) {
	n := m.Order()
	t := &Test{
		Heaps: NewHeaps(game, m), limits: limits, generated: []Element{0},
		least: make([]Sum, n), blame: make([]int64, n), byElement: make([][]int, n),
	}
	t.least[0] = Sum{}
	t.keep(transition{stuck: t.stuck(0, nil)})
	if m.InP[0] {
		return t, &Misjudged{Sum{}, true}
	}
	return t, nil
}

// Next gives the next heap the element x, and returns the least misjudged sum
// of the heaps so far, if there is one. After that, or an error, the test is over.
func (t *Test) Next(ctx context.Context, x Element) (*Misjudged, error) {
	heap := int64(len(t.Phi))
	options := t.Options(heap)
	t.Add(x)
	first := t.movesFromPToP(heap, x, options)
	second, err := t.lacksMoveToP(ctx, transition{element: x, canMove: len(options) > 0, stuck: t.stuck(x, options), heap: heap})
	if err != nil || first == nil || second != nil && slices.Compare(second.Sum, first.Sum) < 0 {
		return second, err
	}
	return first, nil
}

// Generated lists the elements that sums have, in the order of their least sums.
func (t *Test) Generated() []Element { return t.generated }

// Least is the least sum with an element, or nil.
func (t *Test) Least(x Element) Sum { return t.least[x] }

// movesFromPToP returns the least sum in P with a move to P.
func (t *Test) movesFromPToP(heap int64, x Element, options []Element) (found *Misjudged) {
	times, inP := t.monoid.Times, t.monoid.InP
	for z, zx := range times[x] {
		if t.blame[z] == 0 && inP[zx] && slices.ContainsFunc(options, func(y Element) bool { return inP[times[z][y]] }) {
			t.blame[z] = heap
		}
	}
	for i := 0; i < len(t.generated); i++ {
		z := t.generated[i]
		if zx := times[x][z]; t.least[zx] == nil {
			t.least[zx], t.generated = t.least[z].plus(heap), append(t.generated, zx)
			t.bytes += int64(8 * len(t.least[zx]))
		}
		if t.blame[z] == 0 {
			continue
		}
		if sum := t.least[z].plus(t.blame[z]); found == nil || slices.Compare(sum, found.Sum) < 0 {
			found = &Misjudged{sum, true}
		}
	}
	return found
}

func (t *Test) stuck(x Element, options []Element) set {
	times, inP := t.monoid.Times, t.monoid.InP
	stuck := newSet(len(inP))
	for z, zx := range times[x] {
		if !inP[zx] && !slices.ContainsFunc(options, func(y Element) bool { return inP[times[z][y]] }) {
			stuck.add(Element(z))
		}
	}
	return stuck
}

// lacksMoveToP adds the heap to each sum that is kept, the new ones too, and
// returns the least sum that fails with no move to P. No part of that sum is
// covered by a lower one, so all its parts are kept.
func (t *Test) lacksMoveToP(ctx context.Context, heap transition) (*Misjudged, error) {
	var grew []bool // whether each sum, with the heap added, was kept
	for i := 0; i < len(t.transitions) && (i == 0 || grew[0]); i++ {
		if grew = append(grew, false); i > 0 && !grew[t.transitions[i].parent] {
			continue
		}
		if err := t.limits.Allow(ctx, heap.heap, TableBytes(t.monoid.Order())+t.bytes); err != nil {
			return nil, err
		}
		sum := t.product(t.transitions[i], heap)
		sum.parent, sum.heap = i, heap.heap
		if sum.canMove && sum.stuck.has(0) || !sum.canMove && t.monoid.InP[sum.element] {
			return &Misjudged{t.heapsOf(sum), !sum.canMove}, nil
		}
		if grew[i] = !t.covered(sum); grew[i] {
			t.keep(sum)
		}
	}
	return nil, nil
}

// product is the transition of X + Y. A move is in X, beside z·Φ(Y), or in Y, beside z·Φ(X).
func (t *Test) product(a, b transition) transition {
	byA, byB := t.monoid.Times[a.element], t.monoid.Times[b.element]
	stuck := newSet(len(byA))
	for z, za := range byA {
		zb := byB[z]
		stuck[z/64] |= bits.RotateLeft64(b.stuck[za/64]>>(za%64)&(a.stuck[zb/64]>>(zb%64))&1, z)
	}
	return transition{element: byA[b.element], canMove: a.canMove || b.canMove, stuck: stuck}
}

// covered reports whether a sum that is kept would fail wherever this one would.
func (t *Test) covered(sum transition) bool {
	return slices.ContainsFunc(t.byElement[sum.element], func(i int) bool {
		return t.transitions[i].canMove == sum.canMove && sum.stuck.within(t.transitions[i].stuck)
	})
}

func (t *Test) keep(sum transition) {
	t.byElement[sum.element] = append(t.byElement[sum.element], len(t.transitions))
	t.transitions = append(t.transitions, sum)
	t.bytes += int64(128 + 8*len(sum.stuck))
}

func (t *Test) heapsOf(sum transition) (heaps Sum) {
	for ; sum.heap > 0; sum = t.transitions[sum.parent] {
		heaps = append(heaps, sum.heap)
	}
	return heaps
}

// Transitions is how many sums the test has kept.
func (t *Test) Transitions() int { return len(t.transitions) }
