package page

import (
	"fmt"
	"maps"
	"slices"

	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/view"
)

// Summary is what stands above a run's table.
type Summary struct {
	Passes   bool     `json:"passes"`
	Headline string   `json:"headline"`
	Totals   string   `json:"totals"`
	Census   []Census `json:"census"`
	Notes    []string `json:"notes"`
}

// Census counts the proved results in one way.
type Census struct {
	Name   string  `json:"name"`
	Counts []count `json:"counts"`
}

type count struct {
	Label  string `json:"label"`
	Count  string `json:"count"`
	Filter string `json:"filter"` // finds just the rows counted
}

// SummaryOf summarises a run, and says which rows its table leaves out.
func SummaryOf(run view.Run) Summary {
	s := Summary{Passes: run.Passes(), Headline: run.Headline(), Totals: run.Totals(), Census: CensusOf(run.Summary)}
	for _, note := range run.Notes() {
		s.Notes = append(s.Notes, note.String())
	}
	if leftOut := run.LeftOut(run.Kept); leftOut != "" {
		s.Notes = append(s.Notes, fmt.Sprintf("The table lists the first %s results of each status, and leaves out %s. The counts above include them.", view.Count(run.Limit), leftOut))
	}
	return s
}

var formulaFilters = map[job.Kind]string{job.Ruler: "formula:lowbit", job.PowersOfTwo: "formula:ispow2", job.OtherFormula: "formula:other"}

// CensusOf counts the proved regularities by the kind and the saltus of their least form, and the formulas by kind.
func CensusOf(s job.Summary) []Census {
	kinds, saltuses := Census{Name: "Proved, by least form"}, Census{Name: "By saltus"}
	for _, kind := range []job.Kind{job.Periodic, job.ArithmeticPeriodic, job.Sapp} {
		if n := s.Kinds[kind]; n > 0 {
			kinds.Counts = append(kinds.Counts, count{string(kind), view.Count(n), string(kind)})
		}
	}
	for _, saltus := range slices.Sorted(maps.Keys(s.Saltuses)) {
		saltuses.Counts = append(saltuses.Counts, count{fmt.Sprint(saltus), view.Count(s.Saltuses[saltus]), fmt.Sprint("saltus ", saltus)})
	}
	formulas := Census{Name: "Proved by a formula"}
	for _, kind := range []job.Kind{job.Ruler, job.PowersOfTwo, job.OtherFormula} {
		if n := s.Kinds[kind]; n > 0 {
			formulas.Counts = append(formulas.Counts, count{string(kind), view.Count(n), formulaFilters[kind]})
		}
	}
	return slices.DeleteFunc([]Census{kinds, saltuses, formulas}, func(c Census) bool { return c.Counts == nil })
}
