package play

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/mexcheck/mexcheck/certificate/internal/kernel/machine"
)

// maxParts is the beans taken and three heaps.
const maxParts = 4

// sharer finds numbers q_i with a given sum, at which the parts' values XOR to
// a given value. It guesses their bits lowest first, as the automaton reads them.
type sharer struct {
	machines machine.Table
	parts    []part
	value    *big.Int
	failed   map[sharing]bool
}

// sharing is all that the rest of the search depends on, after some bits.
type sharing struct {
	parts [maxParts]part
	total int64 // of the unread bits of the q_i
	place int
}

func (s *sharer) share(total int64) (shares [maxParts]int64, ok bool) {
	if !slices.ContainsFunc(s.parts, func(p part) bool { return !p.isFixed && (p.slope > 0 || p.state != machine.Dead) }) {
		return s.shareAmongConstants(total)
	}
	clear(s.failed)
	start := sharing{total: total}
	copy(start.parts[:], s.parts)
	return s.from(start)
}

// shareAmongConstants spares a periodic game, which may have millions of patterns, the search.
func (s *sharer) shareAmongConstants(total int64) (shares [maxParts]int64, ok bool) {
	var value uint64
	for i, p := range slices.Backward(s.parts) {
		if value ^= p.carry; !p.isFixed {
			shares[i], total = total, 0
		}
	}
	return shares, total == 0 && s.value.IsUint64() && s.value.Uint64() == value
}

func (s *sharer) from(at sharing) (shares [maxParts]int64, ok bool) {
	if at.total == 0 {
		return shares, s.ends(at)
	}
	if s.failed[at] {
		return shares, false
	}
	count := len(s.parts)
	for guess := range uint(1) << (2 * count) { // a bit of each q_i, and above them a bit of each value
		qBits, valueBits := guess&(1<<count-1), guess>>count
		left := at.total - int64(bits.OnesCount(qBits))
		if left < 0 || left%2 != 0 || uint(bits.OnesCount(valueBits)%2) != s.value.Bit(at.place) {
			continue
		}
		next, isLive := sharing{total: left / 2, place: at.place + 1}, true
		for i := 0; i < count && isLive; i++ {
			next.parts[i], isLive = s.read(at.parts[i], qBits>>i&1, valueBits>>i&1)
		}
		if !isLive {
			continue
		}
		if shares, ok = s.from(next); ok {
			for i := range count {
				shares[i] = 2*shares[i] + int64(qBits>>i&1)
			}
			return shares, true
		}
	}
	s.failed[at] = true
	return shares, false
}

func (s *sharer) read(p part, qBit, valueBit uint) (_ part, isLive bool) {
	if p.state != machine.Dead {
		p.state = s.machines[p.state].Next[qBit][valueBit]
		return p, p.state != machine.Dead
	}
	sum := p.carry + uint64(qBit)*p.slope
	p.carry = sum >> 1
	return p, uint(sum&1) == valueBit && !(p.isFixed && qBit == 1)
}

// ends reports whether the value is reached if every q_i ends here.
func (s *sharer) ends(at sharing) bool {
	rest := new(big.Int).Rsh(s.value, uint(at.place))
	for _, p := range at.parts[:len(s.parts)] {
		own := new(big.Int).SetUint64(p.carry)
		if p.state != machine.Dead {
			if own = s.machines[p.state].Rest; own == nil {
				return false
			}
		}
		rest.Xor(rest, own)
	}
	return rest.Sign() == 0
}
