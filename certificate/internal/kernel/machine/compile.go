package machine

import (
	"math/big"

	"github.com/mexcheck/mexcheck/certificate/internal/formula"
)

// term is a formula as a function of q. It is base + q·slope while it can be,
// and has a machine once it cannot.
type term struct {
	base, slope *big.Int
	machine     machine
}

func constant(c *big.Int) term { return term{base: c, slope: zero} }

func (t term) isLinear() bool   { return t.base != nil }
func (t term) isConstant() bool { return t.isLinear() && t.slope.Sign() == 0 }

// compiler compiles on one family of heaps. After an error its terms mean nothing.
type compiler struct {
	n      term
	budget Budget
	err    error
}

// identity is the machine for q itself.
var identity = machine{Table{{}, {Next: [2][2]ID{{1, Dead}, {Dead, 1}}, Rest: zero}}, 1}

func (c *compiler) machineOf(t term) (m machine) {
	if m = t.machine; t.isLinear() && c.err == nil {
		m, c.err = sum(t.base, t.slope, zero).apply(c.budget, identity)
	}
	return m
}

func (c *compiler) apply(r rule, inputs ...term) (result term) {
	machines, values, allConstant := make([]machine, len(inputs)), [3]*big.Int{}, true
	for i, t := range inputs {
		values[i], allConstant = t.base, allConstant && t.isConstant()
	}
	for i := 0; allConstant && i < int(r.starts); i++ { // constants have no bits to read
		if value := r.end(r.start(i), values); value != nil {
			return constant(value)
		}
	}
	for i, t := range inputs {
		machines[i] = c.machineOf(t)
	}
	if c.err == nil {
		result.machine, c.err = r.apply(c.budget, machines...)
	}
	return result
}

// sum is j·x + k·y.
func (c *compiler) sum(j *big.Int, x term, k *big.Int, y term) term {
	if x.isLinear() && y.isLinear() {
		return term{base: plus(plus(zero, j, x.base), k, y.base), slope: plus(plus(zero, j, x.slope), k, y.slope)}
	}
	return c.apply(sum(zero, j, k), x, y)
}

func (c *compiler) minus(x, y term) term { return c.sum(one, x, minusOne, y) }

func (c *compiler) quotient(x term, d *big.Int) term {
	if x.isLinear() && new(big.Int).Mod(x.slope, d).Sign() == 0 {
		return term{base: new(big.Int).Div(x.base, d), slope: new(big.Int).Div(x.slope, d)}
	}
	return c.apply(quotient(d), x)
}

// choose compiles only the branch that a constant condition takes.
func (c *compiler) choose(condition term, ifTrue, ifFalse func() term) term {
	switch {
	case !condition.isConstant():
		return c.apply(choice, condition, ifTrue(), ifFalse())
	case condition.base.Sign() != 0:
		return ifTrue()
	}
	return ifFalse()
}

func (c *compiler) compile(e *formula.Expr) term {
	switch e.Op {
	case formula.Int:
		return constant(e.Value)
	case formula.N:
		return c.n
	}
	x := c.compile(e.Args[0])
	same := func() term { return x }
	y := func() term { return c.compile(e.Args[1]) }
	z := func() term { return c.compile(e.Args[2]) }
	switch e.Op {
	case formula.Neg:
		return c.minus(constant(zero), x)
	case formula.Add:
		return c.sum(one, x, one, y())
	case formula.Sub:
		return c.minus(x, y())
	case formula.Mul:
		if e.Args[0].IsConstant() {
			return c.sum(x.base, y(), zero, constant(zero))
		}
		return c.sum(y().base, x, zero, constant(zero))
	case formula.Div:
		return c.quotient(x, y().base)
	case formula.Mod:
		d := y().base
		return c.sum(one, x, new(big.Int).Neg(d), c.quotient(x, d))
	case formula.Less:
		return c.apply(isNegative, c.minus(x, y()))
	case formula.Greater:
		return c.apply(isNegative, c.minus(y(), x))
	case formula.LessOrEqual:
		return c.apply(isZero, c.apply(isNegative, c.minus(y(), x)))
	case formula.GreaterOrEqual:
		return c.apply(isZero, c.apply(isNegative, c.minus(x, y())))
	case formula.Equal:
		return c.apply(isZero, c.minus(x, y()))
	case formula.NotEqual:
		return c.apply(isZero, c.apply(isZero, c.minus(x, y())))
	case formula.Not:
		return c.apply(isZero, x)
	case formula.And:
		return c.choose(x, y, same)
	case formula.Or:
		return c.choose(x, same, y)
	case formula.If:
		return c.choose(x, y, z)
	case formula.Index:
		if x.isConstant() {
			return constant(e.List[x.base.Int64()])
		}
		return c.apply(lookUp(e.List), x)
	case formula.Lowbit:
		return c.apply(lowbit, x)
	case formula.IsPow2:
		return c.apply(isPow2, x)
	case formula.Xor:
		return c.apply(xor, x, y())
	}
	panic("a formula has an unknown operation")
}
