package checker

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/internal/format"
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/page"
	"github.com/mexcheck/mexcheck/internal/view"
)

// checkReport does what report check does without --replay, and lists the results of a report that it accepts.
func (s *Session) checkReport(ctx context.Context) (Answer, error) {
	r, signer, depth, err := s.request.openReport()
	if errors.Is(err, report.ErrNotAccepted) {
		return Answer{Summary: page.Summary{Headline: "not accepted", Notes: []string{view.Plain(err.Error())}}}, nil
	} else if err != nil {
		return Answer{}, err
	}
	if s.run.Summary, err = job.Recall(ctx, r, nil, job.Each(s.add)); err != nil {
		return Answer{}, err
	}

	summary := page.Summary{
		Passes:   depth == format.InputsChecked && r.Verdict() == proof.Pass,
		Headline: fmt.Sprintf("genuine, and its verdict is %s", r.Verdict()),
		Notes:    strings.Split(strings.TrimSpace(format.CheckedReport(r, signer, depth)), "\n"),
	}
	if depth == format.SignatureChecked {
		summary.Headline = "signed by this key, but about inputs that you have not given"
	}
	summary.Notes = append(summary.Notes, "The results below are the signer’s, and were not worked out again. mexcheck report check --replay does that.")
	if listed := int64(len(s.run.Results)); listed < r.Tally().Total() {
		summary.Notes = append(summary.Notes, fmt.Sprintf("The table lists only %s of them.", view.Count(listed)))
	}
	return Answer{Summary: summary, Rows: page.RowsOf(s.run.Sample)}, nil
}

func (r Request) openReport() (opened *report.Report, signer report.PublicKey, depth format.Depth, err error) {
	envelope := slices.IndexFunc(r.Files, func(f File) bool { return f.Field == "report" })
	key := slices.IndexFunc(r.Files, func(f File) bool { return f.Field == "key" })
	if envelope < 0 || key < 0 {
		return nil, signer, "", errors.New("choose both a report and its signer’s public key")
	}
	keys, err := report.ParsePublicKeys(r.Files[key].Bytes)
	if err != nil {
		return nil, signer, "", fmt.Errorf("%s: %w", r.Files[key].Name, err)
	}
	given, depth := job.Request{Inputs: r.files("inputs")}, format.InputsChecked
	if games := r.lines("games"); games != nil {
		given.Inputs = append(given.Inputs, job.Games(games))
	}
	if given.Inputs == nil {
		depth = format.SignatureChecked
	}
	if opened, signer, err = report.OpenAny(r.Files[envelope].Bytes, keys); err == nil {
		_, err = job.Check(opened, given)
	}
	if err != nil {
		return nil, signer, "", fmt.Errorf("%s: %w", r.Files[envelope].Name, err)
	}
	return opened, signer, depth, nil
}
