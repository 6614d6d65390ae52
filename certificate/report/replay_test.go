package report

import (
	"errors"
	"math/big"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/genus"
)

func TestCompareReplay(t *testing.T) {
	withLeast := func(status proof.Status, e int64) proof.Result {
		r := result(status, 1)
		r.Finding = &proof.LeastForm{Relation: &certificate.Relation{E: e, P: 1}}
		return r
	}
	refutedAt := func(heap int64, confirmed bool) proof.Result {
		r := result(proof.Refuted, 1)
		r.Finding = &proof.Counterexample{Heap: big.NewInt(heap), Expected: big.NewInt(1), Actual: big.NewInt(2), Confirmed: confirmed}
		return r
	}
	proved, rejected, undecided := withLeast(proof.Proved, 0), result(proof.Rejected, 1), result(proof.Undecided, 1)
	otherClaim := proved
	otherClaim.Certificate = &certificate.Certificate{Claim: certificate.Regularity{Sequence: engine.Sequence{Pass: engine.HeapPass}}}
	misprintAt := func(heap int64) proof.Result {
		r := refutedAt(heap, true)
		r.Checks = []proof.Check{{Name: "values"}}
		return r
	}
	unsolved, otherUnsolved := undecided, undecided
	unsolved.Certificate = &certificate.Certificate{Claim: certificate.Mention{}}
	otherUnsolved.Certificate = &certificate.Certificate{Claim: certificate.Mention{Sequence: engine.Sequence{Pass: engine.HeapPass}}}
	for i, c := range []struct {
		recorded, fresh proof.Result
		want            error
	}{
		{proved, proved, nil},
		{proved, withLeast(proof.Proved, 1), ErrNotAccepted},
		{proved, refutedAt(5, true), ErrNotAccepted},
		{proved, rejected, ErrNotAccepted},
		{proved, otherClaim, ErrNotAccepted},
		{proved, undecided, ErrReplayUnfinished},
		{undecided, proved, nil},
		{undecided, undecided, nil},
		{undecided, refutedAt(5, true), nil},
		{rejected, refutedAt(5, true), nil},
		{rejected, withLeast(proof.Rejected, 0), nil},
		{rejected, proved, ErrNotAccepted},
		{withLeast(proof.Rejected, 0), refutedAt(5, true), ErrNotAccepted},
		{refutedAt(5, false), refutedAt(5, true), nil},
		{refutedAt(5, true), refutedAt(6, true), ErrNotAccepted},
		{refutedAt(5, true), rejected, ErrReplayUnfinished},
		{refutedAt(5, true), proved, ErrNotAccepted},
		{refutedAt(1<<53, true), refutedAt(1<<53+1, true), ErrNotAccepted},
		{refutedAt(5, false), misprintAt(4), nil},
		{refutedAt(5, true), misprintAt(4), ErrNotAccepted},
		{refutedAt(5, false), misprintAt(6), ErrNotAccepted},
		{misprintAt(4), refutedAt(5, false), ErrReplayUnfinished},
		{withLeast(proof.Rejected, 0), rejected, ErrReplayUnfinished},
		{withLeast(proof.Rejected, 0), withLeast(proof.Rejected, 1), ErrNotAccepted},
		{result(proof.Proved, 1), proved, ErrNotAccepted},
		{unsolved, proved, nil},
		{proved, unsolved, ErrReplayUnfinished},
		{otherUnsolved, proved, ErrNotAccepted},
	} {
		if err := CompareReplay(c.recorded, c.fresh); !errors.Is(err, c.want) {
			t.Errorf("case %d, %s then %s: got %v, want %v", i, c.recorded.Status, c.fresh.Status, err, c.want)
		}
	}
}

func TestEveryFieldOfAResultHasItsAgreement(t *testing.T) {
	source, err := os.ReadFile("../proof/json.go")
	fields := regexp.MustCompile("`json:\"(\\w+)").FindAllSubmatch(source, -1)
	if err != nil || len(fields) != len(agreements) {
		t.Errorf("a result has %d fields, and there are %d agreements (%v)", len(fields), len(agreements), err)
	}
	for _, field := range fields {
		if _, listed := agreements[string(field[1])]; !listed {
			t.Errorf("say in agreements what a replay asks of %s, and in SPEC.md too", field[1])
		}
	}
}

func TestAResultWhoseFindingsDisagreeIsNotRead(t *testing.T) {
	for findings, isRead := range map[string]bool{
		`"genus":"0^120","tame":true`: true, `"genus":"0^120","tame":false`: false,
		`"least":{"e":0,"p":1},"misjudged":{}`: false, `"shift":1`: false,
	} {
		if err := new(proof.Result).UnmarshalJSON([]byte("{" + findings + "}")); (err == nil) != isRead {
			t.Errorf("%s gives %v", findings, err)
		}
	}
}

func TestAReplayComparesEachFinding(t *testing.T) {
	tame, _ := genus.ParseSymbol("0^120")
	other, _ := genus.ParseSymbol("1^031")
	for field, finding := range map[string]*proof.TrueGenus{
		"genus":      {Symbol: other, Difference: &proof.Difference{Actual: 1}},
		"difference": {Symbol: tame, Difference: &proof.Difference{Term: new(0), Actual: 1}},
	} {
		fresh := result(proof.Refuted, 1)
		fresh.Finding = &proof.TrueGenus{Symbol: tame, Difference: &proof.Difference{Actual: 1}}
		recorded := fresh
		recorded.Message, recorded.Engine = "other words", proof.FastEngine
		if err := CompareReplay(recorded, fresh); err != nil {
			t.Fatal(err)
		}
		recorded.Finding = finding
		if err := CompareReplay(recorded, fresh); !errors.Is(err, ErrNotAccepted) || !strings.Contains(err.Error(), field) {
			t.Errorf("another %s gives %v", field, err)
		}
	}
}
