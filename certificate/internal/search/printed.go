package search

import (
	"cmp"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/budget"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
)

// comparePrinted compares as many printed values as are within reach, and
// returns a shortfall if that is not all of them.
func (s searcher) comparePrinted(ev *Evidence, c certificate.Values) (err error) {
	cost, last := s.Cost(c.Sequence), c.Last()
	beyond := cost.Afford(c.ValuesFrom, last)
	if beyond != nil {
		beyond = budget.Shortfall("the values given cannot all be compared: " + beyond.Error())
		if last = min(last, cost.Quick()); last < c.ValuesFrom {
			return beyond
		}
	}
	if ev.Printed, err = s.Check(c, plan.Scan{Last: last}); err == nil && ev.Printed.Fact.IsFalse() && beyond == nil {
		if ev.Shift, err = s.findShift(c); s.isShortfall(err) {
			return nil
		}
	}
	return cmp.Or(err, beyond)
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

// fitsFromHeapZero reports whether a quotient would judge every sum rightly if its first word were that of heap 0.
func (s searcher) fitsFromHeapZero(c certificate.Quotient) bool {
	words := c.Words.Pretending()
	if words[0] != "1" {
		return false
	}
	c.Words, _ = certificate.ParseWords(c.Words.Monoid(), c.Words.PSet(), words[1:])
	out, err := s.Check(c, plan.Quotient{})
	return err == nil && out.Quotient.Misjudged == nil
}
