// Package window holds the rules that prove a relation for every heap from a
// bounded window of values. SPEC.md states and proves each of them.
//
// In every rule e ≥ 0, G and H hold the true values from heap 0, and they reach
// the heap that the rule's Heaps function names. A rule given fewer values
// panics; it never checks less.
package window

import (
	"fmt"
	"math"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
)

// Check is one condition of a rule.
type Check struct {
	Name    string `json:"name"`
	OK      bool   `json:"ok"`
	Detail  string `json:"detail"`
	Through *int64 `json:"through,omitzero"` // the end of the window of n, if it scans one
	Heap    *int64 `json:"heap,omitzero"`    // where it fails, if it fails at a heap
}

// AllHold reports whether there are checks and none fails.
func AllHold(checks []Check) bool {
	return len(checks) > 0 && !slices.ContainsFunc(checks, func(c Check) bool { return !c.OK })
}

// Sum adds numbers ≥ 0, and stops at 2^63 - 1, which no run can reach.
func Sum(terms ...int64) int64 {
	var total int64
	for _, term := range terms {
		total += min(term, math.MaxInt64-total)
	}
	return total
}

// Times multiplies numbers ≥ 0, and stops where [Sum] does.
func Times(a, b int64) int64 {
	if b != 0 && a > math.MaxInt64/b {
		return math.MaxInt64
	}
	return a * b
}

// FirstFailure returns the least n, with e < n ≤ through, at which v breaks the relation.
func FirstFailure(r certificate.Relation, v []uint64, through int64) (n int64, found bool) {
	return firstFailureAmong(r, v, through, everyHeap)
}

func everyHeap(int64) bool { return true }

func firstFailureAmong(r certificate.Relation, v []uint64, through int64, among func(n int64) bool) (int64, bool) {
	for n := r.E + 1; n <= through; n++ {
		// Values and s are below 2^63, so their sum fits.
		if v[n+r.P] != v[n]+r.Step(n) && among(n) {
			return n, true
		}
	}
	return 0, false
}

// relationCheck is the condition that the sequence v, called letter, satisfies
// the relation at the chosen n of a window. The statement says so in words.
func relationCheck(name, statement, letter string, r certificate.Relation, v []uint64, through int64, among func(int64) bool) Check {
	n, failed := firstFailureAmong(r, v, through, among)
	if !failed {
		return Check{Name: name, OK: true, Detail: statement, Through: &through}
	}
	detail := fmt.Sprintf("needs %s, but %s(%d) = %d and %s(%d) = %d", statement, letter, n, v[n], letter, n+r.P, v[n+r.P])
	return Check{Name: name, Detail: detail, Through: &through, Heap: new(n + r.P)}
}

// largest returns the largest v(n) over the chosen n ≤ through, and the first heap that has it.
func largest(v []uint64, through int64, among func(int64) bool) (value uint64, heap int64) {
	for n := range through + 1 {
		if v[n] > value && among(n) {
			value, heap = v[n], n
		}
	}
	return value, heap
}
