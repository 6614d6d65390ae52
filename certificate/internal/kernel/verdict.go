package kernel

import (
	"cmp"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
)

// Goal is what must be shown for a pass.
type Goal struct {
	Claim certificate.Claim
	Least bool // the claim must also be in its least form
}

// Part is one of the things that a claim may say.
type Part int

// The parts of a claim.
const (
	Core       Part = iota // what a rule decides, such as its relation
	Printed                // its values
	Exceptions             // its list of exceptions, or its count of them
)

// Verdict is what some facts say of a goal. The zero Verdict says nothing.
type Verdict struct {
	origin    *Kernel
	goal      Goal
	isTrue    bool // every part is
	falsehood Fact // about the part that refutes the claim
	falsePart Part
	basis     Basis

	core, least, exceptions Fact
	isLeast                 bool
	listed, counted         Comparison
}

// Decide judges a goal by facts about its parts, and ignores facts about
// anything else. A claim is true if every part is, and its core was proved by
// the method that it names. It is false if some part is, at the lowest of their
// counterexamples and the first on a tie.
func (c *Checker) Decide(goal Goal, facts ...Fact) (v Verdict, err error) {
	if err := cmp.Or(c.admit(facts), certificate.Certificate{Claim: goal.Claim}.Validate()); err != nil {
		return Verdict{}, err
	}
	goal.Claim = certificate.Meaning(certificate.Clone(goal.Claim))
	v = Verdict{origin: c.kernel, goal: goal, isTrue: true, isLeast: true}

	core, printed := goal.Claim.Parts()
	regularity, isRegularity := goal.Claim.(certificate.Regularity)
	if core != nil {
		v.least, v.isLeast = leastForm(core, facts)
		if regularity.AnyPreperiod {
			v.core = eventually(core.(certificate.Regularity), v.least)
		} else if v.core, err = about(core, facts); err != nil {
			return Verdict{}, err
		}
		v.conjoin(Core, v.core)
	}
	if printed != nil {
		values, err := about(*printed, facts)
		if err != nil {
			return Verdict{}, err
		}
		v.conjoin(Printed, values)
	}
	if isRegularity {
		v.isTrue = v.isTrue && isNamed(regularity, v.core.plan)
		v.exceptions = exceptionsOf(regularity.Sequence, facts)
	}
	if regularity.Exceptions != nil {
		v.listed = judgeExceptions(regularity.Exceptions, v.exceptions)
		v.conjoin(Exceptions, v.listed.Fact)
	}
	if regularity.ExceptionCount != nil {
		v.counted = countExceptions(*regularity.ExceptionCount, v.exceptions)
		v.conjoin(Exceptions, v.counted.Fact)
	}
	if goal.Least {
		v.basis = v.basis.with(v.least.basis)
	}
	return v, nil
}

func (v *Verdict) conjoin(part Part, fact Fact) {
	v.isTrue, v.basis = v.isTrue && fact.holds, v.basis.with(fact.basis)
	at, hasHeap := fact.found.(*Counterexample)
	soFar, hadHeap := v.falsehood.found.(*Counterexample)
	if fact.IsFalse() && (!v.falsehood.IsFalse() || hasHeap && (!hadHeap || at.Heap.Cmp(soFar.Heap) < 0)) {
		v.falsehood, v.falsePart = fact, part
	}
}

// eventually decides a relation that is claimed for some e. It holds exactly
// when it is a lift of the least form.
func eventually(c certificate.Regularity, least Fact) Fact {
	if !least.holds {
		return Fact{}
	}
	own, claimed := least.Relation(), c.Relation
	claimed.E = own.E
	return Fact{origin: least.origin, claim: c, holds: own.Implies(claimed), basis: least.basis}
}

// isNamed reports whether a plan applies the certificate's method to the numbers given.
func isNamed(c certificate.Regularity, p plan.Plan) (ok bool) {
	switch c.Method {
	case "", certificate.Auto:
		return c.H == nil
	case certificate.GuySmith:
		_, ok = p.(plan.GuySmith)
	case certificate.Automaton:
		_, ok = p.(plan.Automaton)
	default:
		named, isWindow := plan.Named(c)
		ok = isWindow && p == named
	}
	return ok
}

// Passes reports whether the goal is met, with nothing assumed.
func (v Verdict) Passes() bool {
	return v.isTrue && (v.isLeast || !v.goal.Least) && v.basis.Assumed == Link{}
}

// PassesAsLeast reports whether the goal is met, and demands the least form.
func (v Verdict) PassesAsLeast() bool { return v.goal.Least && v.Passes() }

// Refutes reports whether the claim is false, with nothing assumed.
func (v Verdict) Refutes() bool { return v.falsehood.IsFalse() && v.basis.Assumed == Link{} }

// Discharge returns the verdict with nothing assumed, if the links chain to what it assumes.
func (v Verdict) Discharge(links ...Link) (Verdict, error) {
	if err := Chain(v.basis.Assumed, links); err != nil {
		return Verdict{}, err
	}
	v.basis.Assumed = Link{}
	return v, nil
}

// Basis is what the verdict rests on.
func (v Verdict) Basis() Basis { return v.basis }

// Falsehood is the part that refutes the claim, and the fact that says so.
func (v Verdict) Falsehood() (Part, Fact) { return v.falsePart, v.falsehood }

// Core is the fact about the claim's core, by whatever method.
func (v Verdict) Core() Fact { return v.core }

// Least is the least form, if it is known, and whether the claim is in it.
func (v Verdict) Least() (_ Fact, isLeast bool) { return v.least, v.isLeast }

// Exceptions is the fact that lists the sequence's exceptions, and what follows of the claim's own list and count.
func (v Verdict) Exceptions() (actual Fact, listed, counted Comparison) {
	return v.exceptions, v.listed, v.counted
}

// Fact is that the whole claim is true, if the verdict passes.
func (v Verdict) Fact() Fact {
	if !v.Passes() {
		return Fact{}
	}
	return Fact{claim: v.goal.Claim, holds: true}
}
