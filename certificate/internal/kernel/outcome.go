package kernel

import (
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/monoid"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
)

// Outcome is what a rule found. Only its facts decide anything; the rest is to be shown.
type Outcome struct {
	Fact  Fact // about the claim
	Least Fact // its least form, or that of its sequence, if the rule came by it

	Basis      Basis
	Conditions []Condition
	Through    int64            // a relation or a formula was compared with the values for e < n ≤ Through
	Nodes      int64            // that the automaton visited
	Quotient   *monoid.Decision // without its tables if the claim is true
}

// Condition is one hypothesis of a rule.
type Condition struct {
	Name    string
	OK      bool
	Through *int64   // the end of the window of n, if it scans one
	Heap    *int64   // where it fails, if it fails at a heap
	Found   []uint64 // the values that decided it
}

// AllHold reports whether no condition fails.
func AllHold(conditions []Condition) bool {
	return !slices.ContainsFunc(conditions, func(c Condition) bool { return !c.OK })
}

// provedIf adds a rule's conditions to a scan, and proves the claim if nothing fails.
func (scanned Outcome) provedIf(c certificate.Regularity, p plan.Plan, conditions ...Condition) Outcome {
	scanned.Conditions = conditions
	if !scanned.Fact.IsFalse() && AllHold(conditions) {
		scanned.Fact = proved(c, p)
	}
	return scanned
}
