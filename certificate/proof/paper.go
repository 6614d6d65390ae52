package proof

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/window"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/search"
)

// paperHeaps is the last heap that Theorem 1 or Corollary 1 reads.
func paperHeaps(code engine.Code, method certificate.Method, r certificate.Relation) int64 {
	if method == certificate.Theorem1 {
		return window.Theorem1Heaps(code, r)
	}
	return window.Corollary1Heaps(code, r)
}

// paperConditions evaluates the conditions of the rule that c names. c has e ≥ 0.
func (s *sequences) paperConditions(c certificate.Regularity) (conditions []Check, H []uint64, err error) {
	G, H, err := s.both(paperHeaps(c.Game, c.Method, c.Relation))
	switch {
	case err != nil:
		return nil, nil, err
	case c.Method == certificate.Theorem1:
		return window.Theorem1(c.Game, c.Relation, *c.H, G, H), H, nil
	}
	return window.Corollary1(c.Game, c.Relation, c.H, G, H), H, nil
}

// applyPaper applies Theorem 1 or Corollary 1, as the certificate names it.
// Every condition is evaluated, even of a claim already seen to be false.
func (t *trial) applyPaper() error {
	literal := t.claim
	literal.Relation, t.method = t.relation, t.claim.Method
	if literal.Method == certificate.Theorem1 {
		t.conditions = window.Theorem1WithoutValues(literal.Game, literal.Relation, *literal.H)
	}
	if err := t.scan(paperHeaps(literal.Game, literal.Method, literal.Relation)); err != nil {
		return err
	}
	conditions, _, err := t.paperConditions(literal)
	if err != nil {
		return err
	}
	t.conditions, t.holds = conditions, t.counterexample == nil && window.AllHold(conditions)
	return nil
}

// liftToPaper settles a claim about an octal game with a pass, by a lift that
// Theorem 1 or Corollary 1 accepts. The claim's first period has been scanned.
func (t *trial) liftToPaper() error {
	underlying, err := t.underlying()
	if err != nil || t.isSettled() {
		return err
	}
	lifted, err := t.proposeLift(underlying.relation)
	if err != nil {
		return err
	}
	if err := t.scan(paperHeaps(lifted.Game, lifted.Method, lifted.Relation)); err != nil || t.counterexample != nil {
		return err
	}
	conditions, H, err := t.paperConditions(lifted)
	if err != nil {
		return err
	}
	if window.AllHold(conditions) && window.Lowers(t.claim.Relation, lifted.Relation, H) {
		t.holds, t.method, t.conditions, t.lifted = true, lifted.Method, conditions, &lifted
	}
	return nil
}

// proposeLift is not trusted: liftToPaper checks what it returns.
func (t *trial) proposeLift(underlying certificate.Relation) (certificate.Regularity, error) {
	r := t.relation.Normal()
	lifted := certificate.Regularity{Game: t.claim.Game, WithPass: true, Method: certificate.Corollary1}
	e, p0 := max(r.E, underlying.E), underlying.P
	m := search.CommonMultiple(r.P, p0)
	if r.Saltus > 0 {
		G, H, err := t.aside().both(e + max(r.P, p0))
		if err != nil {
			return lifted, err
		}
		lifted.Method, lifted.H = certificate.Theorem1, new(int64)
		m, *lifted.H = search.Theorem1Lift(r, e, p0, t.claim.Game.K(), G, H)
	}
	// The size is checked before S is written out.
	size := certificate.Relation{E: e, P: window.Times(m, r.P)}
	if err := t.reach(true, paperHeaps(lifted.Game, lifted.Method, size)); err != nil {
		return lifted, err
	}
	lifted.Relation = window.Lift(r, e, m)
	return lifted, nil
}
