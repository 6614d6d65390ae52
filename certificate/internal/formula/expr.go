// Package formula is the tree of a formula in n, and what it means. Arithmetic
// is exact and has Python's signs. A condition is 0 or 1, and any number but 0
// is true. Package python, below, makes the trees.
package formula

import "math/big"

// Op says what an [Expr] does with its arguments x, y and z.
type Op uint8

// The operations.
const (
	Int Op = iota // Value
	N
	Neg
	Add
	Sub
	Mul // x or y is constant
	Div // rounds down; y is a positive constant
	Mod // y is a positive constant
	Less
	LessOrEqual
	Greater
	GreaterOrEqual
	Equal
	NotEqual
	Not
	And   // y if x else x
	Or    // x if x else y
	If    // y if x else z
	Index // List[x]; x is always a place in the list, counted from 0
	Lowbit
	IsPow2
	Xor
)

// Expr is a formula. Nothing changes it, or its numbers, once it is made.
type Expr struct {
	Op    Op
	Args  []*Expr
	Value *big.Int
	List  []*big.Int
}

// At is the value at heap n. The caller must not change it.
func (e *Expr) At(n *big.Int) *big.Int {
	switch e.Op {
	case Int:
		return e.Value
	case N:
		return n
	}
	x := e.Args[0].At(n)
	switch isTrue := x.Sign() != 0; {
	case e.Op == If && !isTrue:
		return e.Args[2].At(n)
	case e.Op == If, e.Op == And && isTrue, e.Op == Or && !isTrue:
		return e.Args[1].At(n)
	case e.Op == And, e.Op == Or:
		return x
	case e.Op == Index:
		return e.List[x.Int64()]
	case len(e.Args) == 1:
		return unary(e.Op, x)
	}
	return binary(e.Op, x, e.Args[1].At(n))
}

// IsConstant reports whether the formula is written without n.
func (e *Expr) IsConstant() bool {
	for _, arg := range e.Args {
		if !arg.IsConstant() {
			return false
		}
	}
	return e.Op != N
}

func unary(op Op, x *big.Int) *big.Int {
	z := new(big.Int)
	switch op {
	case Neg:
		return z.Neg(x)
	case Not:
		return truth(x.Sign() == 0)
	case Lowbit:
		return z.And(x, z.Neg(x))
	case IsPow2:
		return truth(x.Sign() > 0 && int(x.TrailingZeroBits()) == x.BitLen()-1)
	}
	panic("not an operation on one number")
}

func binary(op Op, x, y *big.Int) *big.Int {
	z := new(big.Int)
	switch op {
	case Add:
		return z.Add(x, y)
	case Sub:
		return z.Sub(x, y)
	case Mul:
		return z.Mul(x, y)
	case Div: // Euclid's division rounds down, as y > 0
		return z.Div(x, y)
	case Mod:
		return z.Mod(x, y)
	case Xor:
		return z.Xor(x, y)
	case Less:
		return truth(x.Cmp(y) < 0)
	case LessOrEqual:
		return truth(x.Cmp(y) <= 0)
	case Greater:
		return truth(x.Cmp(y) > 0)
	case GreaterOrEqual:
		return truth(x.Cmp(y) >= 0)
	case Equal:
		return truth(x.Cmp(y) == 0)
	case NotEqual:
		return truth(x.Cmp(y) != 0)
	}
	panic("not an operation on two numbers")
}

var zero, one = big.NewInt(0), big.NewInt(1)

func truth(holds bool) *big.Int {
	if holds {
		return one
	}
	return zero
}
