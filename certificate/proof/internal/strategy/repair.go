package strategy

import (
	"math"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/values"
)

// A repair is a courtesy, so its search is kept short.
const (
	repairHeaps = 2048
	repairNodes = 200_000
)

// Repair returns a certificate that passes, as near to the failing one as it can, or nil.
func Repair(session *values.Session, c certificate.Regularity, f *Findings, requireLeast bool) (*certificate.Regularity, error) {
	session = session.Aside()
	repaired, proof, err := repairRelation(session, c, f, requireLeast)
	if err != nil || !proof.IsTrue() {
		return nil, err
	}
	if len(c.Values) > 0 {
		repaired.ValuesFrom = c.ValuesFrom
		if repaired.Values, err = TrueValues(session, kernel.Printed(c.Sequence(), c.ValuesFrom, c.Values)); err != nil {
			return nil, err
		}
	}
	if c.Exceptions != nil {
		repaired.Exceptions, err = kernel.Exceptions(session, proof, min(math.MaxInt32, len(c.Exceptions)+MaxListedExceptions))
		if err != nil {
			return nil, err
		}
		if len(repaired.Exceptions) > len(c.Exceptions)+MaxListedExceptions {
			repaired.Exceptions = nil
		}
	}
	if c.ExceptionCount != nil {
		most := min(math.MaxInt32-MaxListedExceptions, int(*c.ExceptionCount)) + MaxListedExceptions
		heaps, err := kernel.Exceptions(session, proof, most)
		if err != nil || len(heaps) > most {
			return nil, err
		}
		repaired.ExceptionCount = new(int64(len(heaps)))
	}
	return &repaired, nil
}

// repairRelation also returns a true relation of the sequence, unless it found no repair.
func repairRelation(session *values.Session, c certificate.Regularity, f *Findings, requireLeast bool) (certificate.Regularity, kernel.Fact, error) {
	s, found := c.Sequence(), f.Relation
	least := kernel.Bare(s, kernel.FromZero(found.Least.Relation()).Normal())
	lifted, isLifted := Lifted(c, found.Rule)
	switch {
	case found.Least.IsTrue() && (c.AnyPreperiod || found.Fact.IsFalse()):
		return least, found.Least, nil
	case f.ByMethod.Fact.IsTrue() && !requireLeast:
		return c, found.Fact, nil
	case found.Fact.IsTrue() && isLifted && !requireLeast:
		return lifted, found.Fact, nil
	case found.Fact.IsTrue():
		// Auto may need other heaps than the claim did, and they may be out of reach.
		if !found.Least.IsTrue() || least.Relation.Equal(c.Relation) && c.Method == certificate.Auto {
			return least, found.Least, nil
		}
		again := inquire(session, s, least.Relation)
		err := again.auto()
		return least, again.Fact, err
	}
	own, err := searchForRepair(session.AsideWithin(repairNodes), s, c.Relation)
	return kernel.Bare(s, own.fact.Relation()), own.fact, err
}

func searchForRepair(session *values.Session, s certificate.Sequence, r certificate.Relation) (regular, error) {
	heaps := max(repairHeaps, powerOfTwoAbove(kernel.Times(3, kernel.Sum(max(0, r.E), r.P))))
	if s.Game.IsOctal() {
		heaps = max(heaps, 2*repairHeaps)
	}
	if G := kernel.Plain(s); s.WithPass { // nothing can be proved of H unless G settles, which is cheaper to learn
		if own, err := ownRegularity(session, G, min(heaps, session.QuickHeaps(G))); err != nil || !own.fact.IsTrue() {
			return regular{}, err
		}
	}
	return ownRegularity(session, s, min(heaps, session.QuickHeaps(s)))
}

// Lifted is the certificate to which a plan for a claim applied its rule, if the plan lifts.
func Lifted(c certificate.Regularity, p plan.Plan) (_ certificate.Regularity, ok bool) {
	lifting, ok := p.(plan.Lifting)
	if !ok {
		return c, false
	}
	r, err := kernel.Lift(c.Relation, lifting.E, lifting.M)
	lifted := kernel.Bare(c.Sequence(), r)
	switch rule := lifting.Lift.(type) {
	case plan.Theorem1:
		lifted.Method, lifted.H = certificate.Theorem1, &rule.H
	case plan.Corollary1:
		lifted.Method = certificate.Corollary1
	}
	return lifted, err == nil
}
