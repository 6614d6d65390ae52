package machine

import (
	"encoding/binary"
	"math/big"
	"slices"
)

// machine is a table with the state at which it starts.
type machine struct {
	table Table
	start ID
}

// memory is what a rule keeps between bits.
type memory struct {
	carry        *big.Int
	guess, count int
}

// rule is an operation on up to three numbers, done a bit at a time. For every
// input some run must end, and each run that ends must give the right result.
type rule struct {
	starts int64 // how many ways there are to start
	start  func(i int) memory
	// step reads a bit of each input and one of the result, or fails.
	step func(m memory, in [3]uint, out uint) (memory, bool)
	// end gives the rest of the result from the rest of each input, or nil.
	end func(m memory, rests [3]*big.Int) *big.Int
}

// run is a rule's memory beside the state of each input's machine.
type run struct {
	memory
	inputs [3]ID
}

// guesses is a state of a machine that may go several ways on one letter.
type guesses struct {
	next [2][2][]ID
	rest *big.Int
}

// nothing is the input that a rule does not use: the constant 0.
var nothing = machine{Table{{}, {Next: [2][2]ID{{1, Dead}, {1, Dead}}, Rest: zero}}, 1}

// apply returns the least machine for a rule's result on the inputs' values.
func (r rule) apply(budget Budget, inputs ...machine) (machine, error) {
	all := [3]machine{nothing, nothing, nothing}
	copy(all[:], inputs)
	product, starts, err := r.product(budget, all)
	if err != nil {
		return machine{}, err
	}
	subsets, err := determinise(budget, product, starts)
	if err != nil {
		return machine{}, err
	}
	least, class, err := minimise(subsets, budget)
	if err != nil {
		return machine{}, err
	}
	return machine{least, class[1]}, nil
}

// product runs the rule beside its inputs, guessing their bits.
func (r rule) product(budget Budget, inputs [3]machine) (states []guesses, starts []ID, err error) {
	type key struct {
		carry        string
		guess, count int
		inputs       [3]ID
	}
	var runs numbering[key, run]
	number := func(m memory, at [3]ID) ID { return runs.number(key{text(m.carry), m.guess, m.count, at}, run{m, at}) }
	if err := budget(r.starts); err != nil {
		return nil, nil, err
	}
	for i := range int(r.starts) {
		starts = append(starts, number(r.start(i), [3]ID{inputs[0].start, inputs[1].start, inputs[2].start}))
	}
	for len(states) < len(runs.items) {
		from, made := runs.items[len(states)], len(runs.items)
		x, y, z := inputs[0].table[from.inputs[0]], inputs[1].table[from.inputs[1]], inputs[2].table[from.inputs[2]]
		var state guesses
		if rests := [3]*big.Int{x.Rest, y.Rest, z.Rest}; !slices.Contains(rests[:], nil) {
			state.rest = r.end(from.memory, rests)
		}
		for bits := range uint(32) {
			q, out, in := bits&1, bits>>1&1, [3]uint{bits >> 2 & 1, bits >> 3 & 1, bits >> 4}
			at := [3]ID{x.Next[q][in[0]], y.Next[q][in[1]], z.Next[q][in[2]]}
			if slices.Contains(at[:], Dead) {
				continue
			}
			if m, ok := r.step(from.memory, in, out); ok {
				state.next[q][out] = append(state.next[q][out], number(m, at))
			}
		}
		states = append(states, state)
		if err := budget(int64(len(runs.items)-made) + longNumbers(from.carry, state.rest)); err != nil {
			return nil, nil, err
		}
	}
	return states, starts, nil
}

// longNumbers is how many states take the room that these numbers do.
func longNumbers(numbers ...*big.Int) (states int64) {
	for _, x := range numbers {
		if x != nil {
			states += int64(x.BitLen() / 512)
		}
	}
	return states
}

// determinise is the subset construction. The set of the starts is state 1.
func determinise(budget Budget, states []guesses, starts []ID) (Table, error) {
	var sets numbering[string, []ID]
	number := func(set []ID) ID {
		slices.Sort(set)
		set = slices.Compact(set)
		var key []byte
		for _, id := range set {
			key = binary.AppendUvarint(key, uint64(id))
		}
		return sets.number(string(key), set)
	}
	number(nil)
	number(starts)
	var table Table
	for len(table) < len(sets.items) {
		set := sets.items[len(table)]
		if err := budget(1 + int64(len(set)/8)); err != nil {
			return nil, err
		}
		var state State
		var next [2][2][]ID
		for _, id := range set {
			if rest := states[id].rest; rest != nil { // all that end agree, since all are right
				state.Rest = rest
			}
			for letter := range 4 {
				next[letter/2][letter%2] = append(next[letter/2][letter%2], states[id].next[letter/2][letter%2]...)
			}
		}
		for letter := range 4 {
			state.Next[letter/2][letter%2] = number(next[letter/2][letter%2])
		}
		table = append(table, state)
	}
	return table, nil
}
