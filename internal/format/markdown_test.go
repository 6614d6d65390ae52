package format

import (
	"html"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/internal/testkit/runs"
	"github.com/mexcheck/mexcheck/internal/testkit/testtool"
	"github.com/mexcheck/mexcheck/internal/view"
)

func summaryOf(t *testing.T, run view.Run) string {
	t.Helper()
	var text strings.Builder
	if err := Markdown(&text, run); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// rendered is a summary as GitHub's own parser reads it.
func rendered(t *testing.T, run view.Run) string {
	t.Helper()
	parser := exec.Command(testtool.Need(t, "cmark-gfm"), "--unsafe", "-e", "table", "-e", "autolink", "-e", "strikethrough", "-e", "footnotes")
	parser.Stdin = strings.NewReader(summaryOf(t, run))
	page, err := parser.Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

// A text must change nothing but itself in the rendered summary.
func TestMarkdownUsersTextStaysText(t *testing.T) {
	const placeholder = "PLACEHOLDER"
	plain := html.UnescapeString(rendered(t, runs.Quoting(placeholder)))
	if got := strings.Count(plain, placeholder); got != 10 {
		t.Fatalf("users' text is in %d places, not 10:\n%s", got, plain)
	}
	check := func(text, shown string) {
		page := rendered(t, runs.Quoting(text))
		if diff := cmp.Diff(strings.ReplaceAll(plain, placeholder, shown), html.UnescapeString(page)); diff != "" {
			t.Errorf("%q: %s", text, diff)
		}
		if strings.Count(page, "<") != strings.Count(plain, "<") {
			t.Errorf("%q adds a tag:\n%s", text, page)
		}
	}
	for text, shown := range runs.Awkward {
		check(text, shown)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		text := []byte{'x'}
		for range 12 {
			const symbols = "```||\\\\ <>*&"
			text = slices.Insert(text, random.IntN(len(text)+1), symbols[random.IntN(len(symbols))])
		}
		check(string(text), string(text))
	}
}

func TestFailuresComeFirst(t *testing.T) {
	var results []proof.Result
	for _, status := range []proof.Status{proof.Proved, proof.Unclaimed, proof.Undecided, proof.Invalid, proof.Proved, proof.Rejected, proof.Refuted} {
		results = append(results, runs.Result(status))
	}
	page := rendered(t, runs.Run(1, results...))
	var got []string
	for _, match := range regexp.MustCompile(`<tr>\n<td>(?:<strong>)?(\w+)|<(details)>`).FindAllStringSubmatch(page, -1) {
		got = append(got, match[1]+match[2])
	}
	if diff := cmp.Diff(strings.Fields("refuted rejected invalid undecided details unclaimed proved"), got); diff != "" {
		t.Error(diff)
	}
	if !strings.Contains(page, "to keep this summary short: 1 proved.") {
		t.Errorf("the summary does not say what it leaves out:\n%s", page)
	}
}

func TestSummaryFitsGitHubsLimit(t *testing.T) {
	long := strings.Repeat("𝔾", 600)
	var results []proof.Result
	for _, status := range view.Statuses {
		r := runs.Result(status)
		r.ID, r.Source, r.Input, r.Message = long, long, long, long
		results = append(results, slices.Repeat([]proof.Result{r}, 600)...)
	}
	run := runs.Run(MaxMarkdownResults, results...)
	run.Regressions, run.Coverage.Titled = slices.Repeat([]string{long}, 1000), slices.Repeat([]string{long}, 1000)
	run.Coverage.Inputs = slices.Repeat([]report.Input{{Name: long, UncheckedColumns: run.Regressions[:2]}}, 1000)

	text := summaryOf(t, run)
	if len(text) > 1<<20 {
		t.Errorf("the summary has %d bytes", len(text))
	}
	listed := strings.Count(text, "| **refuted** |")
	leftOut := regexp.MustCompile(`short: (\d+) refuted, 600 rejected, 600 invalid, 600 undecided, 600 unclaimed, 600 proved\.`).FindStringSubmatch(text)
	if listed == 0 || leftOut == nil || leftOut[1] != strconv.Itoa(600-listed) {
		t.Errorf("it lists %d refuted claims of 600, and says that it leaves out %q", listed, leftOut)
	}
	if !strings.Contains(text, "Worse than the baseline: 980 more") {
		t.Error("it does not count the regressions that it leaves out")
	}
}
