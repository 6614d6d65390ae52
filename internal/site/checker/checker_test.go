package checker

import (
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/internal/testkit/runs"
	"github.com/mexcheck/mexcheck/internal/testkit/testtool"
)

// The tests of package site hold these jobs against the command, in a browser.

type fields = map[string]string

func newSession() *Session { return &Session{Timeout: time.Minute, Progress: func(Progress) {}} }

func TestOnlyWhatIsProvedPasses(t *testing.T) {
	for _, c := range []struct {
		job      string
		fields   fields
		headline string
		passes   bool
	}{
		{"solve", fields{"game": "kayles", "pass": "none"}, "proved", true},
		{"solve", fields{"game": "0.77", "pass": "one-time"}, "invalid", false},
		{"solve", fields{"game": "0.7[57]\n0.Z", "pass": "none"}, "2 of 3 games solved", false},
		{"solve", fields{}, "FAIL", false},
		{"claim", fields{"game": "0.77", "pass": "none", "e": "70", "p": "12"}, "proved", true},
		{"claim", fields{"game": "0.77", "pass": "heap", "e": "70", "p": "12"}, "refuted", false},
		{"claim", fields{"game": "0.77", "pass": "none", "e": "70", "p": "12", "values": "1 2 4"}, "refuted", false},
		{"claim", fields{"game": "0.77", "pass": "none", "e": "70", "p": "12", "exceptions": "3"}, "refuted", false},
		{"claim", fields{"game": "0.77", "pass": "none", "e": "70"}, "invalid", false},
		{"claim", fields{"game": "0.77", "e": "70", "p": "12"}, "invalid", false},
		{"file", fields{"text": "Code\tStart\tLen\n0.77\t71\t12", "pass": "none", "column": "preperiod = Start\n\np=Len"}, "proved", true},
		{"claim", fields{"game": "0.77", "pass": "none", "e": "70", "p": "12", "exception_count": "3"}, "refuted", false},
		{"claim", fields{"game": "0.[12]", "pass": "none", "e": "2", "p": "2"}, "invalid", false},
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

func TestSolveSaysHowItReadsDoubtfulBrackets(t *testing.T) {
	answer, err := newSession().Do(t.Context(), Request{Job: "solve", Fields: fields{"game": "0.[37]", "pass": "none"}})
	if notes := answer.Summary.Notes; err != nil || len(notes) != 1 || !strings.Contains(notes[0], "0.(37)") {
		t.Errorf("%q, %v", notes, err)
	}
}

func TestRefusals(t *testing.T) {
	for cause, r := range map[string]Request{
		"nothing to check": {Job: "file"},
		"no kind of pass":  {Job: "solve", Fields: fields{"game": "0.77", "pass": "two"}},
		"given twice":      {Job: "file", Fields: fields{"text": "x", "column": "p=a\np=b"}},
		"choose both":      {Job: "report", Files: []File{{Field: "report"}}},
		"signer.pub: ":     {Job: "report", Files: []File{{Field: "report"}, {Field: "key", Name: "signer.pub"}}},
		"100,000 records":  {Job: "solve", Fields: fields{"game": "0.[0-9][0-9][0-9][0-9][0-9]\nnim"}},
	} {
		if _, err := newSession().Do(t.Context(), r); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: the error is %v", cause, err)
		}
	}
	run, _ := Request{Job: "solve", Fields: fields{"game": "0.[0-9][0-9][0-9][0-9][0-9]"}}.job()
	if count, ok := run.Count(t.Context(), MaxRecords); count != MaxRecords || !ok {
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
