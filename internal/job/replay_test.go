package job

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/report"
)

const trueClaim = `{"game":"0.77","with_pass":false,"e":70,"p":12}` + "\n"

// judged is a run's results, and a report of it that holds none yet.
func judged(inputs ...Input) (results []proof.Result, empty report.Report) {
	r := Request{Inputs: inputs}
	summary := must(Run(context.Background(), r, Each(func(r proof.Result) error { results = append(results, r); return nil })))
	return results, report.Report{Inputs: summary.Coverage.Inputs, Options: r.Options()}
}

func replay(recorded *report.Report, subjects ...Input) error {
	return Replay(context.Background(), recorded, subjects, proof.Options{}, func(proof.Status) {})
}

func TestAReplayAccountsForEveryResult(t *testing.T) {
	input := Bytes("claims.jsonl", []byte(trueClaim+"{}\n"))
	honest, empty := judged(unreadable("absent.json", io.ErrUnexpectedEOF), input)
	absent, proved, invalid := honest[0], honest[1], honest[2]
	invented, undecodable := proved, absent
	invented.Input, undecodable.Certificate = "another.json", new(*proved.Certificate)
	undecodable.Certificate.Claim = periodic(0, 0)
	for name, c := range map[string]struct {
		results []proof.Result
		want    error
		says    string
	}{
		"honest":                       {honest, nil, ""},
		"a claim from no input":        {[]proof.Result{invented, proved, invalid}, report.ErrNotAccepted, ""},
		"one at the end":               {[]proof.Result{proved, invalid, invented}, report.ErrNotAccepted, "more results than"},
		"an invalid record too many":   {[]proof.Result{proved, invalid, invalid}, report.ErrNotAccepted, "more results than"},
		"the invalid record left out":  {[]proof.Result{proved}, report.ErrNotAccepted, "more records than"},
		"a result that cannot be read": {[]proof.Result{undecodable, proved, invalid}, report.ErrUnreadable, ""},
		"such a one at the end":        {[]proof.Result{proved, invalid, undecodable}, report.ErrUnreadable, ""},
	} {
		recorded := empty
		for _, result := range c.results {
			must(0, recorded.Add(result))
		}
		err := replay(&recorded, input)
		if !errors.Is(err, c.want) || err != nil && !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

func TestAnInputThatChangesDuringAReplay(t *testing.T) {
	results, recorded := judged(Bytes("claims.jsonl", []byte(trueClaim)))
	must(0, recorded.Add(results[0]))
	if err := replay(&recorded, Bytes("claims.jsonl", []byte(trueClaim+"\n"))); !errors.Is(err, report.ErrNotAccepted) {
		t.Errorf("got %v", err)
	}
}

func TestOtherLineEndsAreNamedAndStillRefused(t *testing.T) {
	unix := trueClaim + trueClaim
	windows := strings.ReplaceAll(unix, "\n", "\r\n")
	for _, c := range []struct{ signed, given, hint string }{
		{unix, windows, "line ends, which were LF"},
		{windows, unix, "line ends, which were CRLF"},
		{unix, windows + "\r", ""},
		{unix, trueClaim, ""},
	} {
		_, recorded := judged(Bytes("claims.jsonl", []byte(c.signed)))
		byBytes := Input{Name: "-", Open: func() (io.ReadCloser, error) {
			return io.NopCloser(iotest.OneByteReader(strings.NewReader(c.given))), nil
		}}
		_, err := Check(&recorded, Request{Inputs: []Input{byBytes}})
		if !errors.Is(err, report.ErrNotAccepted) || !strings.Contains(err.Error(), c.hint) || strings.Contains(err.Error(), "line ends") != (c.hint != "") {
			t.Errorf("%q for %q gives %v", c.given, c.signed, err)
		}
	}
}

func TestAReplayFindsAColumnThatTheReportHides(t *testing.T) {
	input := Bytes("t.csv", []byte("game,with_pass,e,p,step\n0.77,false,70,12,5\n"))
	results, recorded := judged(input)
	results[0].UnknownColumns, recorded.Inputs[0].UnknownColumns = nil, nil
	must(0, recorded.Add(results[0]))
	if err := replay(&recorded, input); !errors.Is(err, report.ErrNotAccepted) {
		t.Errorf("got %v", err)
	}
}

func TestTheFirstRulesExcuseOnlyWhatTheyRefused(t *testing.T) {
	input := Bytes("claims.jsonl", []byte("{}\n"+trueClaim+strings.Replace(trueClaim, "70", "69", 1)))
	results, empty := judged(input)
	forged := results[2]
	forged.Status, forged.Verdict, forged.Finding = proof.Proved, proof.Pass, nil
	for name, results := range map[string][]proof.Result{"a refutation left out": results[:2], "a proof forged": {results[0], results[1], forged}} {
		recorded := empty
		for _, result := range results {
			must(0, recorded.Add(result))
		}
		recorded.Options.ReadingRules = 0
		if err := replay(&recorded, input); !errors.Is(err, report.ErrNotAccepted) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

func TestAReportOfGamesIsAboutNoFile(t *testing.T) {
	games, file := Games([]string{"0.77"}), Bytes("games", []byte("0.77\n"))
	for command, inputs := range map[string][2]Input{Solve: {games, file}, Verify: {file, games}} {
		recorded := must(Run(t.Context(), Request{Inputs: inputs[:1], Task: Task{Command: command}, Report: &report.Report{}})).Report
		must(Check(recorded, Request{Inputs: inputs[:1]}))
		if _, err := Check(recorded, Request{Inputs: inputs[1:]}); !errors.Is(err, report.ErrNotAccepted) {
			t.Errorf("the command %q gives %v", command, err)
		}
	}
}
