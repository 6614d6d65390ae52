package automaton

// climber is a part from a family of positive slope. Slope 0 marks an unused place.
type climber struct {
	slope uint64
	carry uint64 // of f(r) + q·slope; at most the larger of f(r) and the slope, so adding the slope fits
}

// shape is what is left to read of an option's value: the XOR of a constant and the climbers.
type shape struct {
	high     uint64     // the constant without its low six bits, which a word holds
	climbers [3]climber // largest first, since the order of parts does not matter
	free     bool       // some part is from a family of slope 0, which takes any share of q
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
		if a.slope < b.slope || a.slope == b.slope && a.carry < b.carry {
			s.climbers[i], s.climbers[i+1] = b, a
		}
	}
}

// state is a state of the nondeterministic automaton, but for the constant's low bits.
type state struct {
	shape
	carry uint64 // of δ + Σ qi
}

// step is one guess at the next bit of each qi.
type step struct {
	to          state
	qBit        uint8 // the bit of q that the guess needs
	climbersBit uint8 // the XOR of the climbers' next bits
}

// steps returns every guess, in the room of scratch.
func (s state) steps(scratch []step) []step {
	all := append(scratch[:0], step{to: s})
	if s.free {
		all = append(all, step{to: state{s.shape, s.carry + 1}})
	}
	for i, c := range s.climbers {
		if c.slope == 0 {
			break
		}
		for _, guess := range all {
			guess.to.carry++
			guess.to.climbers[i].carry += c.slope
			all = append(all, guess)
		}
	}
	for i := range all {
		all[i].readLowBits()
	}
	return all
}

// readLowBits splits the low bit off each sum in s.to.
func (s *step) readLowBits() {
	s.qBit = uint8(s.to.carry & 1)
	s.to.carry >>= 1
	s.to.high >>= 1
	for i := range s.to.climbers {
		s.climbersBit ^= uint8(s.to.climbers[i].carry & 1)
		s.to.climbers[i].carry >>= 1
	}
	s.to.sortClimbers()
}

// rest is the unread part of the option's value if q ends here, but for the
// constant's low bits. It is an option only if the state's own carry is 0.
func (s state) rest() uint64 {
	return s.high<<6 ^ s.climbers[0].carry ^ s.climbers[1].carry ^ s.climbers[2].carry
}
