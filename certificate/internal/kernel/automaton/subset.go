package automaton

import "math/bits"

// setID numbers a set of states. Equal sets have equal numbers.
type setID int32

// set is a state of the subset construction.
type set struct {
	entries  packed // keyed by the number of the state
	mex      uint64 // of the unread parts of the options' values, if q ends here
	next     [2][2]setID
	expanded bool // next is known
}

// edge is a step: four times the number of its state, plus twice its bit of q, plus its climbers' bit.
type edge uint32

// maxStates keeps an edge within its type.
const maxStates = 1 << 29

// numbered is a state with what every set asks of it.
type numbered struct {
	rest      uint64
	firstEdge int
	edgeCount uint8 // 0 until asked for; at most four guesses for each of three parts, and two for the constant ones
	topShift  uint8 // where the lowest bit of high lands in the halved word
	canEnd    bool
}

// subsets builds the subset construction as far as the search asks for it.
type subsets struct {
	budget   *budget
	machines *machines
	states   []state
	edges    []edge
	numbered []numbered
	numbers  map[state]int
	sets     []set
	byHash   map[uint64][]setID
	scratch  [4]union // by twice the bit of q, plus the bit of x
	rests    union
	steps    []step
}

func newSubsets(b *budget) *subsets {
	return &subsets{budget: b, machines: newMachines(b), numbers: map[state]int{}, byHash: map[uint64][]setID{}}
}

func (s *subsets) number(st state) int {
	number, known := s.numbers[st]
	if !known {
		if number = len(s.states); number == maxStates {
			panic("more states than any limit on memory should allow")
		}
		for i := range s.scratch {
			s.scratch[i].reserve(number + 1)
		}
		s.numbers[st] = number
		s.states = append(s.states, st)
		rest, canEnd := st.rest(s.machines)
		s.numbered = append(s.numbered, numbered{rest: rest, canEnd: canEnd, topShift: uint8(st.high&1) * 32})
		s.budget.take(shapeBytes)
	}
	return number
}

func (s *subsets) findEdges(number int) {
	s.steps = s.states[number].steps(s.machines, s.steps)
	s.numbered[number].firstEdge, s.numbered[number].edgeCount = len(s.edges), uint8(len(s.steps))
	for _, guess := range s.steps {
		s.edges = append(s.edges, edge(s.number(guess.to))<<2|edge(guess.qBit<<1|guess.climbersBit))
	}
	s.budget.take(edgeBytes * len(s.steps))
}

// successors returns the set that each letter, [bit of q][bit of x], leads to.
func (s *subsets) successors(id setID) [2][2]setID {
	if s.sets[id].expanded {
		return s.sets[id].next
	}
	for e := range s.sets[id].entries.all {
		if s.numbered[e.key].edgeCount == 0 {
			s.findEdges(e.key)
		}
		from := &s.numbered[e.key]
		edges := s.edges[from.firstEdge:][:from.edgeCount]
		for constantBit := range edge(2) {
			if half := halveEven(e.word>>constantBit) << (from.topShift & 63); half != 0 {
				for _, edge := range edges {
					// The bit of x is the climbers' bit XOR the constant's.
					s.scratch[(edge^constantBit)&3].add(int(edge>>2), half)
				}
			}
		}
	}
	var next [2][2]setID
	for qBit := range 2 {
		for xBit := range 2 {
			next[qBit][xBit] = s.intern(&s.scratch[2*qBit+xBit])
		}
	}
	s.sets[id].next, s.sets[id].expanded = next, true
	return next
}

// intern returns the number of the set in u, and empties u. The hash only
// narrows the search: sets are merged when they are equal, entry by entry.
func (s *subsets) intern(u *union) setID {
	defer u.reset()
	hash := u.hash()
	for _, id := range s.byHash[hash] {
		if u.equals(s.sets[id].entries) {
			return id
		}
	}
	id, entries := setID(len(s.sets)), u.pack()
	s.sets = append(s.sets, set{entries: entries, mex: s.mexIfEnded(u)})
	s.byHash[hash] = append(s.byHash[hash], id)
	s.budget.take(setBytes + 4*cap(entries))
	return id
}

// mexIfEnded is the mex of the unread parts of the values, over the states that can end.
func (s *subsets) mexIfEnded(states *union) uint64 {
	rests := &s.rests
	defer rests.reset()
	rests.reserve(states.count + 1)
	for _, key := range states.members() {
		// An entry fills at most one word, so the mex lies in the first count+1.
		if st := &s.numbered[key]; st.canEnd && st.rest>>6 <= uint64(states.count) {
			rests.add(int(st.rest>>6), xorMembers(states.words[key], st.rest))
		}
	}
	for i, word := range rests.words {
		if word != ^uint64(0) {
			return 64*uint64(i) + uint64(bits.TrailingZeros64(^word))
		}
	}
	return 64 * uint64(len(rests.words))
}
