package main

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mexcheck/mexcheck/internal/testkit/browser"
	"github.com/mexcheck/mexcheck/internal/testkit/testtool"
)

// reportPage is the page of a run of verify, open in Chromium.
type reportPage struct {
	*browser.Page
	t *testing.T
}

func openReportPage(t *testing.T, status int, stdin string, args ...string) reportPage {
	t.Helper()
	testtool.Need(t, "chromium")
	path := filepath.Join(t.TempDir(), "page.html")
	t.Chdir(repository)
	var stderr strings.Builder
	env := &environment{ctx: t.Context(), stdin: strings.NewReader(stdin), stdout: io.Discard, stderr: &stderr}
	if got := run(env, append([]string{"verify", "--html", path}, args...)); got != status {
		t.Fatalf("the exit status is %d, not %d: %s", got, status, &stderr)
	}
	return reportPage{browser.Open(t, path), t}
}

// begins demands the texts of the first elements that a selector matches.
func (p reportPage) begins(selector string, want ...string) {
	p.t.Helper()
	got := p.Texts(selector)
	if diff := cmp.Diff(want, got[:min(len(got), max(len(want), 1))]); diff != "" {
		p.t.Errorf("%s: %s", selector, diff)
	}
}

func (p reportPage) says(selector, text string) {
	p.t.Helper()
	if !slices.ContainsFunc(p.Texts(selector), func(got string) bool { return strings.Contains(got, text) }) {
		p.t.Errorf("%s does not say %q, but %q", selector, text, p.Texts(selector))
	}
}

func (p reportPage) has(selector string, count int) {
	p.t.Helper()
	if got := len(p.Texts(selector)); got != count {
		p.t.Errorf("%s matches %d elements, not %d", selector, got, count)
	}
}

func TestPageOfEveryKindOfResult(t *testing.T) {
	const claims = `{"id":"far off","game":"0.77","with_pass":false,"e":1000000000000000,"p":13}
{"id":"Kayles with e one short","game":"0.77","with_pass":false,"e":69,"p":12}
{"id":"a typing error","game":"0.7Z","with_pass":false,"e":0,"p":6}
{"id":"two heaps of Kayles","position":"0.77:1 + 0.77:5","genus":"5^057"}
{"id":"climbs by three","game":"0.3F","with_pass":false,"e":0,"p":6,"s":3}
`
	p := openReportPage(t, exitUsage, claims, "fixtures/0.516.json", "-")
	p.begins("h1", "mexcheck: FAIL")
	p.says("header", "6 records: 3 proved, 1 refuted, 1 undecided, 1 invalid.")
	p.says("header", "not the signed report")
	p.begins(".result button", "refuted", "invalid", "undecided", "proved", "proved", "proved")
	p.Click(".result .finding")
	p.WaitFor(`document.querySelector(".detail svg")`)
	p.Resize(1280, 1400)
	p.Screenshot("small")
	p.says(".detail svg", "Counterexample: G(82) is 2, not 6.")
	p.has(".detail svg :is(.pre-period, .periodic, .counterexample, .actual, .expected)", 5)
	p.begins(".checks td", "FAILS", "relation")
	p.Click(".result .finding")
	p.has(".detail", 0)

	p.Click("[data-sort=p]")
	p.begins("[data-name=p]", "6", "12", "13", "36")
	p.Click("[data-sort=p]")
	p.begins("[data-name=p]", "36", "13", "12", "6")
	p.Click("[data-sort=position]")
	p.begins(".subject", "0.516 with a pass", "0.77", "0.77", "", "0.77:1 + 0.77:5", "0.3F")

	p.Filter("KAYLES")
	p.begins("#shown", "Rows 1–2 of 2")
	p.Click("[data-status=proved]")
	p.begins(".claim", "genus 5^057")
	p.has(".result", 1)
	p.Click(`[data-status=""]`)
	p.Filter("p = 1")
	p.begins("#shown", "No row matches.")

	p.OpenClaim("5^057")
	p.begins(".checks td", "holds", "genus")
	p.has(".detail svg", 0)
	p.OpenClaim("typing")
	p.says(".detail dd", "-:3: field game")
	p.OpenClaim("p=13")
	p.says(".detail svg", "e = 1000000000000000")
	p.says(".detail svg", "about no two of the heaps drawn")
	p.OpenClaim("0.516")
	p.begins(".checks td:nth-child(2)", "p>=k", "condition 1", "condition 2", "condition 3", "condition 4", "condition 5", "condition 6", "relation")
	p.has(".detail svg :is(.pre-period, .periodic, .climbing)", 3)
	p.Screenshot("theorem")

	p.Resize(390, 1900)
	p.OpenClaim(" ")
	p.Screenshot("narrow")
	if !browser.Eval[bool](p.Page, `document.documentElement.scrollWidth <= document.documentElement.clientWidth`) {
		t.Error("a narrow window scrolls sideways")
	}
}

func TestPageOfASweep(t *testing.T) {
	p := openReportPage(t, exitFailed, "", "--no-with-pass", "fixtures/three-digit-hexadecimal.csv")
	p.Screenshot("sweep")
	p.says("header", "4,095 records: 2,076 proved, 5 refuted, 2,014 unclaimed.")
	p.says("#notes", "Columns not checked: fixtures/three-digit-hexadecimal.csv: heaps_searched")
	p.has(".result .refuted", 5)
	p.Click("[data-status=unclaimed]")
	p.begins("#shown", "Rows 1–100 of 2,014")
	p.OpenClaim("0.007")
	p.has(".detail svg .values", 1)
}

func TestPageOfTenThousandClaims(t *testing.T) {
	var claims strings.Builder
	for i := 1; i <= 10_000; i++ {
		e := 70 + i%90 // Kayles has its last exception at heap 70
		if i == 9876 {
			e = 69
		}
		fmt.Fprintf(&claims, `{"id":"claim-%05d","game":"0.77","with_pass":false,"e":%d,"p":12}`+"\n", i, e)
	}
	p := openReportPage(t, exitFailed, claims.String(), "-")
	p.Screenshot("ten-thousand")
	p.has(".result", 100)
	p.begins(".where b", "claim-09876", "claim-00001")
	p.Click("#next")
	p.Click("#more")
	p.Click("#previous")
	p.begins("#shown", "Rows 101–200 of 10,000")
	p.begins(".where b", "claim-00100")
	p.Click("[data-sort=e]")
	p.Click("[data-sort=e]")
	p.begins(".where b", "claim-00089", "claim-00179")
	p.OpenClaim("claim-10000")
	p.begins(".detail dd", "0.77: e = 80, p = 12")
	p.OpenClaim("claim-00200")
	p.says(".detail svg", "Claim: e = 90, p = 12")
}

func TestPageOfAShard(t *testing.T) {
	p := openReportPage(t, 0, "", "--shard", "2/2", "fixtures/kayles.json")
	p.begins("h1", "mexcheck: PASS for shard 2 of 2 only")
	p.says("#notes", "covers only 0 of the 1 record")
	p.has(".result", 0)
}
