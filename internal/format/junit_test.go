package format

import (
	"bytes"
	"encoding/xml"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/testkit/runs"
	"github.com/mexcheck/mexcheck/internal/view"
)

// node is any element, as a consumer would meet it.
type node struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Children   []node     `xml:",any"`
	Text       string     `xml:",chardata"`
}

func (n node) attribute(name string) string {
	if i := slices.IndexFunc(n.Attributes, func(a xml.Attr) bool { return a.Name.Local == name }); i >= 0 {
		return n.Attributes[i].Value
	}
	return ""
}

// allowed is a part of what junit-10.xsd lets each element hold.
var allowed = map[string]string{
	"testsuites": "name tests failures errors testsuite",
	"testsuite":  "name tests failures errors skipped testcase system-out",
	"testcase":   "name classname failure error skipped",
	"failure":    "type message", "error": "type message", "skipped": "type message",
}

func checkSchema(t *testing.T, n node) {
	t.Helper()
	var names []string
	for _, a := range n.Attributes {
		names = append(names, a.Name.Local)
	}
	for _, child := range n.Children {
		names = append(names, child.XMLName.Local)
		checkSchema(t, child)
	}
	for _, name := range names {
		if !slices.Contains(strings.Fields(allowed[n.XMLName.Local]), name) {
			t.Errorf("%s may not hold %s", n.XMLName.Local, name)
		}
	}
}

// suiteOf returns the suite, whose last child is its output.
func suiteOf(t *testing.T, run view.Run) node {
	t.Helper()
	var text bytes.Buffer
	var root node
	if err := JUnit(&text, run); err != nil {
		t.Fatal(err)
	}
	if err := xml.Unmarshal(text.Bytes(), &root); err != nil {
		t.Fatal(err)
	}
	checkSchema(t, root)
	return root.Children[0]
}

func runOf(limit int64, statuses ...proof.Status) view.Run {
	var results []proof.Result
	for _, status := range statuses {
		results = append(results, runs.Result(status))
	}
	return runs.Run(limit, results...)
}

func TestOutcomes(t *testing.T) {
	allowing := func(run view.Run) view.Run { run.AllowUnclaimed = true; return run }
	regressed, emptyShard := runOf(9, proof.Proved), runOf(9)
	regressed.Regressions = []string{"0.07 is gone"}
	emptyShard.Shard, emptyShard.Coverage.Claims = proof.Shard{Index: 2, Count: 2}, 1
	for name, c := range map[string]struct {
		run              view.Run
		outcomes, totals string // totals are of tests, failures, errors and skipped
	}{
		"each status":       {runOf(9, view.Statuses...), "failure failure error error error pass", "6 2 3 0"},
		"unclaimed allowed": {allowing(runOf(9, proof.Proved, proof.Unclaimed)), "pass skipped", "2 0 0 1"},
		"no claim":          {allowing(runOf(9, proof.Unclaimed)), "skipped error", "2 0 1 1"},
		"no record":         {runOf(9), "error", "1 0 1 0"},
		"a lost claim":      {regressed, "pass failure", "2 1 0 0"},
		"an empty shard":    {emptyShard, "skipped", "1 0 0 1"},
		"past the limit":    {runOf(1, proof.Proved, proof.Proved, proof.Proved, proof.Refuted, proof.Refuted), "pass failure failure pass", "4 2 0 0"},
	} {
		suite := suiteOf(t, c.run)
		var outcomes, totals []string
		for _, test := range suite.Children[:len(suite.Children)-1] {
			outcome := "pass"
			if len(test.Children) > 0 {
				outcome = test.Children[0].XMLName.Local
			}
			outcomes = append(outcomes, outcome)
		}
		for _, total := range []string{"tests", "failures", "errors", "skipped"} {
			totals = append(totals, suite.attribute(total))
		}
		if diff := cmp.Diff([]string{c.outcomes, c.totals}, []string{strings.Join(outcomes, " "), strings.Join(totals, " ")}); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestRepeatedClaimsHaveDistinctNames(t *testing.T) {
	cases := suiteOf(t, runOf(9, proof.Proved, proof.Refuted)).Children
	want := []string{"0.77: e = 70, p = 12", "0.77: e = 70, p = 12 [2]"}
	if diff := cmp.Diff(want, []string{cases[0].attribute("name"), cases[1].attribute("name")}); diff != "" {
		t.Error(diff)
	}
}

func TestJUnitUsersTextStaysText(t *testing.T) {
	for text, shown := range runs.Awkward {
		children := suiteOf(t, runs.Quoting(text)).Children
		claim, columns, baseline, output := children[0], children[1], children[2], children[3]
		failure := claim.Children[0]
		for _, got := range []string{claim.attribute("name"), claim.attribute("classname"), failure.attribute("message"), failure.Text, columns.Children[0].Text, baseline.Children[0].Text, output.Text} {
			if !strings.Contains(got, shown) {
				t.Errorf("%q is not in %q", shown, got)
			}
		}
	}
}
