package explain

import (
	"fmt"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/strategy"
)

// Printed reports on the values that an author printed.
func Printed(c certificate.Values, found strategy.Printed) []Check {
	return checks(found.Conditions, func(condition kernel.Condition) string {
		if at := found.Fact.Counterexample(); at != nil {
			return fmt.Sprintf("%s(%s) is given as %s, but is %s", Letter(c.Sequence()), at.Heap, at.Expected, at.Actual) + shift(c, found.Shift)
		}
		return fmt.Sprintf("the values given for heaps %d to %d are right", c.ValuesFrom, *condition.Through)
	})
}

// Misprint puts the first wrong value into words.
func Misprint(c certificate.Values, found strategy.Printed) string {
	at := found.Fact.Counterexample()
	text := fmt.Sprintf("%s(%s) is %s, but the values given have %s", Letter(c.Sequence()), at.Heap, at.Actual, at.Expected)
	return text + shift(c, found.Shift)
}

func shift(c certificate.Values, by int64) string {
	if by == 0 {
		return ""
	}
	text := fmt.Sprintf("; they fit the game shifted by %s: the value given for n is %s(n%+d)", choose(by*by == 1, "one heap", "two heaps"), Letter(c.Sequence()), by)
	switch game := c.Subject(); {
	case game == "0.07" && by == 1:
		return text + ", which makes them those of 0.137, Dawson's Chess"
	case game == "0.137" && by == -1:
		return text + ", which makes them those of 0.07, Dawson's Kayles"
	}
	return text
}

// Exceptions reports on a list of exceptions.
func Exceptions(c certificate.Regularity, found kernel.Outcome) []Check {
	return checks(found.Conditions, func(condition kernel.Condition) string {
		switch {
		case condition.OK:
			return fmt.Sprintf("the heaps listed, %d in all, are exactly the exceptions", len(c.Exceptions))
		case slices.Contains(c.Exceptions, *condition.Heap):
			return fmt.Sprintf("heap %d is listed as an exception, but has the value that the relation, continued backwards, gives it", *condition.Heap)
		}
		return fmt.Sprintf("heap %d is an exception, but is not listed", *condition.Heap)
	})
}

// ExceptionCount reports on a count of the exceptions.
func ExceptionCount(c certificate.Regularity, found kernel.Outcome) []Check {
	return checks(found.Conditions, func(condition kernel.Condition) string {
		switch count := *c.ExceptionCount; {
		case condition.OK:
			return fmt.Sprintf("the number of exceptions from heap 1 on is %d", count)
		case condition.Heap != nil:
			return fmt.Sprintf("the number of exceptions is more than %d: heap %d is one too many", count, *condition.Heap)
		default:
			return fmt.Sprintf("the number of exceptions is less than %d; they are counted from heap 1, so heap 0 is never one", count)
		}
	})
}
