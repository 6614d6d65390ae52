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

// edge is a step, to a state by its number.
type edge struct {
	to                int32
	qBit, climbersBit uint8
}

// numbered is a state with what every set asks of it.
type numbered struct {
	edges    []edge // nil until asked for
	rest     uint64
	canEnd   bool
	topShift uint8 // where the lowest bit of high lands in the halved word
}

// subsets builds the subset construction as far as the search asks for it.
type subsets struct {
	budget   *budget
	states   []state
	numbered []numbered
	numbers  map[state]int
	sets     []set
	byHash   map[uint64][]setID
	scratch  [2][2]union
	rests    union
	steps    []step
}

func newSubsets(b *budget) *subsets {
	return &subsets{budget: b, numbers: map[state]int{}, byHash: map[uint64][]setID{}}
}

func (s *subsets) number(st state) int {
	number, known := s.numbers[st]
	if !known {
		number = len(s.states)
		s.numbers[st] = number
		s.states = append(s.states, st)
		s.numbered = append(s.numbered, numbered{rest: st.rest(), canEnd: st.carry == 0, topShift: uint8(st.high&1) * 32})
		s.budget.take(shapeBytes)
	}
	return number
}

func (s *subsets) edges(number int) []edge {
	if s.numbered[number].edges == nil {
		s.steps = s.states[number].steps(s.steps[:0])
		edges := make([]edge, len(s.steps))
		for i, guess := range s.steps {
			edges[i] = edge{int32(s.number(guess.to)), guess.qBit, guess.climbersBit}
		}
		s.numbered[number].edges = edges
	}
	return s.numbered[number].edges
}

// successors returns the set that each letter, [bit of q][bit of x], leads to.
func (s *subsets) successors(id setID) [2][2]setID {
	if s.sets[id].expanded {
		return s.sets[id].next
	}
	for e := range s.sets[id].entries.all {
		shift := s.numbered[e.key].topShift
		even, odd := halveEven(e.word)<<shift, halveEven(e.word>>1)<<shift
		for _, edge := range s.edges(e.key) {
			// The bit of x is the climbers' bit XOR the constant's.
			s.scratch[edge.qBit][edge.climbersBit].add(int(edge.to), even)
			s.scratch[edge.qBit][edge.climbersBit^1].add(int(edge.to), odd)
		}
	}
	var next [2][2]setID
	for qBit := range 2 {
		for xBit := range 2 {
			next[qBit][xBit] = s.intern(&s.scratch[qBit][xBit])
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
	s.budget.take(setBytes + cap(entries))
	return id
}

// mexIfEnded is the mex of the unread parts of the values, over the states that can end.
func (s *subsets) mexIfEnded(states *union) uint64 {
	rests := &s.rests
	defer rests.reset()
	for _, key := range states.keys {
		// An entry fills at most one word, so the mex lies in the first len(keys)+1.
		if st := &s.numbered[key]; st.canEnd && st.rest>>6 <= uint64(len(states.keys)) {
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
