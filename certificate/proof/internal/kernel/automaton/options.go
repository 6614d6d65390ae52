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
func parts(f Sequence) heaps {
	var all heaps
	for r := int64(1); r <= f.Relation.E+f.Relation.P; r++ {
		constant, isFamily, slope := f.Values[r], r > f.Relation.E, f.Relation.Step(r)
		part := shape{high: constant >> 6, free: isFamily}
		if isFamily && slope > 0 {
			part, constant = shape{climbers: [3]climber{{slope: slope, carry: f.Values[r]}}}, 0
		}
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

// startSets returns the options of each target family e+1..e+p, as a set of states.
func startSets(s *subsets, code engine.Code, G Sequence, H *Sequence) ([]setID, error) {
	e, p := int(G.Relation.E), int(G.Relation.P)
	options := make([][]entry, p)
	// offer files the options that take u beans and leave these heaps.
	offer := func(u int, left heaps) error {
		for i, shape := range left.shapes {
			for _, total := range left.entries[i] {
				if past := u + total.key - (e + 1); past >= 0 { // u + Σ ri = r + δp
					options[past%p] = append(options[past%p], entry{s.number(state{shape, uint64(past / p)}), total.word})
					s.budget.take(2 * entryBytes)
				}
			}
			if err := s.budget.check(0); err != nil {
				return err
			}
		}
		return nil
	}
	offerMoves := func(j int, left heaps) error {
		for u := 0; u <= code.K(); u++ {
			if code.Allows(u, j) {
				if err := offer(u, left); err != nil {
					return err
				}
			}
		}
		return nil
	}

	var plain heaps // j plain heaps; at first the one way to leave none
	*plain.row(shape{}) = []entry{{key: 0, word: 1}}
	if err := offerMoves(0, plain); err != nil {
		return nil, err
	}
	for j := 1; j <= max(1, code.MaxParts()); j++ {
		if H != nil { // keep the pass, on one of the j heaps
			carrying, err := addPart(s.budget, plain, parts(*H), e+p)
			if err == nil {
				err = offerMoves(j, carrying)
			}
			if err != nil {
				return nil, err
			}
		}
		var err error
		if plain, err = addPart(s.budget, plain, parts(G), e+p); err == nil {
			err = offerMoves(j, plain)
		}
		if err == nil && H != nil && j == 1 { // spend the pass
			err = offer(0, plain)
		}
		if err != nil {
			return nil, err
		}
	}

	starts := make([]setID, p)
	merged := &s.scratch[0]
	for i := range options {
		for _, option := range options[i] {
			merged.add(option.key, option.word)
		}
		starts[i], options[i] = s.intern(merged), nil
	}
	return starts, s.budget.check(0)
}
