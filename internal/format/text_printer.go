package format

import (
	"io"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/view"
)

// Printer writes a lone result in full, and many briefly with a count.
type Printer struct {
	Out   io.Writer
	first proof.Result // held until it is known whether it is alone
	count int64
}

// Print writes one result, or holds it.
func (p *Printer) Print(r proof.Result) (err error) {
	switch p.count++; p.count {
	case 1:
		p.first = r
	case 2:
		_, err = io.WriteString(p.Out, Brief(p.first)+Brief(r))
	default:
		_, err = io.WriteString(p.Out, Brief(r))
	}
	return err
}

// Finish writes what was held, or else the count.
func (p *Printer) Finish(summary job.Summary, verdict proof.Verdict) error {
	text := "\n" + Totals(summary, verdict)
	if p.count == 1 {
		text = Full(p.first) + resumedLine(summary)
	}
	_, err := io.WriteString(p.Out, text)
	return err
}

// Interrupted writes what was held, for a run that has no count to end with.
func (p *Printer) Interrupted() (err error) {
	if p.count == 1 {
		_, err = io.WriteString(p.Out, Brief(p.first))
	}
	return err
}

// Totals is the end of a run of many results.
func Totals(s job.Summary, verdict proof.Verdict) string {
	text := resumedLine(s)
	for _, census := range view.CensusOf(s) {
		text += census.Sentence + "\n"
	}
	return text + strings.ToUpper(string(verdict)) + ": " + view.Records(s.Tally) + "\n"
}

func resumedLine(s job.Summary) string {
	if s.Resumed == 0 {
		return ""
	}
	return view.Resumed(s.Resumed) + ".\n"
}
