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
	beyond := cost.Afford(last-int64(len(c.Values))+1, last)
	if beyond != nil {
		beyond = budget.Shortfall("the values given cannot all be compared: " + beyond.Error())
		if last = min(last, cost.Quick()); last < c.ValuesFrom {
			return beyond
		}
	}
	defer s.Budget().Aim(last)()
	if ev.Printed, err = s.Check(c, plan.Scan{Last: last}); err == nil && ev.Printed.Fact.IsFalse() && beyond == nil {
		if err = s.lookAround(ev, c); s.isShortfall(err) {
			return nil
		}
	}
	return cmp.Or(err, beyond)
}

// settleLosing compares ever more heaps, so that little is computed past the first that is wrong.
func (q *inquiry) settleLosing(ev *Evidence, c certificate.Losing) {
	ev.Try(q, func() error {
		cost, end := q.cost(), c.Through
		beyond := cost.Afford(end, end)
		if beyond != nil {
			end, beyond = min(end, cost.Quick()), budget.Shortfall("the heaps cannot all be compared: "+beyond.Error())
		}
		defer q.Budget().Aim(end)()
		for last := c.From - 1; last < end && !q.isSettled(); {
			// A long sequence is read in stretches, so one comparison stops as soon.
			if last = min(end, kernel.Sum(last+1, last+1, 15)); cost.IsLong(last) {
				last = end
			}
			out, err := q.try(plan.Scan{Last: last})
			if err != nil {
				return err
			}
			q.Conditions = out.Conditions
		}
		if q.isSettled() {
			return nil
		}
		return beyond
	})
	ev.ByMethod, ev.Core = q.Inquiry, q.Inquiry
	if ev.Core.Fact.IsFalse() && c.Through <= q.cost().Quick() && !kernel.NeedsQuotient(c.Sequence) {
		ev.Offer(q, func() error {
			outcomes, err := q.Peek(c.Sequence, c.From, c.Through)
			for heap := c.From; err == nil && heap <= c.Through; heap++ {
				if _, isListed := slices.BinarySearch(c.Heaps, heap); isListed != (outcomes.At(heap) == 0) {
					ev.Wrong++
				}
			}
			return err
		})
	}
}

// isScattered reports whether some values lie so far apart that a courtesy should not compute all the heaps between.
func (s searcher) isScattered(c certificate.Values) bool {
	return c.Last()-c.ValuesFrom > max(s.Cost(c.Sequence).Quick(), 2*int64(len(c.Values)))
}

// A list may be off by so many heaps, and must be so long for a fit, or the lack of one, to mean anything.
const maxShift, leastShifted, leastUnlike = 2, 8, 4

// lookAround counts a list's wrong values. It notices one that counts heaps from another start, as those of 0.07 and 0.137 do.
func (s searcher) lookAround(ev *Evidence, c certificate.Values) error {
	if len(c.Values) == 1 || s.isScattered(c) {
		return nil
	}
	first := max(0, c.ValuesFrom-maxShift)
	around, err := s.Peek(c.Sequence, first, kernel.Sum(c.Last(), maxShift))
	if s.isShortfall(err) { // the last heap given may be the last within reach
		around, err = s.Peek(c.Sequence, first, c.Last())
	}
	if err != nil {
		return err
	}
	wrong := func(most int, shift int64) (count int) {
		for i := 0; i < len(c.Values) && count < most; i++ {
			if heap := c.Heap(i) + shift; heap >= 0 && (heap > around.Last() || around.At(heap) != c.Values[i]) {
				count++
			}
		}
		return count
	}
	ev.Wrong = wrong(len(c.Values), 0)
	for _, shift := range [...]int64{1, -1, 2, -2} {
		if len(c.Values) >= leastShifted && wrong(1, shift) == 0 {
			ev.Shift = shift
			return nil
		}
	}
	ev.IsMostlyWrong = !c.IsOutcomes() && len(c.Values) >= leastUnlike && ev.Wrong >= len(c.Values)-len(c.Values)/4
	return nil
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
