package kernel

import (
	"math"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
)

// lifting proves a relation from its lift, if it also holds through one lifted period.
func (k checker) lifting(c certificate.Regularity, p plan.Lifting) (Outcome, error) {
	r := c.Relation
	if p.E < max(0, r.E) || p.M < 1 {
		return Outcome{}, needs("e′ ≥ max(e, 0) and m ≥ 1")
	}
	scanned, err := k.window(c, Sum(p.E, Times(p.M, r.P), r.P))
	if err != nil || scanned.Fact.IsFalse() {
		return scanned, err
	}
	relation, err := Lift(r, p.E, p.M)
	if err != nil {
		return Outcome{}, err
	}
	lift := certificate.Bare(c.Sequence, relation)
	out, err := k.check(lift, p.Lift)
	if err != nil || !out.Fact.IsTrue() {
		return scanned, err
	}
	return scanned.provedIf(c, p, out.Conditions...), nil
}

// implied proves a lift of a relation that is known to be true.
func (k checker) implied(c certificate.Regularity, p plan.Implied) (Outcome, error) {
	for _, fact := range k.known {
		if known, ok := fact.claim.(certificate.Regularity); ok && fact.holds && known.Sequence == c.Sequence && !known.AnyPreperiod && known.Relation.Implies(c.Relation) {
			return Outcome{Fact: proved(c, p)}, nil
		}
	}
	return Outcome{}, needs("a true relation that implies the claim")
}

// Lift returns (e, mp, ms, S′), where S′ holds every residue below mp that is in
// S mod p. S′ is written out, so the caller must first have read mp values.
func Lift(r certificate.Relation, e, m int64) (certificate.Relation, error) {
	r = r.Normal()
	if m > 1 && Times(m, max(r.P, r.Saltus)) == math.MaxInt64 {
		return r, needs("mp and ms below 2^63 - 1")
	}
	lifted := certificate.Relation{E: e, P: m * r.P, Saltus: m * r.Saltus, Residues: []int64{}}
	for start := int64(0); start < lifted.P && len(r.Residues) > 0; start += r.P {
		for _, residue := range r.Residues {
			lifted.Residues = append(lifted.Residues, start+residue)
		}
	}
	return lifted, nil
}
