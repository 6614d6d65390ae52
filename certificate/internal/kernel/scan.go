package kernel

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
)

// A theorem needs e ≥ 0. A claim with e = -1 also covers n = 0, so each rule scans the claim's own relation too.

// scan refutes a relation at its least counterexample, if that is at most heap Last.
func (k checker) scan(c certificate.Regularity, p plan.Scan) (Outcome, error) {
	r := c.Relation
	if p.Last < 0 || p.Last-r.P <= r.E {
		return Outcome{Through: r.E}, nil
	}
	first := r.E + 1
	v, err := k.Span(c.Sequence, first, p.Last)
	if err != nil {
		return Outcome{}, err
	}
	if n, found := firstBreak(r, first, v); found {
		at := computed(n+r.P, v[n-first]+r.Step(n), v[n-first+r.P])
		return Outcome{Fact: refuted(c, plan.Scan{Last: n + r.P}, at), Through: n}, nil
	}
	return Outcome{Through: p.Last - r.P}, nil
}

// firstBreak returns the least n ≥ first with v(n+p) ≠ v(n) + σ(n), among values that start at heap first.
func firstBreak(r certificate.Relation, first int64, v []uint64) (n int64, found bool) {
	step, isSapp := uint64(r.Saltus), len(r.Residues) > 0
	for i, later := range v[r.P:] {
		if isSapp {
			step = r.Step(first + int64(i))
		}
		if later != v[i]+step { // values and s are below 2^63, so their sum fits
			return first + int64(i), true
		}
	}
	return 0, false
}

// window scans a claim up to a heap that its theorem names, which may be past every limit.
func (k checker) window(c certificate.Regularity, last int64) (Outcome, error) {
	if last-c.Relation.P <= c.Relation.E { // an empty window, or a sum that stopped short
		if _, err := k.Span(c.Sequence, last, last); err != nil {
			return Outcome{}, err
		}
	}
	return k.scan(c, plan.Scan{Last: last})
}

// both returns G(0..last) and H(0..last), and the claim about H scanned that far.
func (k checker) both(c certificate.Regularity, last int64) (G, H []uint64, scanned Outcome, err error) {
	if H, err = k.Values(c.Sequence, last); err == nil {
		G, err = k.Values(c.Sequence.Plain(), last)
	}
	if err == nil {
		scanned, err = k.window(c, last)
	}
	return G, H, scanned, err
}

func everyHeap(int64) bool { return true }

// follows is the condition that v satisfies the relation at the chosen n with e < n ≤ through.
func follows(name string, r certificate.Relation, v []uint64, through int64, among func(n int64) bool) Condition {
	for from := r.E + 1; from <= through; {
		n, found := firstBreak(r, from, v[from:through+r.P+1])
		if !found {
			break
		}
		if from = n + 1; among(n) {
			return Condition{Name: name, Through: &through, Heap: new(n + r.P), Found: []uint64{v[n], v[n+r.P]}}
		}
	}
	return Condition{Name: name, OK: true, Through: &through}
}
