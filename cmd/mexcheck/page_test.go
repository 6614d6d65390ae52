package main

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mexcheck/mexcheck/internal/output"
	"github.com/mexcheck/mexcheck/internal/testkit/browser"
)

// openReportPage opens the page of a run of verify.
func openReportPage(t *testing.T, status int, stdin string, args ...string) *browser.Page {
	t.Helper()
	path := filepath.Join(t.TempDir(), "page.html")
	t.Chdir(repository)
	var stderr strings.Builder
	env := &environment{t.Context(), output.Console{Stdin: strings.NewReader(stdin), Stdout: io.Discard, Stderr: &stderr}}
	if got := run(env, append([]string{"verify", "--html", path}, args...)); got != status {
		t.Fatalf("the exit status is %d, not %d: %s", got, status, &stderr)
	}
	return browser.Open(t, path)
}

func TestPageOfEveryKindOfResult(t *testing.T) {
	const claims = `{"id":"far off","game":"0.77","with_pass":false,"e":1000000000000000,"p":13}
{"id":"Kayles with e one short","game":"0.77","with_pass":false,"e":69,"p":12}
{"id":"a typing error","game":"0.7Z","with_pass":false,"e":0,"p":6}
{"id":"two heaps of Kayles","position":"0.77:1 + 0.77:5","genus":"5^057"}
{"id":"climbs by three","game":"0.3F","with_pass":false,"e":0,"p":6,"s":3}
`
	p := openReportPage(t, exitUsage, claims, "fixtures/0.516.json", "-")
	p.Begins("h1", "mexcheck: FAIL")
	p.Says("header", "6 records: 3 proved, 1 refuted, 1 undecided, 1 invalid.")
	p.Says("header", "not the signed report")
	p.Begins(".result button", "refuted", "invalid", "undecided", "proved", "proved", "proved")
	p.Click(".result .finding")
	p.WaitFor(`document.querySelector(".detail svg")`)
	p.Resize(1280, 1400)
	p.Screenshot("small")
	p.Says(".detail svg", "Counterexample: G(82) is 2, not 6.")
	p.Has(".detail .wide :is(.pre-period, .periodic, .counterexample, .actual, .expected)", 5)
	p.Begins(".checks td", "FAILS", "relation")
	p.Click(".result .finding")
	p.Has(".detail", 0)

	p.Click("[data-sort=p]")
	p.Begins("[data-name=p]", "6", "12", "13", "36")
	p.Click("[data-sort=p]")
	p.Begins("[data-name=p]", "36", "13", "12", "6")
	p.Click("[data-sort=position]")
	p.Begins(".subject", "0.516 with a pass", "Kayles, 0.77", "Kayles, 0.77", `{"id":"a typing error","game":"0.7Z","with_pass":false,"e":0…`, "0.77:1 + 0.77:5", "0.3F")

	p.Filter("KAYLES")
	p.Begins("#shown", "Rows 1–3 of 3")
	p.Click("[data-status=proved]")
	p.Begins(".claim", "genus 5^057")
	p.Has(".result", 1)

	// An empty list says which filter emptied it.
	for typed, why := range map[string]string{
		"Kayles p = 1":  "No row matches “p = 1” (stated p = 1).",
		"Kayles 0.3F":   "3 rows match “Kayles”, but none also matches “0.3F”.",
		"Kayles short":  "1 row matches “Kayles” and “short”, but none has the status proved.",
		"{1,2} kayles ": "No row matches “{1,2}”.",
	} {
		p.Filter(typed)
		p.Begins("#shown", why)
	}
	p.Click("#clear")
	p.Has(".result", 6)

	p.OpenClaim("5^057")
	p.Begins(".checks td", "holds", "genus")
	p.Has(".detail svg", 0)
	p.Says(".meaning", "The base is the value in normal play")
	p.OpenClaim("typing")
	p.Says(".detail dd", "-:3: field game")
	p.Says(".meaning", "could not be read as a claim")
	p.Begins(".snippet pre", strings.Split(claims, "\n")[2])
	browser.Eval[any](p, `Object.defineProperty(navigator, "clipboard", {}); null`) // as on a site without HTTPS
	p.Click(".permalink")
	p.WaitFor(`document.activeElement.value?.endsWith("page.html#row=4")`)
	p.Screenshot("invalid")
	p.OpenClaim("p=13")
	p.Says(".meaning", "Nothing was proved or refuted")
	p.Says(".detail svg", "e = 1,000,000,000,000,000")
	p.Says(".detail svg", "about no two of the heaps drawn")
	p.OpenClaim("0.516")
	p.Begins(".checks td:nth-child(2)", "p>=k", "condition 1", "condition 2", "condition 3", "condition 4", "condition 5", "condition 6", "relation")
	p.Has(".detail .wide :is(.pre-period, .periodic, .climbing)", 3)
	p.Says(".finding", "by Theorem 1 of Horrocks and Nowakowski")
	p.Says(".checks sup", "^h")
	p.Screenshot("theorem")
}

func TestPageSetsClaimsAsPapersDo(t *testing.T) {
	const claims = `{"id":"2^3","position":"0.6:15","genus":"2^20","tame":false}
{"id":"period","game":"0.77","with_pass":false,"e":70,"p":12}
{"id":"cases","game":"0.123456789","with_pass":false,"e":14,"formula":"(n-6)//2 if ispow2(n-6) else (n-1)//2"}
{"id":"spelt","game":"{2}","with_pass":false,"word":"(0^2 1^{2})^inf"}
{"id":"no power","game":"nim","with_pass":false,"e":0,"formula":"n^0"}
{"id":"bands","game":"{1,2*k}","with_pass":false,"for":"k=1..","word":"((01)^k 2)"}
`
	p := openReportPage(t, exitUsage, claims, "-", "fixtures/quotient.json")
	shows := func(filter, name string) {
		p.Resize(1280, 1000)
		p.OpenClaim(filter)
		p.Screenshot(name)
		p.Phone()
		p.Fits(".meaning")
		p.ScreenshotOf("#results", name+"-phone")
	}
	shows("officers", "genus")
	p.Begins(".claim sup", "^20")
	p.Says(".meaning", "Claimed: 0.6:15 has the misère genus 2^20, and is wild.")
	p.Says(".meaning", "0.6:15 is a heap of 15 in the game Officers, 0.6.")
	p.Says(".meaning", "The claim is false")
	p.Has(".meaning sup", 1)
	p.Has(".where sup, .facts dd:last-child sup", 0)
	if !browser.Eval[bool](p, `document.querySelector("sup .unseen").offsetWidth === 0`) {
		t.Error("a raised term's caret is seen")
	}

	// As Guy and Smith print it, with its 14 exceptions.
	shows("kayles", "values")
	p.Begins(".rows tr:last-child > *", strings.Split("n = 72,4,1,2,8,1,4,7,2,1,8,2,7", ",")...)
	p.Has(".rows .exception", 14)
	p.Fits(".rows td:last-child")

	shows("0.123456789", "formula")
	p.Begins(".display p > span", "G(n) = (n-6)//2", " if ispow2(n-6),", "G(n) = (n-1)//2", " otherwise,")
	p.Says(".meaning", "ispow2(x) says that x is a power of two")
	shows("S(2)", "word")
	p.Begins(".display sup", "^2", "^{2}", "^inf")
	if lines := browser.Eval[int](p, `document.querySelector(".display span").offsetHeight / 24 | 0`); lines > 1 {
		t.Errorf("a short word takes %d lines", lines)
	}
	shows("S(1, 2*k)", "family")
	p.Begins(".display sup", "^k")
	shows("misère", "quotient")
	p.Says(".display sup", "2")
	p.OpenClaim("invalid")
	p.Says(".detail", "n^0")
	p.Has("sup", 0)
}

func TestPageOfThePaper(t *testing.T) {
	const late = `{"id":"late values","game":"0.77","with_pass":false,"e":70,"p":12,"values":[1,1,1],"values_from":25}`
	p := openReportPage(t, exitFailed, late, "fixtures/horrocks-nowakowski-tables.csv", "-")

	// A misprint does not hide the break, on a phone either.
	p.OpenClaim("0.45")
	p.Says(".finding", "H(2) is 2, but the values given have 1; 9 of the 15 values given are wrong; also H(770) is 19")
	p.Says(".narrow", "H(770) is 19, not 7.")
	p.Screenshot("paper")
	p.Resize(390, 1700)
	p.Has(".narrow .actual", 2)
	p.Fits(".narrow .actual", ".narrow .actual ~ .actual")
	p.Screenshot("narrow")
	p.Resize(1280, 700)

	// What passes, passes.
	for filter, part := range map[string]string{"0.45": `"e":906`, "late": `"values_from":25`} {
		p.OpenClaim(filter)
		p.Says(".snippet pre", part)
		env := &environment{t.Context(), output.Console{Stdout: io.Discard, Stderr: io.Discard}}
		if status := run(env, []string{"verify", p.Download(".snippet button + button", "repaired.json")}); status != 0 {
			t.Errorf("the repair of %s exits %d", filter, status)
		}
	}

	// Each count in the summary leads to that many rows.
	for i, link := range p.Texts(".census a") {
		browser.Eval[any](p, fmt.Sprintf(`document.querySelectorAll(".census a")[%d].click()`, i))
		p.WaitFor(fmt.Sprintf(`%q.endsWith("(" + document.querySelector("#statuses b").textContent + ")")`, link))
	}
	p.Has(".census a", 7)

	// The address holds the filter, the order and the open rows, and sorting closes none.
	p.Filter("saltus 12")
	p.Click(".result button")
	subject := p.Texts(".subject")[0]
	p.Click("[data-sort=subject]")
	p.Click("[data-sort=subject]")
	p.Has(".detail", 1)
	p.WaitFor(`location.hash.includes("sort=-subject")`)
	order := p.Texts(".subject")
	p.Visit(browser.Eval[string](p, "location.href"))
	p.Begins("#shown", "Rows 1–16 of 16, with proved least saltus = 12")
	p.Begins(".subject", order...)
	p.WaitFor(`document.querySelector(".permalink")`)
	p.Click(".permalink")
	p.WaitFor(`document.querySelector(".permalink").textContent === "Copied"`)
	p.Visit(p.Clipboard())
	p.Begins("#statuses b", "150")
	p.Begins(".result:has([aria-expanded=true]) .subject", subject)
	p.ShowsFocusOn("[aria-expanded=true]")

	// The focus outlives a turn of the page, and stays clear of the table's heading.
	p.Filter(" ")
	p.TabTo("#next")
	p.Press(browser.Enter)
	p.ShowsFocusOn("#next")
	p.Click("#previous")
	p.Click("#more")
	p.ShowsFocusOn(".result:first-child button")
	browser.Eval[any](p, `scrollBy(0, document.activeElement.getBoundingClientRect().top + 20)`)
	p.Press(browser.Tab)
	p.ShowsFocusOn(".result button")
}

func TestPageOfASweep(t *testing.T) {
	p := openReportPage(t, exitFailed, "", "--no-with-pass", "fixtures/three-digit-hexadecimal.csv")
	p.Screenshot("sweep")
	p.Says("header", "4,095 records: 2,076 proved, 5 refuted, 2,014 unclaimed.")
	p.Says("#notes", "Columns not checked: fixtures/three-digit-hexadecimal.csv: heaps_searched")
	p.Has(".result .refuted", 5)
	p.Click("[data-status=unclaimed]")
	p.Begins("#shown", "Rows 1–100 of 2,014")
	p.OpenClaim("0.007")
	p.Has(".detail .wide .values", 1)

	p.Click(`[data-status=""]`)
	for typed, first := range map[string]string{"0.3F0": "0.3F", ".3f": "0.3F", "0,3F": "0.3F", "0.20": "0.2", "0.F": "0.F", "treblecross": "Treblecross, 0.007", "0.3F saltus 3": "0.3F",
		"Dawson's Kayles": "Dawson's Kayles, 0.07", "KAYLES": "Kayles, 0.77", "{1,2}": "subtraction(1,2), 0.33", "subtraction(1, 2) periodic": "subtraction(1,2), 0.33"} {
		p.Filter(typed)
		p.Begins(".subject", first)
	}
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
	p.Has(".result", 100)
	p.Begins(".where b", "claim-09876", "claim-00001")
	p.Click("#next")
	p.Click("#more")
	p.Click("#previous")
	p.Begins("#shown", "Rows 101–200 of 10,000")
	p.Begins(".where b", "claim-00100")
	p.Click("[data-sort=e]")
	p.Click("[data-sort=e]")
	p.Begins(".where b", "claim-00089", "claim-00179")
	p.OpenClaim("claim-10000")
	p.Begins(".detail dd", "Kayles, 0.77: e = 80, p = 12")
	p.OpenClaim("claim-00200")
	p.Says(".detail svg", "Claim: e = 90, p = 12")

	// Both the link and the address that it turns into open on the row, here the last of the second page.
	p.Click(".permalink")
	p.WaitFor(`document.querySelector(".permalink").textContent === "Copied"`)
	link := strings.Replace(p.Clipboard(), "#row=200", "#row=199", 1)
	other := p.NewPage(link)
	other.Phone()
	for _, address := range []string{link, link + "&page=2", link + "&page=7"} {
		other.Visit(address + "&q=+")
		other.WaitFor(`document.querySelector(".detail dl")`)
		other.Begins(".result:has([aria-expanded=true]) .where b", "claim-00199")
		other.ShowsFocusOn("[aria-expanded=true]")
		other.WaitFor(`location.hash === "#q=+&row=199"`)
	}
	other.ScreenshotHere("linked-phone")

	// Once the row is left behind, the address is that of the page.
	other.Click("#more")
	other.WaitFor(`location.hash === "#q=+&page=3"`)
	other.Visit(link + "0000")
	other.Begins("#notice", "The link names the row “1990000”, but this table has no such row.")
	other.ScreenshotHere("unknown-phone")
	other.Filter("claim")
	other.Begins("#notice", "")
}

func TestPageOfAShard(t *testing.T) {
	p := openReportPage(t, 0, "", "--shard", "2/2", "fixtures/kayles.json")
	p.Begins("h1", "mexcheck: PASS for shard 2 of 2 only")
	p.Says("#notes", "covers only 0 of the 1 record")
	p.Has(".result", 0)
}
