package view

import (
	"fmt"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/job"
)

// Run is a finished run of verify.
type Run struct {
	Sample
	job.Summary
	Version string
}

// Note is a remark on the whole run.
type Note struct {
	Text   string // our own words, with no markup
	Quoted string // users' text, if any, which follows a colon
}

func (n Note) String() string {
	if n.Quoted == "" {
		return n.Text + "."
	}
	return n.Text + ": " + n.Quoted
}

// NoClaim is why a run without a claim fails.
const NoClaim = "The inputs hold no claim, so nothing was proved"

const (
	maxNotesOfAKind = 20
	maxQuoted       = 500
)

// Headline is the verdict, with what it does not cover.
func (r Run) Headline() string {
	verdict := strings.ToUpper(string(r.Verdict))
	if r.Shard.Count > 0 {
		verdict += fmt.Sprintf(" for shard %d of %d only", r.Shard.Index, r.Shard.Count)
	}
	switch {
	case len(r.Regressions) > 0:
		verdict = "WORSE than the baseline; the verdict is " + string(r.Verdict)
	case r.IsCompared() && r.ExitStatus() == 0 && r.Verdict != proof.Pass:
		verdict += ", but no worse than the baseline"
	}
	return verdict
}

// Passes reports whether nothing in the run fails: no result, and no comparison with a baseline.
func (r Run) Passes() bool { return r.Verdict == proof.Pass && len(r.Regressions) == 0 }

// Totals counts the results, in a sentence.
func (r Run) Totals() string { return Records(r.Summary.Tally) }

// Notes say why a run fails when no result does, and what it passed over. They are few and short.
func (r Run) Notes() []Note {
	var notes []Note
	say := func(text string) { notes = append(notes, Note{Text: text}) }
	quote := func(text string, items []string) {
		for _, item := range items[:min(len(items), maxNotesOfAKind)] {
			notes = append(notes, Note{text, Text(item, maxQuoted)})
		}
		if more := len(items) - maxNotesOfAKind; more > 0 {
			say(fmt.Sprintf("%s: %s more, which standard error lists", text, Count(int64(more))))
		}
	}
	if r.Coverage.Claims == 0 {
		say(NoClaim)
	}
	if unknown := UnknownColumns(r.Coverage.Inputs); unknown != nil {
		quote(UnknownColumnsFail, unknown)
		say("Have each such column checked with --column, or passed over with --ignore")
	}
	if r.Shard.Count > 0 {
		say(fmt.Sprintf("This shard covers only %s of the %s", Count(r.Summary.Total()), Plural(r.Coverage.Records, "record")))
	}
	if r.Summary.Unclaimed > 0 && r.AllowUnclaimed {
		say("Rows that claim nothing were allowed, and nothing is proved of them")
	} else if r.Summary.Unclaimed > 0 {
		say("Rows that claim nothing fail the run, unless --allow-unclaimed is given")
	}
	if r.Summary.Resumed > 0 {
		say(Resumed(r.Summary.Resumed))
	}
	quote("Worse than the baseline", r.Regressions)
	quote("Columns not checked", UncheckedColumns(r.Coverage.Inputs))
	quote("The text above the header was taken as a title", r.Coverage.Titled)
	return notes
}

// Counts is a tally in words, such as "145 proved, 4 refuted".
func Counts(t proof.Tally) string {
	return Join(", ", Count(t.Proved)+" proved", CountsOf(t.Of, proof.Refuted, proof.Rejected, proof.Undecided, proof.Invalid, proof.Unclaimed))
}

// CountsOf words the counts of some statuses, but for those that are 0.
func CountsOf(count func(proof.Status) int64, statuses ...proof.Status) (text string) {
	for _, status := range statuses {
		if count(status) > 0 {
			text = Join(", ", text, Count(count(status))+" "+string(status))
		}
	}
	return text
}

// Records is a tally as a sentence, such as "149 records: 145 proved, 4 refuted."
func Records(t proof.Tally) string { return Plural(t.Total(), "record") + ": " + Counts(t) + "." }

// Resumed says how many results were not wholly computed by this run, without a full stop.
func Resumed(count int64) string {
	verb := map[bool]string{true: "rests", false: "rest"}[count == 1]
	return Plural(count, "result") + " " + verb + " on work that was read back from the --resume folder, and trusted"
}
