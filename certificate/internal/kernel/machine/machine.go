// Package machine compiles a formula, on the heaps n = r + qp, to a finite
// machine that reads q and the value together, lowest bit first. docs/proofs/formulas.md has
// the proof, under "Formulas".
//
// A state stands for a partial function g of q. It reads the bits b and v and
// goes to the state for q ↦ (g(2q+b) - v)/2, where that is whole. So a table of
// states is right as soon as it is right one step at a time. Negative numbers
// are read in two's complement.
package machine

import "math/big"

// ID is a state's place in its [Table].
type ID int32

// Dead is the state of the function that is nowhere defined. It is first in every table.
const Dead ID = 0

// State is one state of a machine.
type State struct {
	Next [2][2]ID // by the bit of q, then the bit of the value
	Rest *big.Int // g(0): the value's remaining bits if q ends here; nil if it cannot
}

// Table holds the states of one machine or of several.
type Table []State

// Budget is told of states before they are made, and of other long work as the
// states that it is worth. An error from it stops the compiler.
type Budget func(states int64) error

// minimise merges the states that stand for the same function, by Moore's
// refinement. It returns the new table, and each old state's place in it.
func minimise(t Table, budget Budget) (Table, []ID, error) {
	class, count := classify(len(t), func(i int) string { return text(t[i].Rest) })
	next := func(i int) [2][2]ID {
		n := t[i].Next
		return [2][2]ID{{class[n[0][0]], class[n[0][1]]}, {class[n[1][0]], class[n[1][1]]}}
	}
	type signature struct {
		class ID
		next  [2][2]ID
	}
	for before := 0; before < count; {
		// A long number takes a round for each bit, so rounds count too.
		if err := budget(int64(len(t) / 64)); err != nil {
			return nil, nil, err
		}
		before = count
		class, count = classify(len(t), func(i int) signature { return signature{class[i], next(i)} })
	}
	least := make(Table, count)
	for i, state := range t {
		least[class[i]] = State{next(i), state.Rest}
	}
	return least, class, nil
}

// classify numbers keys as they first appear, so the dead state stays first.
func classify[Key comparable](length int, key func(int) Key) (class []ID, count int) {
	var keys numbering[Key, struct{}]
	class = make([]ID, length)
	for i := range class {
		class[i] = keys.number(key(i), struct{}{})
	}
	return class, len(keys.items)
}

// numbering lists items as they are first seen, and tells them apart by key.
type numbering[Key comparable, Item any] struct {
	ids   map[Key]ID
	items []Item
}

func (n *numbering[Key, Item]) number(key Key, item Item) ID {
	id, seen := n.ids[key]
	if !seen {
		if n.ids == nil {
			n.ids = map[Key]ID{}
		}
		id = ID(len(n.items))
		n.ids[key], n.items = id, append(n.items, item)
	}
	return id
}

// text tells numbers apart, and nil from all of them.
func text(x *big.Int) string { return x.Text(32) }
