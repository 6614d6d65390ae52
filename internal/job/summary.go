package job

import (
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
)

// Kind is a kind of regularity.
type Kind string

// The kinds, in the order in which they are shown.
const (
	Periodic           Kind = "periodic"
	ArithmeticPeriodic Kind = "arithmetic periodic"
	Sapp               Kind = "sapp regular"

	// Formulas are told apart by the functions that they use.
	Ruler        Kind = "with a ruler (lowbit)"
	PowersOfTwo  Kind = "with exceptions at powers of two (ispow2)"
	OtherFormula Kind = "with neither lowbit nor ispow2"
)

// KindOf classes a relation by what it says, however it is written.
func KindOf(r certificate.Relation) Kind {
	switch {
	case r.IsPeriodic():
		return Periodic
	case len(r.Residues) == 0:
		return ArithmeticPeriodic
	}
	return Sapp
}

// KindOfFormula classes a formula by how it is written.
func KindOfFormula(f certificate.Formula) Kind {
	switch {
	case strings.Contains(f.Expression.String(), "lowbit"):
		return Ruler
	case strings.Contains(f.Expression.String(), "ispow2"):
		return PowersOfTwo
	}
	return OtherFormula
}

// Summary counts results by status, and the proved ones by the kind and saltus of their least form.
type Summary struct {
	proof.Tally
	Kinds    map[Kind]int64
	Saltuses map[int64]int64 // of those that climb
	Resumed  int64
}

// Add counts one result.
func (s *Summary) Add(r proof.Result) {
	s.Tally.Add(r.Status)
	if r.Resumed {
		s.Resumed++
	}
	if r.Status != proof.Proved {
		return
	}
	if s.Kinds == nil {
		s.Kinds, s.Saltuses = map[Kind]int64{}, map[int64]int64{}
	}
	if r.Least() == nil {
		if r.Certificate != nil {
			if f, ok := r.Certificate.Claim.(certificate.Formula); ok {
				s.Kinds[KindOfFormula(f)]++
			}
		}
		return
	}
	s.Kinds[KindOf(*r.Least())]++
	if r.Least().Saltus > 0 {
		s.Saltuses[r.Least().Saltus]++
	}
}
