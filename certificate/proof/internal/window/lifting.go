package window

import "github.com/mexcheck/mexcheck/certificate"

// Lift returns (e, mp, ms, S'), where S' holds every residue below mp that is
// in S mod p. The caller has bounded mp and ms.
func Lift(r certificate.Relation, e, m int64) certificate.Relation {
	r = r.Normal()
	lifted := certificate.Relation{E: e, P: m * r.P, Saltus: m * r.Saltus, Residues: []int64{}}
	for start := int64(0); start < lifted.P && len(r.Residues) > 0; start += r.P {
		for _, residue := range r.Residues {
			lifted.Residues = append(lifted.Residues, start+residue)
		}
	}
	return lifted
}

// Lowers reports whether r follows from lifted, which is known to hold of v for
// ever: lifted must be a lift of r, and r must hold through one lifted period.
// It reads v up to heap e' + p' + p.
func Lowers(r, lifted certificate.Relation, v []uint64) bool {
	if !r.Implies(lifted) {
		return false
	}
	_, failed := FirstFailure(r, v, lifted.E+lifted.P)
	return !failed
}
