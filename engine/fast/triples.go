package fast

import "context"

// triples finds the values of three-way splits. Each is the value of one heap
// XORed with a member of the set of two-heap values of the beans that remain.
type triples struct {
	pairs []set // pairs[m] is {G(a) XOR G(m-a)}, without its empty top words

	plain, withPass []total

	// XORing a set with x moves its words by x/64 and its bits by x%64.
	// Row r gathers the sets whose bits are yet to be moved by r.
	rows set
}

// markTriples adds to options the three-way splits from n beans that take one of
// these numbers: those that put the pass on a heap, or those that leave only plain ones.
func (e *Engine) markTriples(ctx context.Context, options set, withPass bool, takes []int, n int) error {
	t := &e.triples
	for _, u := range takes {
		m := n - u
		if m < 3 {
			break
		}
		// Of three plain heaps the least may go first; the pass may be on any.
		kept, first := &t.plain, e.g.values[:m/3+1]
		if withPass {
			kept, first = &t.withPass, e.h.values[:m-1]
		}
		slot, err := e.slot(kept, m)
		if err != nil {
			return err
		}
		if slot.m != m {
			if err := e.prepareTriples(ctx, m, slot); err != nil {
				return err
			}
			t.split(slot.values, first, m)
			slot.m = m
		}
		options.addAll(slot.values)
	}
	return nil
}

// prepareTriples finds the pairs below m beans, and makes room to split m.
func (e *Engine) prepareTriples(ctx context.Context, m int, slot *total) error {
	t, g, words := &e.triples, e.g.values, len(e.options)
	if err := lengthen(e.memory, &t.rows, 64*words); err != nil {
		return err
	}
	for sum := len(t.pairs); sum < m; sum++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		values := t.rows[:words]
		clear(values)
		for a := 1; 2*a <= sum; a++ {
			values.add(g[a] ^ g[sum-a])
		}
		for len(values) > 0 && values[len(values)-1] == 0 {
			values = values[:len(values)-1]
		}
		if err := makeRoom(e.memory, &t.pairs, m); err != nil {
			return err
		}
		var pairs set
		if err := reserve(e.memory, &pairs, len(values)); err != nil {
			return err
		}
		t.pairs = append(t.pairs, append(pairs, values...))
	}
	return lengthen(e.memory, &slot.values, words)
}

// split sets values to the union, over a ≥ 1, of first[a] XOR pairs[m-a].
func (t *triples) split(values set, first []uint64, m int) {
	words := len(values)
	clear(t.rows)
	for a := 1; a < len(first); a++ {
		row, high := t.rows[int(first[a]%64)*words:][:words], int(first[a]/64)
		for i, word := range t.pairs[m-a] {
			row[i^high] |= word
		}
	}
	// Fold the upper half of the rows onto the lower, moving bits by 32, 16, … 1.
	low := uint64(1<<32 - 1)
	for step := 32; step > 0; step /= 2 {
		for i, word := range t.rows[step*words : 2*step*words] {
			t.rows[i] |= word&low<<step | word>>step&low
		}
		low ^= low << (step / 2)
	}
	copy(values, t.rows)
}
