// Package plan holds plans: plain data that says which rules to apply to a
// claim, and with which numbers. Anyone may write one, and nobody trusts it.
// The kernel follows a plan to a fact, and the Coq export prints it.
package plan

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/class"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/pump"
)

// Plan is one of this package's types. Each is named for the kernel's rule.
type Plan interface {
	// Method is what a result calls the rule.
	Method() certificate.Method
}

// Scan compares a claim with the true values up to heap Last. It proves only
// printed values and lists of losing heaps, and only if it reaches their last heap.
type Scan struct{ Last int64 }

// GuySmith decides a periodic claim about a finite code without a pass.
type GuySmith struct {
	OnePass bool  // read the values once, from a trail; only for an octal game
	RaiseTo int64 // in one pass: after a counterexample, try again with each e up to this
}

// ShorterWindow is GuySmith in one pass, which stops sooner if the engine's reach allows.
type ShorterWindow struct{ RaiseTo int64 }

// AllButWindow decides a claim about an all-but game without a pass, with S empty.
type AllButWindow struct{}

// OneTimeWindow proves a periodic claim about a finite code with the one-time pass.
type OneTimeWindow struct{}

// Corollary1 is Horrocks and Nowakowski's. It needs no h, and checks one that is given.
type Corollary1 struct {
	H    int64
	HasH bool
}

// Theorem1 is Horrocks and Nowakowski's.
type Theorem1 struct{ H int64 }

// Lifting proves a relation from its lift, whose e is E and whose p and s are M times the claim's.
type Lifting struct {
	E, M int64
	Lift Plan
}

// Automaton decides a relation by the carry automaton, on its lift to this E
// and P. For a formula, P only splits the heaps into families.
type Automaton struct {
	E, P       int64
	Underlying *Lemma // of G; needed exactly when there is a pass
	MaxNodes   int64  // lowers the limit, unless it is 0
	Nodes      int64  // the rule ignores this, and sets it in the plan of a true Fact, for Coq
}

// Lemma is a relation that a rule relies on, and the way to prove it.
type Lemma struct {
	Relation certificate.Relation
	Plan     Plan
}

// AsRelation decides a formula by deciding the relation that it obeys.
type AsRelation Lemma

// OutcomeWindow decides a period of outcomes that follow from those before them. Its fields are those of GuySmith.
type OutcomeWindow GuySmith

// Premise is a relation, a formula or a quotient that a rule relies on, and the way to prove it.
type Premise struct {
	Claim certificate.Claim
	Plan  Plan
}

// Zeros decides a relation or a formula of outcomes, from a premise that says which heaps are losing: about
// the nim-values, the misère quotient, or the outcomes themselves. P only splits the heaps into families for a formula.
type Zeros struct {
	Premise
	P int64
}

// IdleMoves proves two games equal. The other's first Zeros heaps past 0 have the value 0, and the game's first Zeros + shift.
type IdleMoves struct{ Zeros int64 }

// Transfer decides whether two games are equal, from a relation or a formula of the
// other. Moved decides what that would then say of the game itself.
type Transfer struct {
	Premise
	Moved Plan
}

// Pumping proves an endless family on these classes, which leaves finitely many members to be checked one by one.
type Pumping []PumpedClass

// PumpedClass is a class with its plan. One that holds no member needs none.
type PumpedClass struct {
	class.Class
	Plan pump.Plan
}

// Genus computes a position's genus from its options.
type Genus struct{}

// Quotient completes a claim's presentation, and makes the transition test.
type Quotient struct {
	// The rule ignores these, and sets them in the plan of its Fact, for Coq. They are 0 if it made no table.
	Order, Transitions int
}

// Least draws the least form of a claim that is known to be true.
type Least struct{}

// Implied proves a relation from a known one of which it is a lift.
type Implied struct{}

// Exceptions lists those of a relation that is known to be true, and stops after Most + 1.
type Exceptions struct{ Most int }

func (Scan) Method() certificate.Method          { return certificate.Scan }
func (GuySmith) Method() certificate.Method      { return certificate.GuySmith }
func (ShorterWindow) Method() certificate.Method { return certificate.GuySmith }
func (AllButWindow) Method() certificate.Method  { return certificate.AllButWindow }
func (OneTimeWindow) Method() certificate.Method { return certificate.OneTimeWindow }
func (Corollary1) Method() certificate.Method    { return certificate.Corollary1 }
func (Theorem1) Method() certificate.Method      { return certificate.Theorem1 }
func (p Lifting) Method() certificate.Method     { return MethodOf(p.Lift) }
func (Automaton) Method() certificate.Method     { return certificate.Automaton }
func (p AsRelation) Method() certificate.Method  { return MethodOf(p.Plan) }
func (OutcomeWindow) Method() certificate.Method { return certificate.OutcomeWindow }
func (Zeros) Method() certificate.Method         { return certificate.Zeros }
func (IdleMoves) Method() certificate.Method     { return certificate.IdleMoves }
func (Transfer) Method() certificate.Method      { return certificate.Transfer }
func (Pumping) Method() certificate.Method       { return certificate.Pumping }
func (Genus) Method() certificate.Method         { return certificate.GenusSearch }
func (Quotient) Method() certificate.Method      { return certificate.TransitionTest }
func (Least) Method() certificate.Method         { return certificate.Scan }
func (Implied) Method() certificate.Method       { return certificate.Scan }
func (Exceptions) Method() certificate.Method    { return certificate.Scan }

// MethodOf is the plan's method. Without a plan, values can only have been compared.
func MethodOf(p Plan) certificate.Method {
	if p == nil {
		return certificate.Scan
	}
	return p.Method()
}

// Named is the plan that applies a certificate's own window rule to its numbers as they stand, if it names one.
func Named(c certificate.Regularity) (_ Plan, ok bool) {
	switch {
	case c.Method == certificate.Theorem1 && c.H != nil:
		return Theorem1{H: *c.H}, true
	case c.Method == certificate.Corollary1 && c.H != nil:
		return Corollary1{H: *c.H, HasH: true}, true
	case c.Method == certificate.Corollary1:
		return Corollary1{}, true
	}
	return nil, false
}
