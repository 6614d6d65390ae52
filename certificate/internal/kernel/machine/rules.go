package machine

import (
	"math"
	"math/big"
)

var zero, one, minusOne = big.NewInt(0), big.NewInt(1), big.NewInt(-1)

// plus is c + k·x.
func plus(c, k, x *big.Int) *big.Int {
	sum := new(big.Int).Mul(k, x)
	return sum.Add(sum, c)
}

func bit(b uint) *big.Int { return [2]*big.Int{zero, one}[b] }

// emit halves the carry, and reports whether the bit that this drops is out.
func (m memory) emit(out uint) (memory, bool) {
	ok := m.carry.Bit(0) == out
	m.carry = new(big.Int).Rsh(m.carry, 1)
	return m, ok
}

// onlyIf is x, or nil.
func onlyIf(holds bool, x *big.Int) *big.Int {
	if holds {
		return x
	}
	return nil
}

// sum is c + j·x + k·y. The result is always carry + j·x + k·y, of what is left of x and y.
func sum(c, j, k *big.Int) rule {
	end := func(m memory, rests [3]*big.Int) *big.Int { return plus(plus(m.carry, j, rests[0]), k, rests[1]) }
	return rule{
		starts: 1,
		start:  func(int) memory { return memory{carry: c} },
		step: func(m memory, in [3]uint, out uint) (memory, bool) {
			m.carry = end(m, [3]*big.Int{bit(in[0]), bit(in[1])})
			return m.emit(out)
		},
		end: end,
	}
}

// quotient is x // d. It guesses the remainder, and keeps x = d·result + carry.
func quotient(d *big.Int) rule {
	starts := int64(math.MaxInt64) // more than any budget allows
	if d.IsInt64() {
		starts = d.Int64()
	}
	return rule{
		starts: starts,
		start:  func(remainder int) memory { return memory{carry: big.NewInt(int64(remainder))} },
		step: func(m memory, in [3]uint, out uint) (memory, bool) {
			m.carry = plus(m.carry, d, bit(out))
			return m.emit(in[0])
		},
		end: func(m memory, rests [3]*big.Int) *big.Int {
			result, left := new(big.Int).DivMod(plus(rests[0], minusOne, m.carry), d, new(big.Int))
			return onlyIf(left.Sign() == 0, result)
		},
	}
}

// lookUp is list[x]. It guesses x, and keeps x = guess and result = carry.
func lookUp(list []*big.Int) rule {
	return rule{
		starts: int64(len(list)),
		start:  func(x int) memory { return memory{carry: list[x], guess: x} },
		step: func(m memory, in [3]uint, out uint) (memory, bool) {
			next, ok := m.emit(out)
			next.guess /= 2
			return next, ok && uint(m.guess%2) == in[0]
		},
		end: func(m memory, rests [3]*big.Int) *big.Int {
			return onlyIf(rests[0].Cmp(big.NewInt(int64(m.guess))) == 0, m.carry)
		},
	}
}

// test is 1 or 0 as x has a property or not, which must follow from what is left
// of x and the count, up to 2, of the ones read. It guesses the answer.
func test(holds func(ones int, rest *big.Int) bool) rule {
	return rule{
		starts: 2,
		start:  func(answer int) memory { return memory{carry: bit(uint(answer)), guess: answer} },
		step: func(m memory, in [3]uint, out uint) (memory, bool) {
			m.count = min(2, m.count+int(in[0]))
			return m.emit(out)
		},
		end: func(m memory, rests [3]*big.Int) *big.Int {
			return onlyIf(holds(m.count, rests[0]) == (m.guess == 1), m.carry)
		},
	}
}

var (
	isNegative = test(func(_ int, rest *big.Int) bool { return rest.Sign() < 0 })
	isZero     = test(func(ones int, rest *big.Int) bool { return ones == 0 && rest.Sign() == 0 })
	isPow2     = test(func(ones int, rest *big.Int) bool {
		return ones == 1 && rest.Sign() == 0 || ones == 0 && rest.Sign() > 0 && rest.Cmp(lowbitOf(rest)) == 0
	})
)

// choice is y if x else z. It guesses the input to copy, and counts whether x has shown a 1.
var choice = rule{
	starts: 2,
	start:  func(i int) memory { return memory{guess: 1 + i} },
	step: func(m memory, in [3]uint, out uint) (memory, bool) {
		m.count |= int(in[0])
		return m, out == in[m.guess]
	},
	end: func(m memory, rests [3]*big.Int) *big.Int {
		isTrue := m.count == 1 || rests[0].Sign() != 0
		return onlyIf(isTrue == (m.guess == 1), rests[m.guess])
	},
}

// lowbit copies x up to its first 1, which it counts.
var lowbit = rule{
	starts: 1,
	start:  func(int) memory { return memory{} },
	step: func(m memory, in [3]uint, out uint) (memory, bool) {
		return memory{count: m.count | int(in[0])}, out == in[0]&^uint(m.count)
	},
	end: func(m memory, rests [3]*big.Int) *big.Int {
		if m.count == 1 {
			return zero
		}
		return lowbitOf(rests[0])
	},
}

func lowbitOf(x *big.Int) *big.Int { return new(big.Int).And(x, new(big.Int).Neg(x)) }

var xor = rule{
	starts: 1,
	start:  func(int) memory { return memory{} },
	step:   func(m memory, in [3]uint, out uint) (memory, bool) { return m, out == in[0]^in[1] },
	end:    func(_ memory, rests [3]*big.Int) *big.Int { return new(big.Int).Xor(rests[0], rests[1]) },
}
