package proof

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
)

// judge runs the trial and gives its status. It is the only place where a
// regularity claim becomes Proved.
func (t *trial) judge() (Result, error) {
	var (
		open  shortfall // the first reason why something was not checked
		fault error
	)
	attempt := func(step func() error) {
		if fault != nil {
			return
		}
		err := step()
		if reason, stoppedShort := t.options.asShortfall(err); stoppedShort {
			open = cmp.Or(open, reason)
		} else {
			fault = err
		}
	}

	var printed printedValues
	if len(t.claim.Values) > 0 {
		attempt(func() error { return t.comparePrinted(&printed) })
	}
	var uncompared string
	if open != "" && printed.wrong == nil {
		uncompared = "; not all of the values given were compared"
	}
	attempt(t.applyMethod)
	methodProves := t.holds
	result := Result{Method: t.method, Lemma: t.lemma, Checks: slices.Clone(t.conditions)}
	if t.lifted != nil && !(t.lifted.H == nil && t.lifted.Relation.Equal(t.claim.Relation)) {
		result.Lifted = &certificate.Certificate{Claim: *t.lifted}
	}

	conditionFails := slices.ContainsFunc(t.conditions, isFailed)
	if conditionFails && !t.isSettled() {
		attempt(t.decide)
	}
	if !t.isSettled() {
		attempt(t.scanOn)
	}
	if printed.wrong != nil && !t.isSettled() {
		// The relation may fail at a lower heap than the misprint.
		attempt(func() error { return t.scan(printed.wrong.Heap.Int64()) })
	}
	if t.holds {
		attempt(func() error { _, err := t.leastForm(); return err })
	}
	if t.holds && t.counterexample != nil {
		fault = errors.New("the relation was both proved and refuted")
	}

	result.Checks = slices.Concat(result.Checks, t.relationCheck(), printed.checks, t.leastCheck())
	result.Engine, result.Search = t.engineUsed(), t.search
	result.Counterexample = earlier(t.counterexample, printed.wrong)
	switch {
	case result.Counterexample != nil:
		result.Status, result.Message = Refuted, t.describe(result.Counterexample)+uncompared
	case slices.ContainsFunc(result.Checks, isFailed):
		result.Status, result.Message, result.Least = Rejected, t.describeRejection(result.Checks, open), t.least
	case methodProves && open == "":
		result.Status, result.Least = Proved, t.least
	default:
		result.Status, result.Message = Undecided, string(cmp.Or(open, "no rule applies"))
	}
	if result.Status == Refuted || result.Status == Rejected {
		attempt(func() (err error) { result.Repaired, err = t.repair(methodProves); return err })
	}
	return result, fault
}

func isFailed(c Check) bool { return !c.OK }

// earlier is the counterexample at the lower heap, and the first on a tie.
func earlier(a, b *Counterexample) *Counterexample {
	if a == nil || b != nil && b.Heap.Cmp(a.Heap) < 0 {
		return b
	}
	return a
}

// printedValues is what became of the values that the author printed.
type printedValues struct {
	checks []Check
	wrong  *Counterexample
}

func (t *trial) lastPrintedHeap() int64 { return t.claim.ValuesFrom + int64(len(t.claim.Values)) - 1 }

// comparePrinted compares as many printed values as are within reach, and
// returns a shortfall if that is not all of them.
func (t *trial) comparePrinted(printed *printedValues) error {
	from, last := t.claim.ValuesFrom, t.lastPrintedHeap()
	beyond := t.spanReach(t.claim.WithPass, last)
	if beyond != nil {
		beyond = shortfall("the values given cannot all be compared: " + beyond.Error())
		if last = min(last, t.affordable(t.claim.WithPass)); last < from {
			return beyond
		}
	}
	v, err := t.span(t.claim.WithPass, from, last)
	if err != nil {
		return err
	}
	check := Check{Name: "values", OK: true, Through: &last}
	check.Detail = fmt.Sprintf("the values given for heaps %d to %d are right", from, last)
	for heap := from; heap <= last && check.OK; heap++ {
		if given := t.claim.Values[heap-from]; given != v[heap-from] {
			check.OK, check.Heap, printed.wrong = false, new(heap), computedCounterexample(heap, given, v[heap-from])
			check.Detail = fmt.Sprintf("%s(%d) is given as %d, but is %d", t.letter(), heap, given, v[heap-from])
		}
	}
	printed.checks = []Check{check}
	return beyond
}

func (t *trial) leastCheck() []Check {
	if !t.options.RequireLeast || !t.holds || t.least == nil {
		return nil
	}
	stated := t.relation
	if stated.Saltus == 0 {
		stated = stated.Normal()
	}
	if stated.Equal(*t.least) {
		return []Check{{Name: "least", OK: true, Detail: "the claim is in its least form"}}
	}
	return []Check{{Name: "least", Detail: "the least form is " + t.least.String()}}
}
