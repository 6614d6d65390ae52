package kernel

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
)

// Printed is the claim that these are a sequence's values from heap first on.
func Printed(s engine.Sequence, first int64, values []uint64) certificate.Values {
	return certificate.Values{Game: s.Game, WithPass: s.WithPass, PassRule: s.PassRule, Values: values, ValuesFrom: first}
}

// LastHeap is that of the last value printed.
func LastHeap(c certificate.Values) int64 { return c.ValuesFrom + int64(len(c.Values)) - 1 }

// compare refutes printed values at the first that is wrong, and proves them only if it read them all.
func (k checker) compare(c certificate.Values, p plan.Compare) (Outcome, error) {
	if p.Last < c.ValuesFrom || p.Last > LastHeap(c) {
		return Outcome{}, needs("a last heap among those printed")
	}
	v, err := k.Span(c.Sequence(), c.ValuesFrom, p.Last)
	if err != nil {
		return Outcome{}, err
	}
	out := Outcome{Conditions: []Condition{{Name: "values", OK: true, Through: &p.Last}}}
	for i, actual := range v {
		if heap := c.ValuesFrom + int64(i); c.Values[i] != actual {
			out.Conditions[0].OK, out.Conditions[0].Heap = false, &heap
			out.Fact = refuted(c, plan.Compare{Last: heap}, computed(heap, c.Values[i], actual))
			return out, nil
		}
	}
	if p.Last == LastHeap(c) {
		out.Fact = proved(c, p)
	}
	return out, nil
}
