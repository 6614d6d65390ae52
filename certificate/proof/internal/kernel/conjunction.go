package kernel

import (
	"errors"
	"reflect"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
)

// ErrContradiction means that two facts disagree, so that an engine or a rule is at fault.
var ErrContradiction = errors.New("a claim was both proved and refuted")

// Conjoin judges a whole regularity by facts about its parts: the relation, the
// printed values and the exceptions. It is true if all are, and the relation was
// proved by the method named. Facts about anything else are ignored.
func Conjoin(c certificate.Regularity, facts ...Fact) (Fact, error) {
	s := c.Sequence()
	relation, err := about(Bare(s, c.Relation), facts)
	if c.AnyPreperiod {
		relation = eventually(c, facts)
	}
	if relation.IsTrue() && !isNamed(c, relation.plan) {
		relation = Fact{}
	}
	parts := []Fact{relation}
	if len(c.Values) > 0 {
		values, valuesErr := about(Printed(s, c.ValuesFrom, c.Values), facts)
		parts, err = append(parts, values), errors.Join(err, valuesErr)
	}
	if c.Exceptions != nil {
		exceptions, exceptionsErr := about(exceptionsOf{s, c.Exceptions}, facts)
		parts, err = append(parts, exceptions), errors.Join(err, exceptionsErr)
	}
	if c.ExceptionCount != nil {
		count, countErr := about(exceptionCountOf{s, *c.ExceptionCount}, facts)
		parts, err = append(parts, count), errors.Join(err, countErr)
	}
	if err != nil {
		return Fact{}, err
	}
	return conjunction(c, parts...), nil
}

// ConjoinRow refutes a row that claims no relation, if the values in it are wrong. Nothing proves one.
func ConjoinRow(c certificate.Unclaimed, values Fact) Fact {
	if c.Printed == nil || !values.Refutes(*c.Printed) {
		return Fact{}
	}
	return conjunction(c, values)
}

// conjunction is true, by the first part's plan, if every part is. It is false
// if some part is, at the lowest of their counterexamples and the first on a tie.
func conjunction(claim certificate.Claim, parts ...Fact) Fact {
	whole := proved(claim, parts[0].plan)
	for _, part := range parts {
		at, soFar := part.counterexample, whole.counterexample
		switch {
		case part.IsFalse() && (!whole.IsFalse() || at != nil && (soFar == nil || at.Heap.Cmp(soFar.Heap) < 0)):
			whole = refuted(claim, part.plan, at)
		case !part.IsTrue() && whole.IsTrue():
			whole = Fact{}
		}
	}
	return whole
}

// about returns the first of the facts that is about a claim.
func about(claim any, facts []Fact) (found Fact, err error) {
	for _, fact := range facts {
		switch {
		case fact.claim == nil || found.claim != nil && found.holds == fact.holds || !fact.isAbout(claim):
		case found.claim == nil:
			found = fact
		default:
			return Fact{}, ErrContradiction
		}
	}
	return found, nil
}

// eventually decides a relation that is claimed for some e. It holds exactly
// when it is a lift of the least form.
func eventually(c certificate.Regularity, facts []Fact) Fact {
	for _, fact := range facts {
		if least, ok := fact.regularity(); ok && fact.isLeast && least.Sequence() == c.Sequence() {
			claimed := c.Relation
			claimed.E = least.Relation.E
			return Fact{claim: c, holds: least.Relation.Implies(claimed)}
		}
	}
	return Fact{}
}

// isNamed reports whether a plan applies the certificate's method to the numbers given.
func isNamed(c certificate.Regularity, p plan.Plan) (ok bool) {
	switch c.Method {
	case "", certificate.Auto:
		ok = c.H == nil
	case certificate.Theorem1:
		ok = c.H != nil && p == plan.Theorem1{H: *c.H}
	case certificate.Corollary1:
		ok = reflect.DeepEqual(p, plan.Corollary1{H: c.H})
	case certificate.GuySmith:
		_, ok = p.(plan.GuySmith)
	case certificate.Automaton:
		_, ok = p.(plan.Automaton)
	}
	return ok
}
