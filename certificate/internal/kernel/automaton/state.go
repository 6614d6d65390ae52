package automaton

// shape is what is left to read of an option's value: the XOR of a constant and the climbers.
type shape struct {
	high     uint64       // the constant without its low six bits, which a word holds
	climbers [3]machineID // the parts that are not constant, largest first, since their order does not matter; then dead
	free     bool         // some part is a constant family, which takes any share of q
}

// with adds one more heap to the option.
func (s shape) with(part shape) shape {
	s.high ^= part.high
	s.free = s.free || part.free
	s.climbers[2] = part.climbers[0] // unused, since an option has at most three parts
	s.sortClimbers()
	return s
}

func (s *shape) sortClimbers() {
	for _, i := range [3]int{0, 1, 0} {
		a, b := s.climbers[i], s.climbers[i+1]
		s.climbers[i], s.climbers[i+1] = max(a, b), min(a, b)
	}
}

// state is a state of the nondeterministic automaton, but for the constant's low bits.
type state struct {
	shape
	carry uint64 // of δ + Σ qi
}

// step is one guess at the next bit of each qi, and of each climber's value.
type step struct {
	to          state
	qBit        uint8 // the bit of q that the guess needs
	climbersBit uint8 // the XOR of the climbers' next bits
}

// steps returns every guess, in the room of scratch.
func (s state) steps(m *machines, scratch []step) []step {
	all := append(scratch[:0], step{to: s})
	if s.free {
		all = append(all, step{to: state{s.shape, s.carry + 1}})
	}
	for i, climber := range s.climbers {
		if climber == dead {
			break
		}
		before, next := len(all), m.next(climber)
		for letter := range uint8(4) {
			if to := next[letter/2][letter%2]; to != dead {
				for _, guess := range all[:before] {
					guess.to.carry += uint64(letter / 2)
					guess.climbersBit ^= letter % 2
					guess.to.climbers[i] = to
					all = append(all, guess)
				}
			}
		}
		all = append(all[:0], all[before:]...)
	}
	for i := range all {
		guess := &all[i]
		guess.qBit = uint8(guess.to.carry & 1)
		guess.to.carry >>= 1
		guess.to.high >>= 1
		guess.to.sortClimbers()
	}
	return all
}

// rest is the unread part of the option's value if q ends here, but for the
// constant's low bits. A part with a wrong value gives no option: its own heap
// is an earlier counterexample.
func (s state) rest(m *machines) (rest uint64, canEnd bool) {
	rest, canEnd = s.high<<6, s.carry == 0
	for _, climber := range s.climbers {
		if climber != dead {
			part := &m.states[climber]
			rest, canEnd = rest^uint64(part.rest), canEnd && part.rest != wrong
		}
	}
	return rest, canEnd
}
