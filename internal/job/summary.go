package job

import (
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/report"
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

// Summary is what became of a job. It counts results by status, and the proved ones by the kind and saltus of their least form.
type Summary struct {
	proof.Tally
	Kinds     map[Kind]int64
	Saltuses  map[int64]int64 // of those that climb
	Resumed   int64
	Segmented int64 // checked between waypoints

	Coverage       Coverage
	Shard          proof.Shard // of the records
	AllowUnclaimed bool
	Verdict        proof.Verdict // which no baseline changes
	HasBaseline    bool
	Regressions    []string       // from the baseline; they hold users' text
	Report         *report.Report // if there is one
}

func (s *Summary) conclude(coverage Coverage, baseline *Baseline) {
	if s.Coverage, s.Verdict = coverage, proof.Fail; s.ExitStatus() == 0 {
		s.Verdict = proof.Pass
	}
	if baseline != nil {
		s.HasBaseline, s.Regressions = true, baseline.regressions()
	}
}

// ExitStatus is 0 exactly when the job passes, or meets its baseline.
func (s Summary) ExitStatus() int {
	tally := s.Tally
	if s.IsCompared() { // so only a regression fails, as a refutation does
		tally = proof.Tally{Refuted: int64(len(s.Regressions))}
	}
	return report.ExitStatus(tally, s.Coverage.Claims, s.AllowUnclaimed, s.Coverage.Inputs)
}

// IsCompared reports whether a baseline decides. It excuses no invalid record, and not the lack of a claim.
func (s Summary) IsCompared() bool { return s.HasBaseline && s.Invalid == 0 && s.Coverage.Claims > 0 }

// IsEmpty reports whether the job read nothing but invalid records, which always fails it.
func (s Summary) IsEmpty() bool { return s.Coverage.Claims == 0 && s.Total() == s.Invalid }

// Add counts one result.
func (s *Summary) Add(r proof.Result) {
	s.Tally.Add(r.Status)
	if r.Segments != nil {
		s.Segmented++
	}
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
