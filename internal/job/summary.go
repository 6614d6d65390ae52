package job

import (
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/report"
)

// Summary is what became of a job.
type Summary struct {
	proof.Tally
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
}
