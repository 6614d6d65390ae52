package page

import (
	"fmt"

	"github.com/mexcheck/mexcheck/internal/view"
)

// Summary is what stands above a run's table.
type Summary struct {
	Passes   bool          `json:"passes"`
	Headline string        `json:"headline"`
	Totals   string        `json:"totals"`
	Census   []view.Census `json:"census"`
	Notes    []string      `json:"notes"`
}

// SummaryOf summarises a run, and says which rows its table leaves out.
func SummaryOf(run view.Run) Summary {
	s := Summary{Passes: run.Passes(), Headline: run.Headline(), Totals: run.Totals(), Census: view.CensusOf(run.Summary)}
	for _, note := range run.Notes() {
		s.Notes = append(s.Notes, note.String())
	}
	if leftOut := run.LeftOut(run.Kept()); leftOut != "" {
		s.Notes = append(s.Notes, fmt.Sprintf("The table lists the first %s results of each status, and leaves out %s. The counts above include them.", view.Count(run.Limit), leftOut))
	}
	return s
}
