package format

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/view"
)

// MaxJUnitResults is the most results of one status that get a test case each. One more case stands for the rest.
const MaxJUnitResults = 100_000

// MaxJUnitBytes is the largest file that GitLab reads.
const MaxJUnitBytes = 30_000_000

const (
	maxName    = 200
	maxMessage = 1000
	wholeRun   = "mexcheck" // the class of the cases that are about no one record
)

type totals struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
}

type testSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	totals
	Suite *testSuite `xml:"testsuite"`
}

type testSuite struct {
	totals
	Skipped int         `xml:"skipped,attr"`
	Cases   []*testCase `xml:"testcase"`
	Output  string      `xml:"system-out"`

	uses map[[2]string]int // of each class and name
}

type testCase struct {
	Class   string   `xml:"classname,attr"`
	Name    string   `xml:"name,attr"`
	Outcome *outcome // nil for a pass
	Output  string   `xml:"system-out,omitempty"`
}

// outcome repeats its message in its text, which is all that GitLab shows.
type outcome struct {
	XMLName xml.Name
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// verdict is the name of an outcome's element.
type verdict string

const (
	passed  verdict = ""
	failure verdict = "failure"
	errored verdict = "error"
	skipped verdict = "skipped"
)

// JUnit writes the run. Whatever fails it is a failure or an error.
func JUnit(w io.Writer, run view.Run) error {
	suite := &testSuite{totals: totals{Name: "mexcheck"}, uses: map[[2]string]int{}}
	if run.Shard.Count > 0 {
		suite.Name += fmt.Sprintf(", shard %d of %d", run.Shard.Index, run.Shard.Count)
	}
	for _, r := range run.Results {
		c, v := view.Of(r), verdictOf(r.Status, run.AllowUnclaimed)
		if added := suite.add(view.Text(r.Input, maxName), caseName(c), v); v == passed {
			// These are kept out of the name, which must stay as it was.
			added.Output = view.Text(view.Join("; ", strings.Join(c.Remarks, "; "), c.Claim.DefaultPass()), maxName)
			if r.Family != nil && r.Family.Theorem != nil {
				added.Output = Full(r)
			}
		} else {
			added.explain(string(r.Status), view.Text(view.Of(r).Message, maxMessage), Full(r))
		}
	}
	suite.addWholeRun(run)

	lines := []string{run.Headline() + ". " + run.Totals()}
	for _, note := range run.Notes() {
		lines = append(lines, note.String())
	}
	suite.Output = strings.Join(lines, "\n")

	text, err := xml.MarshalIndent(testSuites{totals: suite.totals, Suite: suite}, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}

func verdictOf(status proof.Status, allowUnclaimed bool) verdict {
	switch {
	case status == proof.Proved:
		return passed
	case status == proof.Refuted, status == proof.Rejected:
		return failure
	case status == proof.Unclaimed && allowUnclaimed:
		return skipped
	}
	return errored
}

// caseName leaves out the line where it can, so that a claim keeps its history when rows move.
func caseName(c view.Card) string {
	name := view.Origin(c.Result)
	if c.Certificate != nil {
		name = view.Text(c.Claim.Subject, maxName) + ": " + c.Claim.Numbers
	}
	name = view.Text(name, 2*maxName)
	if c.ID != "" {
		name += " (" + view.Text(c.ID, maxName) + ")"
	}
	return name
}

// addWholeRun adds a case for each thing that matters and has no result of its own.
func (s *testSuite) addWholeRun(run view.Run) {
	add := func(name string, v verdict, kind, message string) {
		s.add(wholeRun, name, v).explain(kind, message, message)
	}
	for _, status := range view.Statuses {
		if rest := run.All.Of(status) - run.Limit; rest > 0 {
			add(view.Count(rest)+" more "+string(status), verdictOf(status, run.AllowUnclaimed), string(status), "These are not listed one by one; verify --json lists every result.")
		}
	}
	if run.Coverage.Claims == 0 {
		add("the inputs hold a claim", errored, "no claim", view.NoClaim+".")
	}
	if unknown := view.UnknownColumns(run.Coverage.Inputs); unknown != nil {
		add("every column is checked", errored, "unknown columns", view.UnknownColumnsFail+": "+view.Text(strings.Join(unknown, "; "), maxMessage))
	}
	if len(run.Regressions) > 0 {
		var lines []string
		for _, regression := range run.Regressions[:min(len(run.Regressions), MaxJUnitResults)] {
			lines = append(lines, view.Text(regression, maxMessage))
		}
		message := view.Plural(int64(len(run.Regressions)), "regression") + " from the baseline"
		s.add(wholeRun, "nothing is worse than in the baseline", failure).explain("baseline", message, message+":\n"+strings.Join(lines, "\n"))
	}
	if len(s.Cases) == 0 { // a file without a case can be taken for a broken one
		add("the shard holds a record", skipped, "empty shard", "No record falls to this shard.")
	}
}

// add numbers a repeated name, since GitLab keeps only the first case of each name.
func (s *testSuite) add(class, name string, v verdict) *testCase {
	key := [2]string{class, name}
	if s.uses[key]++; s.uses[key] > 1 {
		name += fmt.Sprintf(" [%d]", s.uses[key])
	}
	c := &testCase{Class: class, Name: name}
	if v != passed {
		c.Outcome = &outcome{XMLName: xml.Name{Local: string(v)}}
	}
	s.Cases = append(s.Cases, c)
	s.Tests++
	switch v {
	case failure:
		s.Failures++
	case errored:
		s.Errors++
	case skipped:
		s.Skipped++
	}
	return c
}

func (c *testCase) explain(kind, message, text string) {
	if c.Outcome != nil {
		c.Outcome.Type, c.Outcome.Message, c.Outcome.Text = kind, message, text
	}
}
