package explain

import (
	"fmt"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/search"
)

func printed(c certificate.Values, ev *search.Evidence) []Check {
	return worded(ev.Printed.Conditions, func(condition kernel.Condition) string {
		if at := ev.Printed.Fact.Counterexample(); at != nil {
			return fmt.Sprintf("%s(%s) is given as %s, but is %s", c.Letter(), at.Heap, at.Expected, at.Actual) + howManyWrong(c, at, ev) + shift(c, ev.Shift)
		}
		return fmt.Sprintf("the values given for %sheaps %d to %d are right", choose(c.ValuesAt == nil, "", "some of the "), c.ValuesFrom, *condition.Through)
	})
}

// Coverage warns that a true claim is about some heaps only. It is empty for any other.
func Coverage(claim certificate.Claim) string {
	core, _ := claim.Parts()
	heaps, isListed := kernel.ListedBy(claim)
	if _, isLosing := core.(certificate.Losing); !isListed || core != nil && !isLosing {
		return ""
	}
	some := choose(heaps.At == nil, "the", fmt.Sprint(len(heaps.At), " of the"))
	return fmt.Sprintf("this covers only %s heaps from %d to %d, and says nothing of any other", some, heaps.First, heaps.Last)
}

func misprint(c certificate.Values, at *kernel.Counterexample, ev *search.Evidence) string {
	return fmt.Sprintf("%s, but the values given have %s", truth(c.Sequence, at), at.Expected) + howManyWrong(c, at, ev) + shift(c, ev.Shift)
}

// howManyWrong follows the first wrong value.
func howManyWrong(c certificate.Values, first *kernel.Counterexample, ev *search.Evidence) string {
	switch {
	case len(c.Values) == 1:
		return ""
	case ev.Wrong == 1 || first.Heap.Int64() == c.Last():
		return fmt.Sprintf("; of the %d values given, only this one is wrong", len(c.Values))
	case ev.Wrong == 0:
		return "; the later values were not compared"
	}
	return fmt.Sprintf("; %d of the %d values given are wrong", ev.Wrong, len(c.Values))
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

func exceptions(c certificate.Regularity, verdict kernel.Verdict) (all []Check) {
	add := func(name string, found kernel.Comparison, format string, number int64) {
		check := Check{Name: name, OK: found.IsTrue(), Detail: fmt.Sprintf(format, number)}
		if found.WrongAt > 0 || found.IsFalse() && name == "exceptions" {
			check.Heap = &found.WrongAt
		}
		all = append(all, check)
	}
	_, listed, counted := verdict.Exceptions()
	switch {
	case listed.IsTrue():
		add("exceptions", listed, "the heaps listed, %d in all, are exactly the exceptions", int64(len(c.Exceptions)))
	case listed.IsFalse() && slices.Contains(c.Exceptions, listed.WrongAt):
		add("exceptions", listed, "heap %d is listed as an exception, but has the value that the relation, continued backwards, gives it", listed.WrongAt)
	case listed.IsFalse():
		add("exceptions", listed, "heap %d is an exception, but is not listed", listed.WrongAt)
	}
	switch count := c.ExceptionCount; {
	case counted.IsTrue():
		add("exception_count", counted, "the number of exceptions from heap 1 on is %d", *count)
	case counted.WrongAt > 0:
		add("exception_count", counted, fmt.Sprint("the number of exceptions is more than ", *count, ": heap %d is one too many"), counted.WrongAt)
	case counted.IsFalse():
		add("exception_count", counted, "the number of exceptions is less than %d; they are counted from heap 1, so heap 0 is never one", *count)
	}
	return all
}
