package automaton

import "github.com/mexcheck/mexcheck/certificate/internal/kernel/machine"

// machineID numbers a state of some family's machine. Both sequences share the numbers.
type machineID int32

const dead machineID = 0

// line is the state for carry + q·slope. Neither is negative.
type line struct{ carry, slope int64 }

// machineState is what the automaton needs of a family, after some bits of q.
type machineState struct {
	next    [2][2]machineID // by the bit of q, then the bit of the value
	rest    int64           // the value's remaining bits if q ends here, or wrong
	canEnd  bool
	isLine  bool // then rest is its carry
	pending bool // next is not yet known
	slope   int64
}

// wrong is the rest of a value that no heap has: it is negative, or above the mex of any set that fits in memory.
const wrong = -1

// machines holds the states of every family. A line's are made as they are
// reached, so that a false claim is refuted however large its saltus.
type machines struct {
	budget *budget
	states []machineState
	lines  map[line]machineID
}

func newMachines(b *budget) *machines {
	return &machines{budget: b, states: make([]machineState, 1), lines: map[line]machineID{}}
}

func (m *machines) line(l line) machineID {
	id, known := m.lines[l]
	if !known {
		id = machineID(len(m.states))
		m.lines[l] = id
		m.states = append(m.states, machineState{rest: l.carry, canEnd: true, isLine: true, pending: true, slope: l.slope})
		m.budget.take(machineStateBytes)
	}
	return id
}

// add takes in a compiled table, and returns the number of each of its states.
func (m *machines) add(table machine.Table) func(machine.ID) machineID {
	offset := machineID(len(m.states))
	number := func(id machine.ID) machineID {
		if id == machine.Dead {
			return dead
		}
		return offset + machineID(id)
	}
	for _, from := range table {
		state := machineState{rest: wrong, canEnd: from.Rest != nil}
		if state.canEnd && from.Rest.IsInt64() {
			state.rest = max(wrong, from.Rest.Int64())
		}
		for letter := range 4 {
			state.next[letter/2][letter%2] = number(from.Next[letter/2][letter%2])
		}
		m.states = append(m.states, state)
	}
	return number
}

func (m *machines) next(id machineID) [2][2]machineID {
	if state := m.states[id]; state.pending {
		for qBit := range uint64(2) {
			sum := uint64(state.rest) + qBit*uint64(state.slope)
			state.next[qBit][sum&1] = m.line(line{int64(sum >> 1), state.slope})
		}
		state.pending = false
		m.states[id] = state
	}
	return m.states[id].next
}
