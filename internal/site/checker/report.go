package checker

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/page"
	"github.com/mexcheck/mexcheck/internal/site/inbrowser"
	"github.com/mexcheck/mexcheck/internal/view"
)

const maxNote = 1000 // characters

// signedReport is a report that its key has signed, and that is about every input given.
type signedReport struct {
	*report.Report
	signer  report.PublicKey
	typed   *job.Typed     // what it is about that is in no file, if anything
	missing []report.Input // the files that it is about as well
}

// checkReport does what report check does without --replay, and lists the results of a report that it accepts.
func (s *Session) checkReport(ctx context.Context) (Answer, error) {
	r, err := s.request.openReport()
	if errors.Is(err, report.ErrNotAccepted) {
		return Answer{Summary: page.Summary{Headline: "not accepted", Notes: []string{view.Plain(err.Error())}}}, nil
	} else if err != nil {
		return Answer{}, err
	}
	if s.run.Summary, err = job.Recall(ctx, r.Report, nil, job.Each(s.add)); err != nil {
		return Answer{}, err
	}

	answer := Answer{Rows: page.RowsOf(s.run.Sample), IsGenuine: r.missing == nil}
	answer.Summary = page.Summary{
		Passes:   answer.IsGenuine && r.Verdict() == proof.Pass,
		Headline: fmt.Sprintf("genuine, and its verdict is %s", r.Verdict()),
		Totals:   view.Records(r.Tally()),
	}
	for _, input := range r.missing {
		answer.Summary.Headline = "signed by this key, but about inputs that you have not given"
		answer.Wanted = append(answer.Wanted, path.Base(input.Name))
	}
	notes := append(r.notes(), "The results below are the signer’s, and were not worked out again. The command mexcheck can replay them.")
	if listed := int64(len(s.run.Results)); listed < r.Tally().Total() {
		notes = append(notes, fmt.Sprintf("The table lists only %s of them.", view.Count(listed)))
	}
	for _, note := range notes {
		answer.Summary.Notes = append(answer.Summary.Notes, view.Text(note, maxNote))
	}
	return answer, nil
}

func (r Request) openReport() (opened signedReport, err error) {
	envelopes, keyFiles := r.filesOf("report"), r.filesOf("key")
	switch {
	case envelopes == nil:
		return opened, errors.New("none of these files is a signed report; add the report")
	case len(envelopes) > 1:
		return opened, errors.New("there is more than one report; remove all but one")
	case keyFiles == nil:
		return opened, errors.New("add the signer’s public key")
	}
	var keys []report.PublicKey
	for _, file := range keyFiles {
		some, err := report.ParsePublicKeys(file.Bytes)
		if err != nil {
			return opened, fmt.Errorf("%s: %s", file.Name, inbrowser.Reword(err.Error()))
		}
		keys = append(keys, some...)
	}
	if opened.Report, opened.signer, err = report.OpenAny(envelopes[0].Bytes, keys); err == nil {
		err = opened.match(r.filesOf("inputs"))
	}
	if err != nil {
		return opened, fmt.Errorf("%s: %w", envelopes[0].Name, err)
	}
	return opened, nil
}

// match holds the report against the files. That some are yet to come is no error.
func (r *signedReport) match(files []File) (err error) {
	if r.typed, err = job.TypedIn(r.Report); err != nil {
		return err
	}
	unused := map[string]int{}
	for _, file := range files {
		unused[fmt.Sprintf("%x", sha256.Sum256(file.Bytes))]++
	}
	given := job.Request{Inputs: inputsOf(files)}
	for _, subject := range r.Inputs {
		if unused[subject.SHA256] > 0 {
			unused[subject.SHA256]--
		} else if r.typed != nil && subject.Name == r.typed.Subject.Name {
			given.Inputs = append(given.Inputs, r.typed.Input())
		} else {
			r.missing = append(r.missing, subject)
		}
	}
	if r.missing != nil && !slices.ContainsFunc(slices.Collect(maps.Values(unused)), func(count int) bool { return count > 0 }) {
		return r.IsWhole()
	}
	_, err = job.Check(r.Report, given)
	return err
}

// notes say what the report is about, who signed it, and all that its verdict depends on.
func (r signedReport) notes() (notes []string) {
	switch {
	case r.missing != nil:
		var names []string
		for _, input := range r.missing {
			names = append(names, input.Name)
		}
		notes = append(notes, "To confirm it, add "+strings.Join(names, ", ")+".")
	case r.typed == nil:
		notes = append(notes, "It is about exactly the inputs given.")
	case len(r.Inputs) == 1:
		notes = append(notes, "It is about exactly the claims below, which are in no file.")
	default:
		notes = append(notes, fmt.Sprintf("It is about exactly the inputs given, and %s below that the signer typed.", view.Plural(int64(len(r.typed.Results)), "claim")))
	}
	notes = append(notes, fmt.Sprintf("It is signed by %s.", r.signer.ID()))
	if settings := r.settings(); settings != nil {
		notes = append(notes, "The signer’s settings: "+strings.Join(settings, "; ")+".")
	}
	if unchecked := view.UncheckedColumns(r.Inputs); unchecked != nil {
		notes = append(notes, "Columns not checked: "+strings.Join(unchecked, "; "))
	}
	if unknown := view.UnknownColumns(r.Inputs); unknown != nil {
		notes = append(notes, view.UnknownColumnsFail+": "+strings.Join(unknown, "; "))
	}
	return notes
}

// settings words the options that say how the inputs were read, and what passes.
func (r signedReport) settings() (settings []string) {
	o := r.Options
	add := func(isGiven bool, words ...any) {
		if isGiven {
			settings = append(settings, fmt.Sprint(words...))
		}
	}
	unsaid := map[bool]string{true: " where a record does not say"}[r.typed == nil || len(r.Inputs) > 1]
	add(o.WithPass != nil && !*o.WithPass, "no pass", unsaid)
	add(o.WithPass != nil && *o.WithPass, "a pass", unsaid)
	add(o.PassRule != "", "a pass is the ", o.PassRule, " pass", unsaid)
	add(o.Outcomes, "outcomes", unsaid)
	add(o.Misere, "misère play", unsaid)
	add(o.Heaps > 0, "only up to heap ", o.Heaps)
	add(o.Terms != "", "the terms of a list are the ", o.Terms, " heaps")
	add(o.Brackets != "", "square brackets mean: ", o.Brackets)
	add(o.AnyPreperiod, "a period with no e is claimed for some e")
	for _, field := range slices.Sorted(maps.Keys(o.BFile)) {
		add(true, fmt.Sprintf("a b-file’s %s is %q", field, o.BFile[field]))
	}
	for _, field := range slices.Sorted(maps.Keys(o.Columns)) {
		add(true, fmt.Sprintf("%s is read from %q", field, o.Columns[field]))
	}
	for _, name := range o.Ignore {
		add(true, fmt.Sprintf("%q is ignored", name))
	}
	add(o.AllowUnclaimed, "unclaimed rows are allowed")
	add(o.RequireLeast, "only the least form passes")
	return settings
}
