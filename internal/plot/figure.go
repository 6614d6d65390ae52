// Package plot draws a game's sequence as SVG, with the parts of a claim told
// apart by shape as well as colour.
package plot

import (
	"math/big"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/view"
)

// Figure is what is to be drawn.
type Figure struct {
	engine.Sequence
	Values []uint64 // of the heaps from 0
	From   int      // the first heap drawn; less than len(Values)

	// RowLength, if it is positive, lays the heaps out as cells in rows so long. There may then be at most [MaxInRows].
	RowLength int

	Caption    string
	E          int64                 // the last heap of the pre-period, or -1
	Relation   *certificate.Relation // which sorts the later heaps by their residues; may be nil
	Exceptions []int64               // rising

	Counterexamples []*proof.Counterexample // they may be past the values
}

// OfClaim marks on a sequence's values the claim about it, and the least of those heaps at which each of its parts is wrong.
// To find none proves nothing.
func OfClaim(claim view.Claim, values []uint64) Figure {
	f := Figure{Sequence: *claim.Sequence, Values: values, E: -1}
	if claim.Noun == "regularity" && claim.Word == "" && len(claim.Relation.Residues) == 0 {
		f.Caption = "Claim: " + view.Grouped(claim.Numbers)
	} else if claim.Noun != "" {
		f.Caption = "Claim: " + claim.Numbers
	}
	if claim.E != nil {
		f.E, f.Relation = *claim.E, claim.Relation
	}
	if r := f.Relation; r != nil {
		f.findWrong(func(n int64) (uint64, bool) {
			if n-r.P <= f.E { // e + p could overflow
				return 0, false
			}
			return values[n-r.P] + r.Step(n-r.P), true
		})
	}
	for n := int64(0); claim.Formula != nil && n < int64(len(values)) && f.Counterexamples == nil; n++ {
		if n > f.E {
			f.compare(n, claim.Formula.At(big.NewInt(n)))
		}
	}
	f.findWrong(claim.Gives)
	return f
}

// OfCard also marks what the result found.
func OfCard(c view.Card, values []uint64) Figure {
	f := OfClaim(c.Claim, values)
	if least := c.Least.Relation; least != nil && c.Claim.E == nil {
		f.E, f.Relation = least.E, c.Claim.Relation
	}
	if c.Status == proof.Proved {
		if f.Exceptions = c.Least.Exceptions; c.IsPure() {
			f.E = -1
		}
	}
	if least := c.Counterexample; least != nil {
		others := slices.DeleteFunc(f.Counterexamples, func(other *proof.Counterexample) bool { return other.Heap.Cmp(least.Heap) == 0 })
		f.Counterexamples = slices.Insert(others, 0, least)
	}
	return f
}

// findWrong notes the least heap whose value is not the one claimed, of the heaps for which one is.
func (f *Figure) findWrong(claimed func(n int64) (uint64, bool)) {
	for n, actual := range f.Values {
		if expected, ok := claimed(int64(n)); ok && expected != actual {
			f.compare(int64(n), new(big.Int).SetUint64(expected))
			return
		}
	}
}

func (f *Figure) compare(heap int64, expected *big.Int) {
	if actual := new(big.Int).SetUint64(f.Values[heap]); actual.Cmp(expected) != 0 {
		f.Counterexamples = append(f.Counterexamples, &proof.Counterexample{Heap: big.NewInt(heap), Expected: expected, Actual: actual})
	}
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

func (f Figure) roleOf(n int) role {
	_, isException := slices.BinarySearch(f.Exceptions, int64(n))
	switch {
	case isException:
		return exception
	case int64(n) <= f.E:
		return preperiod
	case f.Relation == nil:
		return unmarked
	case f.Relation.Step(int64(n)) == 0:
		return periodic
	}
	return climbing
}

func (f Figure) last() int { return len(f.Values) - 1 }

func (f Figure) isDrawn(c *proof.Counterexample) bool {
	return c.Heap.IsInt64() && int64(f.From) <= c.Heap.Int64() && c.Heap.Int64() <= int64(f.last())
}
