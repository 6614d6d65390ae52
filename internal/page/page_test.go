package page

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/testkit/browser"
	"github.com/mexcheck/mexcheck/internal/testkit/runs"
	"github.com/mexcheck/mexcheck/internal/view"
)

func open(t *testing.T, run view.Run, plots *Plotter) *browser.Page {
	t.Helper()
	var text bytes.Buffer
	path := filepath.Join(t.TempDir(), "page.html")
	if err := errors.Join(Write(t.Context(), &text, run, plots), os.WriteFile(path, text.Bytes(), 0o644)); err != nil {
		t.Fatal(err)
	}
	return browser.Open(t, path)
}

func TestUsersTextStaysText(t *testing.T) {
	var results []proof.Result
	var whole view.Run
	var records []string
	for text := range runs.Awkward {
		run := runs.Quoting(text)
		results, records = append(results, run.Results...), append(records, text)
		whole.Coverage.Inputs, whole.Regressions = append(whole.Coverage.Inputs, run.Coverage.Inputs...), append(whole.Regressions, text)
	}
	results = append(results, proof.Result{Status: proof.Invalid, Record: strings.Join(records, " ")})
	run := runs.Run(MaxResults, results...)
	run.Coverage.Inputs, run.Regressions = whole.Coverage.Inputs, whole.Regressions
	p := open(t, run, NewPlotter(math.MaxInt64))
	for range results {
		p.Click(`.result [aria-expanded=false]`)
		p.WaitFor(`!document.querySelector(".loading")`)
	}
	for _, shown := range runs.Awkward {
		for _, selector := range []string{"#notes li", "#inputs li", ".finding", ".where b", ".detail dd", ".checks td"} {
			p.Says(selector, shown)
		}
		if !strings.Contains(shown, `\n`) { // a record keeps its lines
			p.Says(".snippet pre", strings.TrimSpace(shown))
		}
	}
	if got := p.Texts("img, a, script:not(#data)"); len(got) != 1 {
		t.Errorf("the page has %d images, links and scripts, not its one script", len(got))
	}
	p.Says("head title", "mexcheck: WORSE than the baseline")

	// Were markup ever to slip in, the policy would stop it.
	ran := browser.Eval[bool](p, `document.body.append(Object.assign(document.createElement("script"), {text: "window.ran = true"})); window.ran === true`)
	for tries := 0; p.Blocked.Load() == 0 && tries < 1000; tries++ {
		p.Texts("title") // until the refusal is logged
	}
	if ran || p.Blocked.Load() != 1 {
		t.Errorf("an added script ran: %t; the policy blocked %d", ran, p.Blocked.Load())
	}
	p.Blocked.Store(0)
}

func claiming(status proof.Status, id string, relation certificate.Relation) proof.Result {
	r := runs.Result(status)
	claim := r.Certificate.Claim.(certificate.Regularity)
	claim.Relation = relation
	r.ID, r.Certificate = id, &certificate.Certificate{Claim: claim}
	return r
}

func TestHugeNumbersAreExact(t *testing.T) {
	far := claiming(proof.Refuted, "far", certificate.Relation{E: math.MaxInt64, P: math.MaxInt64})
	heap := new(big.Int).Lsh(big.NewInt(1), 70)
	far.Finding = &proof.Counterexample{Heap: heap, Expected: big.NewInt(3), Actual: big.NewInt(4)}
	far.Message = fmt.Sprintf("G(%s) is 4", heap)
	near := claiming(proof.Undecided, "near", certificate.Relation{E: math.MaxInt64 - 1, P: 1})
	p := open(t, runs.Run(MaxResults, far, near), NewPlotter(math.MaxInt64))

	p.Click("[data-sort=e]")
	if diff := cmp.Diff([]string{"9,223,372,036,854,775,806", "9,223,372,036,854,775,807"}, p.Texts("[data-name=e]")); diff != "" {
		t.Error(diff)
	}
	p.OpenClaim("far")
	p.Says(".detail dd", "heap 1,180,591,620,717,411,303,424 has the value 4, not 3")
	p.Says(".detail svg", "at heap 1,180,591,620,717,411,303,424, outside the heaps drawn")
	p.Says(".detail dd", "e = 9,223,372,036,854,775,807, p = 9,223,372,036,854,775,807")
	p.Screenshot("huge")
	for _, typed := range []string{"1180591620717411303424", "1,180,591,620,717,411,303,424", "e=9,223,372,036,854,775,807"} {
		p.Filter(typed)
		p.Begins("#statuses b", "1")
	}
}

func TestPageSaysWhatItLeavesOut(t *testing.T) {
	results := append(slices.Repeat([]proof.Result{runs.Result(proof.Proved)}, 70), runs.Result(proof.Refuted))
	plots := NewPlotter(math.MaxInt64)
	plots.BytesLeft = 1 // spent by the first block of 50 rows
	p := open(t, runs.Run(60, results...), plots)

	p.Says(".totals", "71 records: 70 proved, 1 refuted.")
	p.Says("#notes", "lists the first 60 results of each status, and leaves out 10 proved.")
	p.Says("#notes", "left 11 results without one")
	p.Click(".result:last-child button")
	p.WaitFor(`document.querySelector(".detail dl")`)
	p.Says(".detail", "There is no plot")
	p.OpenClaim("refuted")
	p.Says(".detail svg", "0.77: G(n)")
}

func TestInterruptWritesNoPage(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Write(ctx, io.Discard, runs.Run(1, runs.Result(proof.Proved)), NewPlotter(1000)); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}
