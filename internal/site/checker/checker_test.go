package checker

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/internal/site/inbrowser"
	"github.com/mexcheck/mexcheck/internal/testkit/runs"
	"github.com/mexcheck/mexcheck/internal/testkit/testtool"
)

// The tests of package site hold these jobs against the command, in a browser.

type fields = map[string]string

func newSession() *Session {
	return &Session{Timeout: time.Minute, Progress: func(inbrowser.Progress) {}}
}

func TestOnlyWhatIsProvedPasses(t *testing.T) {
	for _, c := range []struct {
		job      string
		fields   fields
		headline string
		passes   bool
	}{
		{"solve", fields{"game": "kayles", "pass": "none"}, "proved", true},
		{"solve", fields{"game": "0.7[57]\n0.Z", "pass": "none"}, "2 of 3 games solved", false},
		{"solve", fields{}, "FAIL", false},
		{"claim", fields{"game": "0.33", "pass": "none", "formula": "n − 3*(n//3)"}, "proved", true},
		{"claim", fields{"game": "0.33", "pass": "none", "formula": "n%3 if n > 0 else 7"}, "proved", true},
		{"claim", fields{"game": "0.33", "pass": "none", "formula": "n%3 if n > 1 else 7"}, "refuted", false},
		{"claim", fields{"game": "0.33", "pass": "none", "formula": "n%3 if n > 1 else 7", "e": "1"}, "proved", true},
		{"claim", fields{"game": "0.33", "pass": "none", "kind": "condition", "losing": "n%3 == 0"}, "proved", true},
		{"claim", fields{"game": "0.33", "pass": "none", "e": "−1", "p": "3"}, "proved", true},
		{"claim", fields{"game": "0.77", "pass": "none", "e": "80", "p": "12", "require_least": "on"}, "rejected", false},
		{"file", fields{"text": "game,e,p\n0.77,70,12", "pass": "none", "game": "0.137"}, "proved", true},
		{"file", fields{"text": "1 1\n2 2\n3 3", "pass": "none", "game": "0.77", "e": "69", "p": "12"}, "refuted", false},
		{"file", fields{"text": "1,2,3,1,4", "pass": "none", "game": "0.77", "values_from": "2"}, "refuted", false},
		{"claim", fields{"game": "0.77", "pass": "none", "e": "70", "p": "12"}, "proved", true},
		{"claim", fields{"game": "0.77", "pass": "heap", "e": "70", "p": "12"}, "refuted", false},
		{"claim", fields{"game": "0.77", "pass": "none", "e": "70", "p": "12", "values": "1 2 4"}, "refuted", false},
		{"claim", fields{"game": "0.77", "pass": "none", "e": "70", "p": "12", "exceptions": "3"}, "refuted", false},
		{"file", fields{"text": "Code\tStart\tLen\n0.77\t71\t12", "pass": "none", "column": "preperiod = Start\n\np=Len"}, "proved", true},
		{"claim", fields{"game": "0.77", "pass": "none", "e": "70", "p": "12", "exception_count": "3"}, "refuted", false},
		{"file", fields{"text": "game,e,p\n0.[12],2,2", "pass": "none", "brackets": "pattern"}, "PASS", true},
		{"file", fields{"text": "game,e,p,step\n0.77,70,12,5", "pass": "none"}, "FAIL", false},
		{"file", fields{"text": "game,e,p,step\n0.77,70,12,5", "pass": "none", "ignore": "*"}, "proved", true},
		{"file", fields{"text": "game,p\n0.77,12", "pass": "none", "any_preperiod": "on"}, "proved", true},
		{"file", fields{"text": "game,e,p\n0.77,70,12\n0.6,,", "pass": "none"}, "FAIL", false},
		{"file", fields{"text": "game,e,p\n0.77,70,12\n0.6,,", "pass": "none", "allow_unclaimed": "on"}, "PASS", true},
		{"file", fields{"text": "game,e,p\n0.6,,", "pass": "none", "allow_unclaimed": "on"}, "unclaimed", false},
	} {
		answer, err := newSession().Do(t.Context(), Request{Job: c.job, Fields: c.fields})
		if got := answer.Summary; err != nil || got.Headline != c.headline || got.Passes != c.passes {
			t.Errorf("%q: %+v, %v", c.fields, got, err)
		}
	}
}

func TestAFaultNamesItsControl(t *testing.T) {
	for _, c := range []struct {
		job           string
		fields        fields
		control, says string
	}{
		{"solve", fields{"game": "0.7Z", "pass": "none"}, "", `"0.7Z" is not`},
		{"solve", fields{"game": "0.77", "pass": "one-time"}, "pass", ""},
		{"solve", fields{"game": "S(k)", "pass": "none", "for": "k"}, "for", ""},
		{"claim", fields{"game": "0.77", "pass": "none", "e": "70"}, "p", "is missing"},
		{"claim", fields{"game": "0.77", "pass": "none", "p": "12"}, "e", "is missing; with “Some e” ticked"},
		{"claim", fields{"game": "0.[12]", "pass": "none", "e": "2", "p": "2"}, "game", ""},
		{"claim", fields{"game": "0.77", "pass": "none", "values": "N,N"}, "values", `"N" is an outcome`},
	} {
		answer, err := newSession().Do(t.Context(), Request{Job: c.job, Fields: c.fields})
		if f := answer.Fault; err != nil || answer.Summary.Passes || f == nil || f.Control != c.control || !strings.HasPrefix(f.Text, c.says) || strings.Contains(f.Text, "--") {
			t.Errorf("%q: %+v, %v", c.fields, f, err)
		}
	}
}

func TestAdviceNamesControls(t *testing.T) {
	for text, advice := range map[string]string{
		"game,e,p\n0.77,70,12": "under “Pass”",
		"0 0\n1 1":             "fill in “Game”",
		"game,with_pass,e,p,step\n0.77,no,70,12,5":                     "with “Other names”, or passed over with “Ignore”",
		"game,with_pass,e,p\n0.6,no,,":                                 "unless “Allow unclaimed rows” is ticked",
		`{"game":"0.77","with_pass":false,"e":70,"p":12,"who's it":1}`: "of the claim, name it in “Ignore”",
	} {
		s := newSession()
		answer, err := s.Do(t.Context(), Request{Job: "file", Fields: fields{"text": text}})
		detail, _ := s.Detail(t.Context(), 0)
		if said := fmt.Sprint(answer, detail); err != nil || !strings.Contains(said, advice) || strings.Contains(said, "--") {
			t.Errorf("%q: %s, %v", text, said, err)
		}
	}
}

func TestSolveSaysHowItReadsDoubtfulBrackets(t *testing.T) {
	answer, err := newSession().Do(t.Context(), Request{Job: "solve", Fields: fields{"game": "0.[37]", "pass": "none"}})
	if notes := answer.Summary.Notes; err != nil || len(notes) != 1 || !strings.Contains(notes[0], "0.(37)") {
		t.Errorf("%q, %v", notes, err)
	}
}

func TestRefusals(t *testing.T) {
	for cause, r := range map[string]Request{
		"nothing to check":                {Job: "file"},
		"no kind of pass":                 {Job: "solve", Fields: fields{"game": "0.77", "pass": "two"}},
		"given twice":                     {Job: "file", Fields: fields{"text": "x", "column": "p=a\np=b"}},
		"add the signer’s":                {Job: "report", Files: []File{{Field: "report"}}},
		"add the report":                  {Job: "report", Files: []File{{Field: "key"}}},
		"more than one":                   {Job: "report", Files: []File{{Field: "report"}, {Field: "report"}, {Field: "key"}}},
		"“Up to heap”":                    {Job: "solve", Fields: fields{"game": "0.77", "pass": "misere", "heaps": "0"}},
		"“e” and “p”":                     {Job: "file", Fields: fields{"text": "game,e,p\n0.77,70,12", "pass": "none", "game": "0.77", "e": "3", "p": "1"}},
		"the line p=Len in “Other names”": {Job: "file", Fields: fields{"text": "x", "column": "Len=p"}},
		"signer.pub: ":                    {Job: "report", Files: []File{{Field: "report"}, {Field: "key", Name: "signer.pub"}}},
		"100,000 records":                 {Job: "solve", Fields: fields{"game": "0.[0-9][0-9][0-9][0-9][0-9]\nnim"}},
	} {
		if _, err := newSession().Do(t.Context(), r); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: the error is %v", cause, err)
		}
	}
	run, _ := Request{Job: "solve", Fields: fields{"game": "0.[0-9][0-9][0-9][0-9][0-9]"}}.job()
	if count, ok := run.Count(t.Context(), inbrowser.MaxRecords); count != inbrowser.MaxRecords || !ok {
		t.Errorf("at the limit: %d, %v", count, ok)
	}
}

func TestUndecidedWorkNamesItsCommand(t *testing.T) {
	for _, c := range []struct {
		game, pass string
		timeout    time.Duration
		want       string
	}{
		{"{2,12,14}", "one-time", time.Nanosecond, "mexcheck solve 'subtraction(2,12,14)' --with-pass --pass-rule one-time"},
		{"officers", "misere", 200 * time.Millisecond, "mexcheck solve 0.6 --misere"},
	} {
		s := newSession()
		s.Timeout = c.timeout
		answer, err := s.Do(t.Context(), Request{Job: "solve", Fields: fields{"game": c.game, "pass": c.pass}})
		if err != nil || answer.Rows[0].Status != proof.Undecided {
			t.Fatalf("%+v, %v", answer, err)
		}
		if detail, err := s.Detail(t.Context(), 0); err != nil || detail.Snippets[len(detail.Snippets)-1].Text != c.want {
			t.Errorf("%+v, %v", detail.Snippets, err)
		}
	}
}

func TestAShellReadsEachWordAsText(t *testing.T) {
	for text := range runs.Awkward {
		text = strings.ReplaceAll(text, "\x00", "")
		if output, err := exec.Command(testtool.Need(t, "sh"), "-c", "printf %s "+read.ShellWord(text)).Output(); err != nil || string(output) != text {
			t.Errorf("%q was read as %q, %v", text, output, err)
		}
	}
}
