// Package plot draws a game's sequence as SVG, with the parts of a claim told
// apart by shape as well as colour.
package plot

import (
	"math/big"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
)

// Figure is what is to be drawn.
type Figure struct {
	engine.Sequence
	Values []uint64 // of the heaps from 0
	From   int      // the first heap drawn; less than len(Values)

	Claim      *certificate.Relation // may be nil
	After      *int64                // the last heap of which a claim that is no relation says nothing; may be nil
	Exceptions []int64               // rising
	Caption    string                // the claim in words; by default, the relation's numbers

	Counterexample *proof.Counterexample   // may be nil, or past the values
	OtherBreaks    []*proof.Counterexample // where other parts of the claim are wrong
}

// role is the part that a heap plays in the claim.
type role int

const (
	unmarked role = iota // there is no relation
	preperiod
	exception
	periodic
	climbing
	roles
)

// lastIrregular is the last heap of the pre-period, or -1.
func (f Figure) lastIrregular() int64 {
	switch {
	case f.Claim != nil:
		return f.Claim.E
	case f.After != nil:
		return *f.After
	}
	return -1
}

func (f Figure) roleOf(n int) role {
	_, isException := slices.BinarySearch(f.Exceptions, int64(n))
	switch {
	case isException:
		return exception
	case int64(n) <= f.lastIrregular():
		return preperiod
	case f.Claim == nil:
		return unmarked
	case f.Claim.Step(int64(n)) == 0:
		return periodic
	}
	return climbing
}

func (f Figure) last() int { return len(f.Values) - 1 }

func (f Figure) breaks() []*proof.Counterexample {
	if f.Counterexample == nil {
		return f.OtherBreaks
	}
	return append([]*proof.Counterexample{f.Counterexample}, f.OtherBreaks...)
}

func (f Figure) isDrawn(c *proof.Counterexample) bool {
	return c.Heap.IsInt64() && int64(f.From) <= c.Heap.Int64() && c.Heap.Int64() <= int64(f.last())
}

// FirstBreak is the least heap among the values at which a relation is wrong, or nil. Nil proves nothing.
func FirstBreak(values []uint64, r certificate.Relation) *proof.Counterexample {
	for before := r.E; before < int64(len(values))-1-r.P; before++ { // e + 1 and e + p could overflow
		n := before + 1
		if expected, actual := values[n]+r.Step(n), values[n+r.P]; expected != actual {
			return &proof.Counterexample{
				Heap: big.NewInt(n + r.P), Expected: new(big.Int).SetUint64(expected), Actual: new(big.Int).SetUint64(actual), Confirmed: true,
			}
		}
	}
	return nil
}

// FirstWrong is the least heap among the values at which a formula is wrong, or nil. Nil proves nothing.
func FirstWrong(values []uint64, claim certificate.Formula) *proof.Counterexample {
	for before := claim.E; before < int64(len(values))-1; before++ {
		heap, actual := big.NewInt(before+1), new(big.Int).SetUint64(values[before+1])
		if expected := claim.Expression.At(heap); expected.Cmp(actual) != 0 {
			return &proof.Counterexample{Heap: heap, Expected: expected, Actual: actual, Confirmed: true}
		}
	}
	return nil
}
