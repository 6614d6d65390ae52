// Package plot draws a game's sequence as SVG, with the parts of a claim told
// apart by shape as well as colour.
package plot

import (
	"math/big"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
)

// Figure is what is to be drawn.
type Figure struct {
	Game     engine.Code
	WithPass bool
	Values   []uint64 // of the heaps from 0
	From     int      // the first heap drawn; less than len(Values)

	Claim          *certificate.Relation // may be nil
	Counterexample *proof.Counterexample // may be nil, or past the values
}

// role is the part that a heap plays in the claim.
type role int

const (
	unmarked role = iota // there is no claim
	preperiod
	periodic
	climbing
	roles
)

func (f Figure) roleOf(n int) role {
	switch r := f.Claim; {
	case r == nil:
		return unmarked
	case int64(n) <= r.E:
		return preperiod
	case r.Step(int64(n)) == 0:
		return periodic
	}
	return climbing
}

func (f Figure) last() int { return len(f.Values) - 1 }

func (f Figure) letter() string {
	if f.WithPass {
		return "H"
	}
	return "G"
}

// drawnCounterexample is the heap of the counterexample, if it is among those drawn.
func (f Figure) drawnCounterexample() (heap int, ok bool) {
	c := f.Counterexample
	if c == nil || !c.Heap.IsInt64() || c.Heap.Int64() < int64(f.From) || c.Heap.Int64() > int64(f.last()) {
		return 0, false
	}
	return int(c.Heap.Int64()), true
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
