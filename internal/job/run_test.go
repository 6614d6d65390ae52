package job

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
)

// numberedClaims has a claim with e = n on line n.
func numberedClaims(count int) []Input {
	var text strings.Builder
	for n := 1; n <= count; n++ {
		fmt.Fprintf(&text, `{"game":"0.77","with_pass":false,"e":%d,"p":12}`+"\n", n)
	}
	return []Input{Bytes("claims.jsonl", []byte(text.String()))}
}

func isFirst(c certificate.Certificate) bool { return c.Claim.(certificate.Regularity).Relation.E == 1 }

func TestASlowClaimNeitherIdlesTheOthersNorFillsMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const claims, resultBytes = 5000, 64 << 10
		message, release := strings.Repeat("x", resultBytes), make(chan struct{})
		var judged atomic.Int64
		run := Request{Inputs: numberedClaims(claims), Limits: proof.Options{Workers: 4}, Judge: func(_ context.Context, c certificate.Certificate) (proof.Result, error) {
			if isFirst(c) {
				<-release
			}
			judged.Add(1)
			return proof.Result{Message: message}, nil
		}}
		go func() {
			synctest.Wait()
			if ahead := judged.Load() * resultBytes; ahead < stalledBytes/2 || ahead > stalledBytes+4*resultBytes {
				t.Errorf("%d claims were judged behind the slow one", judged.Load())
			}
			close(release)
		}()
		emitted := 0
		_, err := Run(t.Context(), run, Each(func(r proof.Result) error {
			if emitted++; r.Line != emitted {
				t.Fatalf("result %d is of line %d", emitted, r.Line)
			}
			return nil
		}))
		if err != nil || emitted != claims {
			t.Errorf("%d results, and %v", emitted, err)
		}
	})
}

func TestSlowOutputHoldsTheWorkersBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var judged atomic.Int64
		full := errors.New("the disk is full")
		run := Request{Inputs: numberedClaims(5000), Limits: proof.Options{Workers: 4}, Judge: func(_ context.Context, c certificate.Certificate) (proof.Result, error) {
			if !isFirst(c) {
				time.Sleep(time.Second) // of the test's own clock
			}
			judged.Add(1)
			return proof.Result{}, nil
		}}
		_, err := Run(t.Context(), run, Each(func(proof.Result) error { time.Sleep(time.Hour); return full }))
		if !errors.Is(err, full) || judged.Load() > 500 {
			t.Errorf("%d claims were judged, and the run ended with %v", judged.Load(), err)
		}
	})
}

func TestAFaultOrAnInterruptEndsTheRunWithAnError(t *testing.T) {
	run := Request{Inputs: numberedClaims(100), Limits: proof.Options{Workers: 2}, Judge: func(context.Context, certificate.Certificate) (proof.Result, error) {
		return proof.Result{}, proof.ErrFault
	}}
	if _, err := Run(t.Context(), run); !errors.Is(err, proof.ErrFault) {
		t.Errorf("a fault gives %v", err)
	}

	silent, writer := io.Pipe()
	defer writer.Close()
	ctx, cancel := context.WithCancel(t.Context())
	run.Inputs = []Input{{Name: "-", Open: func() (io.ReadCloser, error) { cancel(); return silent, nil }}}
	if _, err := Run(ctx, run); !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupt while waiting on a pipe gives %v", err)
	}
}

func TestNamesAreNeverAbsolute(t *testing.T) {
	root := t.TempDir()
	got := portableNames([]string{root + "/a/x.csv", root + "/b/x.csv", root + "/b/y.csv", root + "/b/y.csv", "./sub//z.json", "-"})
	if diff := cmp.Diff([]string{"a/x.csv", "b/x.csv", "y.csv", "y.csv", "sub/z.json", "-"}, got); diff != "" {
		t.Error(diff)
	}
}

// recorder is a sink that lists what it is told, and may fail to finish.
type recorder struct {
	calls   []string
	failure error
}

func (r *recorder) Add(result proof.Result) error {
	r.calls = append(r.calls, fmt.Sprintf("%s with a proof: %v", result.Status, result.Proof != nil))
	return nil
}

func (r *recorder) Finish(context.Context, Summary) error {
	r.calls = append(r.calls, "finish")
	return r.failure
}

func (r *recorder) Salvage([]proof.Result) error {
	r.calls = append(r.calls, "salvage")
	return nil
}

// A report is the last sink, so this keeps a passing one from outliving another output's failure.
func TestNoSinkIsFinishedAfterOneFails(t *testing.T) {
	first, failing, last := &recorder{}, &recorder{failure: io.ErrShortWrite}, &recorder{}
	_, err := Run(t.Context(), Request{Inputs: []Input{Bytes("claim.json", []byte(trueClaim))}}, first, failing, last)
	const result = "proved with a proof: false"
	want := [][]string{{result, "finish"}, {result, "finish"}, {result, "salvage"}}
	if diff := cmp.Diff(want, [][]string{first.calls, failing.calls, last.calls}); diff != "" || !errors.Is(err, io.ErrShortWrite) {
		t.Error(diff, err)
	}
}

func TestAnInvalidResultKeepsItsRecord(t *testing.T) {
	const family = `{"game":"subtraction(k)","with_pass":false,"for":"k=0..1","e":0,"p":2}`
	inputs := []Input{
		Bytes("rows.csv", []byte("game,with_pass,e,p,id\n0.77,no,70,12,\n0.7Z,no,0,6,\"two\nlines\"\n0.77,no\n")),
		Bytes("header.csv", []byte("game,e,p,p\n0.77,70,12,12\n")),
		Bytes("lines.jsonl", []byte("{\"game\": 7}\n{\"game\"\n")),
		Bytes("list.json", []byte("[{\"e\": 1}, oops]")),
		Bytes("b.txt", []byte("# game: 0.77\n1 1\n2 2\n3 ?\n")),
		Bytes("empty.csv", nil),
		Games([]string{"kales"}),
		Bytes("family.json", []byte(family)),
	}
	var got []string
	_, err := Run(t.Context(), Request{Inputs: inputs}, Each(func(r proof.Result) error {
		got = append(got, strings.TrimSpace(r.Record))
		return nil
	}))
	want := []string{"", "0.7Z,no,0,6,\"two\nlines\"", "0.77,no", "game,e,p,p", `{"game": 7}`, `{"game"`, `{"e": 1}`, "", "3 ?", "", "kales", family}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Error(diff, err)
	}
}
