package monoid

import (
	"slices"

	"github.com/mexcheck/mexcheck/engine"
)

// Heaps gives the elements of each heap's options, from those of the heaps below it.
type Heaps struct {
	monoid Monoid
	takes  [4][]int // takes[j] holds the u that allow j heaps, as far as the next heap
	game   engine.Code
	parts  int

	Phi []Element // Phi[n] is the element of heap n, and Phi[0] the identity

	// sums[j][n] holds the elements of the sums of j non-empty heaps with n beans in all, for j ≥ 2.
	sums  [4][][]Element
	bytes int64
}

// NewHeaps starts with no heap.
func NewHeaps(game engine.Code, m Monoid) *Heaps {
	h := &Heaps{monoid: m, game: game, parts: game.MaxParts()}
	h.Add(0)
	return h
}

// Add gives the next heap its element.
func (h *Heaps) Add(x Element) {
	h.Phi = append(h.Phi, x)
	if len(h.Phi) == 1 {
		h.reach(0)
	}
	h.reach(len(h.Phi))
}

// reach prepares for heap n, which needs only the elements of smaller heaps.
func (h *Heaps) reach(n int) {
	for j := range h.parts + 1 {
		if h.game.Allows(n, j) {
			h.takes[j] = append(h.takes[j], n)
		}
		if j < 2 {
			continue
		}
		found := h.newList()
		for a := 1; a <= n/j; a++ { // the least of the j heaps
			for _, rest := range h.sumsOf(j-1, n-a) {
				found.add(h.monoid.Times[h.Phi[a]][rest])
			}
		}
		h.sums[j] = append(h.sums[j], slices.Clip(found.members))
		h.bytes += int64(24 + 4*len(found.members))
	}
	h.bytes += 4
}

func (h *Heaps) sumsOf(j, beans int) []Element {
	switch {
	case j >= 2:
		return h.sums[j][beans]
	case j == min(beans, 1): // Phi[0] stands for no heap
		return h.Phi[beans : beans+1]
	}
	return nil
}

// Options returns the elements of a heap's options, each once. The heap is at most the next.
func (h *Heaps) Options(heap int64) []Element {
	found := h.newList()
	for j, takes := range h.takes {
		for _, u := range takes {
			if int64(u) > heap {
				break
			}
			for _, x := range h.sumsOf(j, int(heap)-u) {
				found.add(x)
			}
		}
	}
	return found.members
}

// list is a set that can be read in the order of its making.
type list struct {
	seen    set
	members []Element
}

func (h *Heaps) newList() list { return list{seen: newSet(h.monoid.Order())} }

func (l *list) add(x Element) {
	if !l.seen.has(x) {
		l.seen.add(x)
		l.members = append(l.members, x)
	}
}
