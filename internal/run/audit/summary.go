package audit

import (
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
	if r.Status != proof.Proved || r.Least == nil {
		return
	}
	if s.Kinds == nil {
		s.Kinds, s.Saltuses = map[Kind]int64{}, map[int64]int64{}
	}
	s.Kinds[KindOf(*r.Least)]++
	if r.Least.Saltus > 0 {
		s.Saltuses[r.Least.Saltus]++
	}
}
