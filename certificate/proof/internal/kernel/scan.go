package kernel

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
)

// FromZero is the relation with e ≥ 0, which every theorem needs. A claim with
// e = -1 also covers n = 0, so each rule scans the claim's own relation too.
func FromZero(r certificate.Relation) certificate.Relation {
	r.E = max(0, r.E)
	return r
}

// scan refutes a relation at its least counterexample, if that is at most heap Last.
func (k checker) scan(c certificate.Regularity, p plan.Scan) (Outcome, error) {
	r := c.Relation
	if p.Last < 0 || p.Last-r.P <= r.E {
		return Outcome{Through: r.E}, nil
	}
	first := r.E + 1
	v, err := k.Span(c.Sequence(), first, p.Last)
	if err != nil {
		return Outcome{}, err
	}
	for n := first; n <= p.Last-r.P; n++ {
		// Values and s are below 2^63, so their sum fits.
		if expected, actual := v[n-first]+r.Step(n), v[n-first+r.P]; expected != actual {
			return Outcome{Fact: refuted(c, plan.Scan{Last: n + r.P}, computed(n+r.P, expected, actual)), Through: n}, nil
		}
	}
	return Outcome{Through: p.Last - r.P}, nil
}

// window scans a claim up to a heap that its theorem names, which may be past every limit.
func (k checker) window(c certificate.Regularity, last int64) (Outcome, error) {
	if last-c.Relation.P <= c.Relation.E { // an empty window, or a sum that stopped short
		if _, err := k.Span(c.Sequence(), last, last); err != nil {
			return Outcome{}, err
		}
	}
	return k.scan(c, plan.Scan{Last: last})
}

// both returns G(0..last) and H(0..last), and the claim about H scanned that far.
func (k checker) both(c certificate.Regularity, last int64) (G, H []uint64, scanned Outcome, err error) {
	if H, err = k.Values(c.Sequence(), last); err == nil {
		G, err = k.Values(Plain(c.Sequence()), last)
	}
	if err == nil {
		scanned, err = k.window(c, last)
	}
	return G, H, scanned, err
}

func everyHeap(int64) bool { return true }

// follows is the condition that v satisfies the relation at the chosen n with e < n ≤ through.
func follows(name string, r certificate.Relation, v []uint64, through int64, among func(n int64) bool) Condition {
	for n := r.E + 1; n <= through; n++ {
		if v[n+r.P] != v[n]+r.Step(n) && among(n) {
			return Condition{Name: name, Through: &through, Heap: new(n + r.P), Found: []uint64{v[n], v[n+r.P]}}
		}
	}
	return Condition{Name: name, OK: true, Through: &through}
}
