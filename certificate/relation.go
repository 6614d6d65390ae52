package certificate

import (
	"fmt"
	"slices"
	"strings"
)

// Relation is the statement (e, p, s, S) about a sequence v: for every n > e,
// v(n+p) = v(n) if n mod p is in S, and v(n+p) = v(n) + s otherwise.
type Relation struct {
	E        int64   `json:"e"`
	P        int64   `json:"p"`
	Saltus   int64   `json:"s"`
	Residues []int64 `json:"S"` // in increasing order
}

// InS reports whether n mod p is in S, for n ≥ 0.
func (r Relation) InS(n int64) bool {
	if len(r.Residues) == 0 {
		return false
	}
	_, found := slices.BinarySearch(r.Residues, n%r.P)
	return found
}

// Step is what the relation adds between heaps n and n+p: 0 or s.
func (r Relation) Step(n int64) uint64 {
	if r.InS(n) {
		return 0
	}
	return uint64(r.Saltus)
}

// IsPeriodic reports whether no residue climbs.
func (r Relation) IsPeriodic() bool { return r.Saltus == 0 || int64(len(r.Residues)) == r.P }

// Normal is the same statement, with a periodic one written as s = 0 and S empty.
func (r Relation) Normal() Relation {
	if r.IsPeriodic() {
		r.Saltus, r.Residues = 0, nil
	}
	if r.Residues == nil {
		r.Residues = []int64{}
	}
	return r
}

// FromZero is the relation with e ≥ 0, which every theorem needs.
func (r Relation) FromZero() Relation {
	r.E = max(0, r.E)
	return r
}

// Equal reports whether two relations have the same four parts.
func (r Relation) Equal(other Relation) bool {
	return r.E == other.E && r.P == other.P && r.Saltus == other.Saltus && slices.Equal(r.Residues, other.Residues)
}

// Implies reports whether every sequence that satisfies r satisfies other.
func (r Relation) Implies(other Relation) bool {
	r, other = r.Normal(), other.Normal()
	if other.E < r.E || other.P%r.P != 0 {
		return false
	}
	m := other.P / r.P
	return other.Saltus%m == 0 && other.Saltus/m == r.Saltus &&
		int64(len(other.Residues)) == m*int64(len(r.Residues)) &&
		!slices.ContainsFunc(other.Residues, func(residue int64) bool { return !r.InS(residue) })
}

// String writes the relation for a person, leaving out s = 0 and an empty S.
func (r Relation) String() string {
	text := fmt.Sprintf("e = %d, p = %d", r.E, r.P)
	if r.Saltus != 0 {
		text += fmt.Sprintf(", s = %d", r.Saltus)
	}
	if len(r.Residues) > 0 {
		text += ", S = {" + strings.ReplaceAll(strings.Trim(fmt.Sprint(r.Residues), "[]"), " ", ", ") + "}"
	}
	return text
}

func (r Relation) validate() error {
	switch {
	case r.E < -1:
		return fieldError("e", "must be at least -1, not %d", r.E)
	case r.P < 1:
		return fieldError("p", "must be at least 1, not %d", r.P)
	case r.Saltus < 0:
		return fieldError("s", "must be at least 0, not %d", r.Saltus)
	case !slices.IsSorted(r.Residues):
		return fieldError("S", "must be in increasing order")
	}
	for i, residue := range r.Residues {
		if residue < 0 || residue >= r.P {
			return fieldError("S", "%d is not a residue from 0 to p - 1 = %d", residue, r.P-1)
		}
		if i > 0 && residue == r.Residues[i-1] {
			return fieldError("S", "holds %d twice", residue)
		}
	}
	if r.Saltus == 0 && len(r.Residues) > 0 && int64(len(r.Residues)) < r.P {
		return fieldError("S", "holds only some residues although s is 0; is the saltus missing? (s is the saltus, S the residues)")
	}
	return nil
}
