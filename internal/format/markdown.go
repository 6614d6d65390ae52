package format

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/view"
)

// MaxMarkdownResults is the most results of one status that are listed.
const MaxMarkdownResults = 500

const (
	// GitHub drops a step's summary that is over 1 MiB. The difference is room for the closing lines.
	maxBytes         = 1_000_000
	maxMarkdownCell  = 300
	maxMarkdownCases = 50
	maxCensus        = 2000

	tableHead = "| Status | Claim | Finding | Where |\n|---|---|---|---|\n"
)

// Markdown writes the summary, then the failures, and then the other results folded away.
func Markdown(w io.Writer, run view.Run) error {
	var text strings.Builder
	fmt.Fprintf(&text, "## mexcheck: %s\n\n%s\n\n", run.Headline(), run.Totals())
	for _, group := range run.Census.Groups() {
		text.WriteString(view.Text(group.Sentence, maxCensus) + "\n\n")
	}
	if notes := run.Notes(); len(notes) > 0 {
		for _, note := range notes {
			note.Quoted = code(note.Quoted)
			fmt.Fprintf(&text, "- %s\n", note)
		}
		text.WriteString("\n")
	}

	var failures, others strings.Builder
	var listed proof.Tally
	for _, i := range run.FailuresFirst() {
		r := run.Results[i]
		line := markdownRow(view.Of(r))
		if text.Len()+failures.Len()+others.Len()+len(line) > maxBytes {
			break
		}
		if listed.Add(r.Status); r.Verdict == proof.Fail {
			failures.WriteString(line)
		} else {
			others.WriteString(line)
		}
	}
	if leftOut := run.LeftOut(listed); leftOut != "" {
		fmt.Fprintf(&text, "**Left out** of the lists, to keep this summary short: %s. `verify --json` lists every result.\n\n", leftOut)
	}
	if failures.Len() > 0 {
		fmt.Fprintf(&text, "### Failures\n\n%s%s\n", tableHead, &failures)
	}
	if others.Len() > 0 {
		fmt.Fprintf(&text, "<details><summary>%s</summary>\n\n%s%s\n</details>\n\n", view.CountsOf(listed.Of, proof.Unclaimed, proof.Proved), tableHead, &others)
	}
	fmt.Fprintf(&text, "Written by mexcheck %s. This summary is not the signed report.\n", code(run.Version))
	_, err := io.WriteString(w, text.String())
	return err
}

func markdownRow(c view.Card) string {
	status := string(c.Status)
	if c.Verdict == proof.Fail {
		status = "**" + status + "**"
	}
	claim := view.Join(" ", markdownCell(c.Claim.Title()), markdownCell(c.Claim.Line()))
	finding := markdownCell(c.Reason())
	if c.Status == proof.Proved {
		for _, remark := range c.Remarks {
			finding += "<br>" + markdownCell(remark)
		}
	}
	if rows, notes := c.Cases(maxMarkdownCases); len(rows) > 2 { // the claim has said a lone case
		for _, row := range rows[1:] {
			finding += "<br>" + markdownCell("e = "+row[1]+", p = "+row[2]) + " for " + markdownCell(row[0])
		}
		finding += "<br>" + strings.Join(notes, " ")
	}
	if c.Repaired != nil {
		finding += "<br>What passes: " + markdownCell(c.Repair())
	}
	where := view.Join("<br>", markdownCell(view.Origin(c.Result)), markdownCell(c.ID), markdownCell(c.Source))
	return fmt.Sprintf("| %s | %s | %s | %s |\n", status, claim, finding, where)
}

// markdownCell escapes pipes too, since a table is cut into cells before code spans are read.
func markdownCell(text string) string {
	return strings.ReplaceAll(code(view.Text(text, maxMarkdownCell)), "|", `\|`)
}

// code puts one line of text in a code span. Backslashes would not do: GitHub
// finds addresses, mentions and emoji in the text that they leave.
func code(text string) string {
	if strings.TrimSpace(text) == "" {
		return ""
	}
	// The shortest fence that will do, since GitHub's parser takes no fence of over 80.
	fence, runs := "`", strings.FieldsFunc(text, func(r rune) bool { return r != '`' })
	for slices.Contains(runs, fence) {
		fence += "`"
	}
	if len(runs) > 0 || text != strings.TrimSpace(text) {
		text = " " + text + " " // one space comes off each end
	}
	return fence + text + fence
}
