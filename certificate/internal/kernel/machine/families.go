package machine

import (
	"math/big"

	"github.com/mexcheck/mexcheck/certificate/internal/formula"
)

// Family is a formula on the heaps r + qp. It is the function of the state
// Start, or if that is [Dead], Base + q·Slope with neither of them negative.
type Family struct {
	Start       ID
	Base, Slope int64
}

// Compile returns the families e+1..e+p of a formula, and one table for them
// all, in which no two states are alike. Any p ≥ 1 is right; the table is
// smallest when p makes each //, % and index linear in q.
func Compile(f *formula.Expr, e, p int64, budget Budget) (Table, []Family, error) {
	c := compiler{budget: budget, err: budget(p)}
	var terms []term
	allPlain := true
	for i := int64(1); i <= p && c.err == nil; i++ {
		c.n = term{base: plus(big.NewInt(e), one, big.NewInt(i)), slope: big.NewInt(p)}
		t := c.compile(f)
		if terms, allPlain = append(terms, t), allPlain && t.isPlain(); c.err == nil {
			c.err = budget(0)
		}
	}
	joint, families := Table{{}}, make([]Family, len(terms))
	for i, t := range terms {
		// Beside a machine a linear family gets one too, so that they share their states.
		if t.isPlain() && (allPlain || t.isConstant()) {
			families[i] = Family{Base: t.base.Int64(), Slope: t.slope.Int64()}
		} else {
			joint, families[i].Start = joint.with(c.machineOf(t))
		}
	}
	if c.err != nil {
		return nil, nil, c.err
	}
	joint, class, err := minimise(joint, budget)
	if err != nil {
		return nil, nil, err
	}
	for i := range families {
		families[i].Start = class[families[i].Start]
	}
	return joint, families, nil
}

// isPlain reports whether a [Family] can hold the term without a table.
func (t term) isPlain() bool {
	return t.isLinear() && t.base.IsInt64() && t.slope.IsInt64() && t.base.Sign() >= 0 && t.slope.Sign() >= 0
}

// with appends a machine's states, its own dead one too, and returns where it now starts.
func (t Table) with(m machine) (Table, ID) {
	offset := ID(len(t))
	for _, state := range m.table {
		for letter := range 4 {
			state.Next[letter/2][letter%2] += offset
		}
		t = append(t, state)
	}
	return t, m.start + offset
}
