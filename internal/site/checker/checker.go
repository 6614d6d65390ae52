// Package checker does the jobs of the site's front page, with the command's own code.
// It runs in a browser's worker, which has one thread and no disk.
package checker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/page"
	"github.com/mexcheck/mexcheck/internal/site/inbrowser"
	"github.com/mexcheck/mexcheck/internal/view"
)

// Answer is what the page shows of a finished job.
type Answer struct {
	Fault     *Fault       `json:"fault,omitzero"` // in place of all the rest
	Summary   page.Summary `json:"summary"`
	Rows      []page.Row   `json:"rows"`
	Downloads []Download   `json:"downloads"`

	IsGenuine bool     `json:"isGenuine"` // of a report
	Wanted    []string `json:"wanted"`    // the files that a report is about, and that were not given
}

// Session holds the results of the latest job. It is not safe for concurrent use.
type Session struct {
	Progress func(inbrowser.Progress)
	Timeout  time.Duration // for each record

	request Request
	run     view.Run
	results []proof.Result // all of them as the command gives them, where run has a sample in the page's words
}

// Do does a job. Its error is for the visitor to read.
func (s *Session) Do(ctx context.Context, r Request) (Answer, error) {
	s.request, s.results = r, nil
	s.run = view.Run{Sample: view.Sample{Limit: page.MaxResults}}
	if r.Job == "report" {
		return s.checkReport(ctx)
	}
	run, err := r.job()
	if err != nil {
		return Answer{}, errors.New(inbrowser.Reword(err.Error()))
	}
	total, ok := run.Count(ctx, inbrowser.MaxRecords) // a short pattern can name millions of games
	if !ok {
		return Answer{}, cmp.Or(ctx.Err(), fmt.Errorf("undecided: this page takes at most %s records; the command mexcheck takes any number", view.Count(inbrowser.MaxRecords)))
	}
	tell := s.teller(total)
	run.Limits = proof.Options{Workers: 1, MaxMemory: inbrowser.MaxMemory, Timeout: s.Timeout, Progress: func(p proof.Progress) { tell(&p) }}
	s.run.Summary, err = job.Run(ctx, run, job.Each(s.add), job.Each(func(proof.Result) error { tell(nil); return nil }))
	if err != nil {
		return Answer{}, err
	}
	if r.Job != "file" && len(s.results) == 1 && s.results[0].Status == proof.Invalid {
		return Answer{Fault: faultOf(s.results[0])}, nil
	}
	summary := page.SummaryOf(s.run)
	if run.Reading.BFile != nil && !r.hasSavedValues(run.Reading) {
		summary.Notes = append(summary.Notes, "“Game” and “First heap” are for a b-file or a list. There is none here, so they were not used.")
	}
	if doubt := run.Reading.Brackets.Doubt(r.Fields["game"]); doubt != "" && r.Job == "solve" && r.Fields["for"] == "" {
		summary.Notes = append(summary.Notes, view.Plain(doubt)+"; it is read as a pattern.")
	}
	rewordEach(summary.Notes)
	if len(s.results) == 1 && !report.HasUnknownColumns(s.run.Coverage.Inputs) {
		summary.Headline, summary.Totals, summary.Census = string(s.results[0].Status), "", nil
	}
	if len(s.results) > 1 && r.Job == "solve" {
		summary.Headline = fmt.Sprintf("%s of %s games solved", view.Count(s.run.Summary.Proved), view.Count(total))
	}
	downloads := []Download{asJSON, asCSV}
	if s.run.Summary.Proved > 0 {
		downloads = append(downloads, asCoq)
	}
	return Answer{Summary: summary, Rows: page.RowsOf(s.run.Sample), Downloads: downloads}, nil
}

func (s *Session) add(result proof.Result) error {
	if len(s.results) < inbrowser.MaxRecords { // a report may hold more
		s.results = append(s.results, result)
		result.Message, result.Checks = inbrowser.Reword(result.Message), slices.Clone(result.Checks)
		for i := range result.Checks {
			result.Checks[i].Detail = inbrowser.Reword(result.Checks[i].Detail)
		}
		s.run.Sample.Add(result)
	}
	return nil
}

func rewordEach(messages []string) {
	for i := range messages {
		messages[i] = inbrowser.Reword(messages[i])
	}
}

// teller reports progress, at most ten times a second. It is given nil between records.
func (s *Session) teller(total int64) func(*proof.Progress) {
	var last time.Time
	return func(heaps *proof.Progress) {
		if time.Since(last) < 100*time.Millisecond {
			return
		}
		last = time.Now()
		p := inbrowser.ProgressOf(int64(len(s.results)), total)
		if total <= 1 && heaps != nil && s.request.Job != "solve" {
			p.Fraction = &heaps.Fraction
		}
		if heaps != nil && heaps.CountsMembers {
			p.Text += fmt.Sprintf("%s: %s of %s done.", view.Text(heaps.Subject, page.MaxCell), view.Count(heaps.Heap), view.Count(heaps.Last))
		} else if heaps != nil {
			p.Text += fmt.Sprintf("%s: at heap %s.", view.Text(heaps.Subject, page.MaxCell), view.Count(heaps.Heap))
		}
		s.Progress(p)
	}
}

// Detail describes the row at a position, and draws its plot.
func (s *Session) Detail(ctx context.Context, position int) (page.Detail, error) {
	if position < 0 || position >= len(s.run.Results) {
		return page.Detail{}, errors.New("these results have been replaced")
	}
	r := s.run.Results[position]
	d, err := page.DetailOf(ctx, r, page.NewPlotter(proof.DefaultMaxHeaps))
	rewordEach(d.Conclusions)
	if i := slices.IndexFunc(d.Snippets, func(s page.Snippet) bool { return s.File == page.RepairFile }); i >= 0 {
		d.Snippets[i].Check = AddressOf(r.Repaired.Claim)
	}
	if r.Status == proof.Undecided && r.Certificate != nil && s.request.Job != "report" {
		d.Snippets = append(d.Snippets, page.Snippet{Name: "The command has more time and memory", Text: s.commandFor(*r.Certificate)})
	}
	return d, err
}

// commandFor is the command, for a POSIX shell, that does one record's work.
func (s *Session) commandFor(c certificate.Certificate) string {
	if s.request.Job != "solve" {
		least := map[bool]string{true: " --require-least"}[s.request.Fields["require_least"] != ""]
		return `printf '%s\n' ` + read.ShellWord(c.Fingerprint()) + " | mexcheck verify -" + least
	}
	flags := map[string]string{"heap": " --with-pass", "one-time": " --with-pass --pass-rule one-time", "misere": " --misere"}[s.request.Fields["pass"]]
	sequence, _ := certificate.SequenceOf(c.Claim)
	game, members := sequence.Game.Name(), ""
	if family, ok := c.Claim.(certificate.Family); ok {
		sequence, game, members = family.Of(), family.Game().String(), " --for "+read.ShellWord(family.Loops().String())
		if where := family.Loops().Where().String(); where != "1" {
			members += " --where=" + read.ShellWord(where)
		}
	} else if quotient, ok := c.Claim.(certificate.Quotient); ok {
		game = quotient.Game.Name()
	}
	if sequence.IsMisere() {
		flags = " --outcomes --misere"
	} else if sequence.IsOutcomes() {
		flags += " --outcomes"
	}
	if heaps := s.request.Fields["heaps"]; heaps != "" {
		flags += " --heaps " + read.ShellWord(heaps)
	}
	return "mexcheck solve " + read.ShellWord(game) + members + flags
}
