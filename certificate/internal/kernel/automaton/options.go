package automaton

import "github.com/mexcheck/mexcheck/engine"

// heaps is a set of ways to leave some number of heaps, each fixed or the first
// of its family. For each shape it lists total sizes, with their constants.
type heaps struct {
	shapes  []shape
	entries [][]entry // beside shapes; keyed by total size
	index   map[shape]int
}

func (h *heaps) row(s shape) *[]entry {
	i, known := h.index[s]
	if !known {
		if h.index == nil {
			h.index = map[shape]int{}
		}
		i = len(h.shapes)
		h.index[s], h.shapes, h.entries = i, append(h.shapes, s), append(h.entries, nil)
	}
	return &h.entries[i]
}

// parts lists the fixed heaps 1..e and the families e+1..e+p. Here an entry's
// word is the constant itself, since one heap has one value.
func (m *machines) parts(f *function) heaps {
	var all heaps
	for r, e := int64(1), f.Relation.E; r <= e+f.Relation.P; r++ {
		part, constant := shape{}, uint64(0)
		if r <= e {
			constant = f.Values[r]
		} else if family := m.states[f.families[r-e-1]]; family.isLine && family.slope == 0 {
			constant, part.free = uint64(family.rest), true
		} else {
			part.climbers[0] = f.families[r-e-1]
		}
		part.high = constant >> 6
		row := all.row(part)
		*row = append(*row, entry{int(r), constant})
	}
	return all
}

// addPart returns every way to leave one more heap, merged as it goes.
// No heap is larger than largest.
func addPart(b *budget, before, parts heaps, largest int) (heaps, error) {
	var after heaps
	var sizes union
	sizes.reserve(3*largest + 1)
	for i, soFar := range before.shapes {
		for j, part := range parts.shapes {
			row := after.row(soFar.with(part))
			if *row == nil {
				b.take(shapeBytes)
			}
			for _, e := range *row {
				sizes.add(e.key, e.word)
			}
			for _, p := range parts.entries[j] {
				for _, e := range before.entries[i] {
					sizes.add(e.key+p.key, xorMembers(e.word, p.word))
				}
				if err := b.check(0); err != nil {
					return heaps{}, err
				}
			}
			b.take(entryBytes * (sizes.count - len(*row)))
			*row = sizes.entries()
			sizes.reset()
		}
	}
	return after, nil
}

// patterns gathers the options of the target families e+1..e+p.
type patterns struct {
	*subsets
	code    engine.Code
	e, p    int
	options [][]entry // by target; keyed by the number of the state
}

// offer files the options that take u beans and leave these heaps, under the targets that want them.
func (o *patterns) offer(u int, left heaps, wants func(r int) bool) error {
	for i, shape := range left.shapes {
		// In a repeating code u stands for its family, which has value 0 and slope 0.
		shape.free = shape.free || u > o.e && !o.code.IsFinite()
		for _, total := range left.entries[i] {
			if past := u + total.key - (o.e + 1); past >= 0 && wants(o.e+1+past%o.p) { // u + Σ ri = r + δp
				o.options[past%o.p] = append(o.options[past%o.p], entry{o.number(state{shape, uint64(past / o.p)}), total.word})
				o.budget.take(2 * entryBytes)
			}
		}
		if err := o.budget.check(0); err != nil {
			return err
		}
	}
	return nil
}

func everyTarget(int) bool { return true }

// offerMoves files each move that leaves these j heaps.
func (o *patterns) offerMoves(j int, left heaps) error {
	for u := range takes(o.code, j, o.e+o.p) {
		if err := o.offer(u, left, everyTarget); err != nil {
			return err
		}
	}
	return nil
}

// offerAll files every option of G, or of H if it is given.
func (o *patterns) offerAll(G, H *function) error {
	oneTime, maySpend := H != nil && H.Pass == engine.OneTimePass, everyTarget
	if _, exists := leastTakeLeavingAHeap(o.code); oneTime && !exists {
		maySpend = func(r int) bool { return o.code.Allows(r, 0) }
	}
	var plain heaps // j plain heaps; at first the one way to leave none
	*plain.row(shape{}) = []entry{{key: 0, word: 1}}
	err := o.offerMoves(0, plain)
	for j := 1; j <= max(1, o.code.MaxParts()) && err == nil; j++ {
		if H != nil { // keep the pass, on one of the j heaps
			carrying, err := addPart(o.budget, plain, o.machines.parts(H), o.e+o.p)
			if err == nil {
				err = o.offerMoves(j, carrying)
			}
			if err != nil {
				return err
			}
		}
		plain, err = addPart(o.budget, plain, o.machines.parts(G), o.e+o.p)
		if err == nil && !oneTime { // a one-time pass is never dropped
			err = o.offerMoves(j, plain)
		}
		if err == nil && H != nil && j == 1 { // spend the pass
			err = o.offer(0, plain, maySpend)
		}
	}
	return err
}

// startSets returns the options of each target family e+1..e+p, as a set of states.
func startSets(s *subsets, code engine.Code, G, H *function) ([]setID, error) {
	o := patterns{s, code, int(G.Relation.E), int(G.Relation.P), make([][]entry, G.Relation.P)}
	if err := o.offerAll(G, H); err != nil {
		return nil, err
	}
	starts := make([]setID, o.p)
	merged := &s.scratch[0]
	for i, options := range o.options {
		for _, option := range options {
			merged.add(option.key, option.word)
		}
		starts[i], o.options[i] = s.intern(merged), nil
	}
	return starts, s.budget.check(0)
}
