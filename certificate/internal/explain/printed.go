package explain

import (
	"fmt"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/search"
)

func printed(c certificate.Values, found search.Printed) []Check {
	return worded(found.Conditions, func(condition kernel.Condition) string {
		if at := found.Fact.Counterexample(); at != nil {
			return fmt.Sprintf("%s(%s) is given as %s, but is %s", c.Letter(), at.Heap, at.Expected, at.Actual) + shift(c, found.Shift)
		}
		return fmt.Sprintf("the values given for heaps %d to %d are right", c.ValuesFrom, *condition.Through)
	})
}

func misprint(c certificate.Values, at *kernel.Counterexample, by int64) string {
	return fmt.Sprintf("%s(%s) is %s, but the values given have %s", c.Letter(), at.Heap, at.Actual, at.Expected) + shift(c, by)
}

func shift(c certificate.Values, by int64) string {
	if by == 0 {
		return ""
	}
	text := fmt.Sprintf("; they fit the game shifted by %s: the value given for n is %s(n%+d)", choose(by*by == 1, "one heap", "two heaps"), c.Letter(), by)
	switch game := c.Subject(); {
	case game == "0.07" && by == 1:
		return text + ", which makes them those of 0.137, Dawson's Chess"
	case game == "0.137" && by == -1:
		return text + ", which makes them those of 0.07, Dawson's Kayles"
	}
	return text
}

func exceptions(c certificate.Regularity, verdict kernel.Verdict) []Check {
	listed, heap := verdict.Exceptions()
	check := Check{Name: "exceptions", Heap: &heap, Detail: fmt.Sprintf("heap %d is an exception, but is not listed", heap)}
	switch {
	case slices.Contains(c.Exceptions, heap):
		check.Detail = fmt.Sprintf("heap %d is listed as an exception, but has the value that the relation, continued backwards, gives it", heap)
	case heap == 0 && listed.Exceptions() == nil:
		return nil
	case heap == 0:
		check.OK, check.Heap, check.Detail = true, nil, fmt.Sprintf("the heaps listed, %d in all, are exactly the exceptions", len(c.Exceptions))
	}
	return []Check{check}
}
