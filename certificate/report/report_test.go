package report

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/secure-systems-lab/go-securesystemslib/dsse"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newKey() PrivateKey { return must(ParsePrivateKey(must(NewKey()))) }

func open(data []byte, key PublicKey) (*Report, error) {
	r, _, err := OpenAny(data, []PublicKey{key})
	return r, err
}

func result(status proof.Status, line int) proof.Result {
	claim := certificate.Regularity{Relation: certificate.Relation{P: 1}, Method: certificate.Auto}
	return proof.Result{Status: status, Verdict: status.Verdict(), Line: line, Certificate: &certificate.Certificate{Claim: claim}}
}

// newReport holds the shard's share of some results, or all of them if count is 0.
func newReport(index, count int64, statuses ...proof.Status) *Report {
	r := &Report{Version: "v1", Build: "cc", Inputs: []Input{{Name: "a.csv", SHA256: "aa", UncheckedColumns: []string{"note"}}, {Name: "b.json", SHA256: "bb"}}}
	if count > 0 {
		r.Shard = &Shard{Index: index, Count: count, Records: int64(len(statuses)), Claims: int64(len(statuses))}
	}
	for i, status := range statuses {
		if count == 0 || int64(i)%count == index-1 {
			must(0, r.Add(result(status, i+1)))
		}
	}
	return r
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		statuses       []proof.Status
		allowUnclaimed bool
		want           proof.Verdict
	}{
		{nil, true, proof.Fail},
		{[]proof.Status{proof.Proved}, false, proof.Pass},
		{[]proof.Status{proof.Proved, proof.Refuted}, true, proof.Fail},
		{[]proof.Status{proof.Proved, proof.Rejected}, true, proof.Fail},
		{[]proof.Status{proof.Proved, proof.Undecided}, true, proof.Fail},
		{[]proof.Status{proof.Proved, proof.Invalid}, true, proof.Fail},
		{[]proof.Status{proof.Proved, "novel"}, true, proof.Fail},
		{[]proof.Status{proof.Proved, proof.Unclaimed}, false, proof.Fail},
		{[]proof.Status{proof.Proved, proof.Unclaimed}, true, proof.Pass},
		{[]proof.Status{proof.Unclaimed}, true, proof.Fail},
	} {
		r, key := newReport(0, 0, c.statuses...), newKey()
		r.Options.AllowUnclaimed = c.allowUnclaimed
		if got := must(open(must(r.Sign(key)), key.Public())).Verdict(); got != c.want {
			t.Errorf("%v, allowing unclaimed rows %v: %s", c.statuses, c.allowUnclaimed, got)
		}
	}
}

func TestEachByteCorruptedInTurn(t *testing.T) {
	key := newKey()
	envelope := must(newReport(0, 0, proof.Proved).Sign(key))
	if _, err := open(envelope, newKey().Public()); !errors.Is(err, ErrNotAccepted) {
		t.Errorf("another key gives %v", err)
	}
	// The key id is a hint, outside what DSSE signs.
	hint, hintEnd := bytes.Index(envelope, []byte("keyid")), bytes.Index(envelope, []byte(`","sig"`))
	for i := range len(envelope) - 1 {
		corrupt := bytes.Clone(envelope)
		corrupt[i] ^= 1
		if _, err := open(corrupt, key.Public()); err == nil && (i < hint || i >= hintEnd) {
			t.Fatalf("byte %d can be changed: %s", i, corrupt)
		}
	}
}

func TestAValidSignatureOfTheWrongThing(t *testing.T) {
	key := newKey()
	sign := func(payloadType, payload string) []byte {
		encode := base64.StdEncoding.EncodeToString
		signature := dsse.Signature{Sig: encode(must(key.sign(dsse.PAE(payloadType, []byte(payload)))))}
		return must(json.Marshal(dsse.Envelope{PayloadType: payloadType, Payload: encode([]byte(payload)), Signatures: []dsse.Signature{signature}}))
	}
	failing := string(must(newReport(0, 0, proof.Refuted).Statement()))
	must(open(sign(PayloadType, failing), key.Public()))
	if _, err := open(sign("application/json", failing), key.Public()); !errors.Is(err, ErrNotAccepted) {
		t.Errorf("another payload type gives %v", err)
	}
	for old, replacement := range map[string]string{
		StatementType:                `https://in-toto.io/Statement/v0.1`,
		FailingPredicateType:         `https://slsa.dev/provenance/v1`,
		`"format":1`:                 `"format":2`,
		`"verdict":"fail","results"`: `"verdict":"pass","results"`,
		`"refuted":1`:                `"refuted":0`,
		`"refuted","verdict":"fail"`: `"refuted","verdict":"pass"`,
		`"subject":0`:                `"subject":2`,
		`"results":`:                 `"results":[],"results":`,
	} {
		if _, err := open(sign(PayloadType, strings.Replace(failing, old, replacement, 1)), key.Public()); !errors.Is(err, ErrNotAccepted) {
			t.Errorf("%s gives %v", replacement, err)
		}
	}
	for _, text := range []string{"", "{}", "[]", failing} {
		if _, err := open([]byte(text), key.Public()); !errors.Is(err, ErrUnreadable) {
			t.Errorf("%.20q gives %v", text, err)
		}
	}
}

func TestThePredicateTypeAgreesWithTheVerdict(t *testing.T) {
	const pass, fail, shard = "/report/v1", "/failing-report/v1", "/shard-report/v1"
	for _, c := range []struct {
		report *Report
		own    string
	}{
		{newReport(0, 0, proof.Proved), pass},
		{newReport(0, 0, proof.Proved, proof.Undecided), fail},
		{newReport(0, 0), fail},
		{newReport(1, 1, proof.Proved), shard},
		{newReport(1, 1, proof.Refuted), shard},
	} {
		written := string(must(c.report.Statement()))
		if !strings.Contains(written, `"predicateType":"https://github.com/mexcheck/mexcheck`+c.own+`"`) {
			t.Fatalf("the type is not %s in %s", c.own, written)
		}
		for _, declared := range []string{pass, fail, shard} {
			text := strings.Replace(written, c.own, declared, 1)
			r, err := parseStatement([]byte(text))
			if accepted := declared == c.own || declared == pass; accepted != (err == nil) {
				t.Errorf("%s declared as %s gives %v", c.own, declared, err)
			} else if accepted && (r.Verdict() != c.report.Verdict() || string(must(r.Statement())) != text) {
				t.Errorf("%s declared as %s is read as %s", c.own, declared, must(r.Statement()))
			}
		}
	}
}

func TestCovers(t *testing.T) {
	for digests, want := range map[string]bool{"aa bb": true, "bb aa": true, "aa": false, "aa bb cc": false, "aa cc": false, "aa aa": false, "aa bb bb": false, "": false} {
		var inputs []Input
		for digest := range strings.FieldsSeq(digests) {
			inputs = append(inputs, Input{SHA256: digest})
		}
		if err := newReport(0, 0, proof.Proved).Covers(inputs); (err == nil) != want {
			t.Errorf("%q gives %v", digests, err)
		}
		if newReport(1, 1, proof.Proved).Covers(inputs) == nil {
			t.Error("a shard covers the inputs")
		}
	}
}

func TestCoversCountsRepeats(t *testing.T) {
	once, twice := []Input{{Name: "a", SHA256: "aa"}}, []Input{{Name: "a", SHA256: "aa"}, {Name: "copy", SHA256: "aa"}}
	if err := (&Report{Inputs: twice}).Covers(twice); err != nil {
		t.Error(err)
	}
	if (&Report{Inputs: twice}).Covers(once) == nil || (&Report{Inputs: once}).Covers(twice) == nil {
		t.Error("an input given twice is taken for one")
	}
}

func TestMerge(t *testing.T) {
	statuses := []proof.Status{proof.Proved, proof.Refuted, proof.Proved, proof.Undecided, proof.Proved}
	for count := int64(1); count <= 7; count++ {
		var shards []*Report
		for index := count; index >= 1; index-- {
			shards = append(shards, newReport(index, count, statuses...))
		}
		if got, want := must(must(Merge(shards)).Statement()), must(newReport(0, 0, statuses...).Statement()); !bytes.Equal(got, want) {
			t.Errorf("%d shards give\n%s, not\n%s", count, got, want)
		}
	}
	for cause, spoil := range map[string]func(second *Report){
		"is given twice":       func(r *Report) { *r = *newReport(1, 3, statuses...) },
		"another number":       func(r *Report) { *r = *newReport(2, 2, statuses...) },
		"a whole run":          func(r *Report) { r.Shard = nil },
		"another version":      func(r *Report) { r.Version = "v2" },
		"another build":        func(r *Report) { r.Build = "dd" },
		"other options":        func(r *Report) { r.Options.WithPass = new(true) },
		"other inputs":         func(r *Report) { r.Inputs[1].SHA256 = "cc" },
		"another order":        func(r *Report) { r.Inputs[0], r.Inputs[1] = r.Inputs[1], r.Inputs[0] },
		"other names":          func(r *Report) { r.Inputs[0].Name = "c.csv" },
		"with other inputs":    func(r *Report) { r.Shard.Records++ },
		"a run with other in":  func(r *Report) { r.Shard.Claims-- },
		"not hold its share":   func(r *Report) { r.results = r.results[:1] },
		"shard 4 of 3 does no": func(r *Report) { r.Shard.Index = 4 },
	} {
		shards := []*Report{newReport(1, 3, statuses...), newReport(2, 3, statuses...), newReport(3, 3, statuses...)}
		spoil(shards[1])
		if _, err := Merge(shards); !errors.Is(err, ErrNotAccepted) || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	// The missing shard may be one with no record.
	if _, err := Merge([]*Report{newReport(1, 2, proof.Proved)}); err == nil || !strings.Contains(err.Error(), "shard 2 of 2 is missing") {
		t.Errorf("a missing shard gives %v", err)
	}
}

func FuzzStatement(f *testing.F) {
	f.Add(must(newReport(0, 0, proof.Proved).Statement()))
	f.Add(must(newReport(1, 1, proof.Proved, proof.Refuted).Statement()))
	f.Fuzz(func(t *testing.T, payload []byte) {
		r, err := parseStatement(payload)
		if err != nil {
			return
		}
		if whole, err := Merge([]*Report{r}); err == nil {
			r = whole
		}
		for i := range r.Tally().Total() {
			if result, err := r.Result(i); err == nil && r.Verdict() == proof.Pass && result.Status.Verdict() == proof.Fail {
				t.Errorf("a report passes with a result that is %s", result.Status)
			}
		}
	})
}
