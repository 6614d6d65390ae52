package search

import (
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/budget"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
)

// Printed is what became of the values that an author printed.
type Printed struct {
	kernel.Outcome
	Shift int64 // if wrong, and not 0: the value given for each heap n is that of heap n + Shift
}

// FirstUncompared is the heap from which a limit kept the values from being compared.
func (p Printed) FirstUncompared(c certificate.Values) int64 {
	if len(p.Conditions) == 0 {
		return c.ValuesFrom
	}
	return *p.Conditions[0].Through + 1
}

// comparePrinted compares as many printed values as are within reach, and
// returns a shortfall if that is not all of them.
func (s searcher) comparePrinted(c certificate.Values) (Printed, error) {
	last := c.Last()
	beyond := s.Cost(c.Sequence).Afford(c.ValuesFrom, last)
	if beyond != nil {
		beyond = budget.Shortfall("the values given cannot all be compared: " + beyond.Error())
		if last = min(last, s.Cost(c.Sequence).Quick()); last < c.ValuesFrom {
			return Printed{}, beyond
		}
	}
	out, err := s.Check(c, plan.Scan{Last: last})
	printed := Printed{Outcome: out}
	if err != nil {
		return printed, err
	}
	if out.Fact.IsFalse() && beyond == nil {
		printed.Shift, err = s.findShift(c)
		if !s.isShortfall(err) {
			return printed, err
		}
	}
	return printed, beyond
}

// A list may be off by so many heaps, and must be so long for a fit to mean anything.
const maxShift, leastShifted = 2, 8

// findShift notices a list that counts heaps from another start, as those of 0.07 and 0.137 do.
func (s searcher) findShift(c certificate.Values) (int64, error) {
	if len(c.Values) < leastShifted {
		return 0, nil
	}
	first := max(0, c.ValuesFrom-maxShift)
	around, err := s.Peek(c.Sequence, first, kernel.Sum(c.Last(), maxShift))
	if err != nil {
		return 0, err
	}
	v := around.Copy()
	for _, shift := range [...]int64{1, -1, 2, -2} {
		skipped := max(0, -c.ValuesFrom-shift) // these would be heaps below 0
		given := c.Values[skipped:]
		if slices.Equal(given, v[c.ValuesFrom+skipped+shift-first:][:len(given)]) {
			return shift, nil
		}
	}
	return 0, nil
}
