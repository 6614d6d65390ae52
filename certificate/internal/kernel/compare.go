package kernel

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
)

// compare refutes printed values at the first that is wrong, and proves them only if it read them all.
func (k checker) compare(c certificate.Values, p plan.Scan) (Outcome, error) {
	if p.Last < c.ValuesFrom || p.Last > c.Last() {
		return Outcome{}, needs("a last heap among those printed")
	}
	v, err := k.Span(c.Sequence, c.ValuesFrom, p.Last)
	if err != nil {
		return Outcome{}, err
	}
	out := Outcome{Conditions: []Condition{{Name: "values", OK: true, Through: new(p.Last)}}}
	for i, actual := range v {
		if heap := c.ValuesFrom + int64(i); c.Values[i] != actual {
			out.Conditions[0].OK, out.Conditions[0].Heap = false, &heap
			out.Fact = refuted(c, plan.Scan{Last: heap}, computed(heap, c.Values[i], actual))
			return out, nil
		}
	}
	if p.Last == c.Last() {
		out.Fact = proved(c, p)
	}
	return out, nil
}
