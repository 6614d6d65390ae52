package guess

import (
	"math"
	"math/big"

	"github.com/mexcheck/mexcheck/certificate/internal/formula"
)

// Period is a p that makes each // and % of a formula linear in q on the heaps
// r + qp, wherever its left side is. It is 2^63 - 1 if it would be more.
func Period(f *formula.Expr) int64 {
	if p := period(f, big.NewInt(1)); p.IsInt64() {
		return p.Int64()
	}
	return math.MaxInt64
}

// period is a p for which the formula's slope in q is also a multiple of d.
func period(f *formula.Expr, d *big.Int) *big.Int {
	one := big.NewInt(1)
	switch f.Op {
	case formula.N:
		return d
	case formula.Div:
		return period(f.Args[0], new(big.Int).Mul(d, f.Args[1].At(nil)))
	case formula.Mod:
		return period(f.Args[0], f.Args[1].At(nil))
	case formula.Mul:
		k, x := f.Args[0], f.Args[1]
		if !k.IsConstant() {
			k, x = x, k
		}
		return period(x, without(d, k.At(nil)))
	case formula.Neg, formula.Add, formula.Sub, formula.And, formula.Or, formula.If:
	default:
		d = one
	}
	p := one
	for i, arg := range f.Args {
		var own *big.Int
		if f.Op == formula.If && i == 0 {
			own = period(arg, one)
		} else {
			own = period(arg, d)
		}
		if p = new(big.Int).Mul(p, without(own, p)); !p.IsInt64() {
			break
		}
	}
	return p
}

// without is x over what it has in common with y.
func without(x, y *big.Int) *big.Int {
	common := new(big.Int).GCD(nil, nil, x, y)
	return common.Div(x, common)
}
