package format

import (
	"cmp"
	"context"
	"io"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/view"
)

// Totals is a [job.Sink] that writes only the counts which end a run.
type Totals struct {
	Out    io.Writer
	census view.Census
}

// Add counts a result.
func (t *Totals) Add(r proof.Result) error {
	t.census.Add(r)
	return nil
}

// Finish writes the counts.
func (t *Totals) Finish(_ context.Context, s job.Summary) error {
	text := resumedLine(s)
	for _, group := range t.census.Groups() {
		text += strings.Join(append([]string{group.Sentence}, view.Functions(group.Sentence)...), "\n") + "\n"
	}
	return t.write(text + strings.ToUpper(string(s.Verdict)) + ": " + view.Records(s.Tally) + "\n")
}

func (t *Totals) write(text string) error {
	_, err := io.WriteString(t.Out, text)
	return err
}

// Printer is a [job.Sink] that writes a lone result in full, and many briefly with their totals.
type Printer struct {
	Totals
	first  proof.Result // held until it is known whether it is alone
	count  int64
	unsaid Unsaid
}

// Add writes one result, or holds it.
func (p *Printer) Add(r proof.Result) error {
	p.census.Add(r)
	switch p.count++; p.count {
	case 1:
		p.first = r
		return nil
	case 2:
		return p.write(p.brief(p.first) + p.brief(r))
	}
	return p.write(p.brief(r))
}

func (p *Printer) brief(r proof.Result) string { return p.unsaid.Once(r, Brief(r)) }

// Finish writes what was held, or else the totals.
func (p *Printer) Finish(ctx context.Context, s job.Summary) error {
	if p.count == 1 {
		return p.write(Full(p.first) + resumedLine(s))
	}
	return cmp.Or(p.write(p.unsaid.Rest()+"\n"), p.Totals.Finish(ctx, s))
}

// Interrupted writes what was held, for a run that has no totals to end with.
func (p *Printer) Interrupted() error {
	if p.count != 1 {
		return p.write(p.unsaid.Rest())
	}
	return p.write(Brief(p.first))
}

func resumedLine(s job.Summary) string {
	if s.Resumed == 0 {
		return ""
	}
	return view.Resumed(s.Resumed) + ".\n"
}
