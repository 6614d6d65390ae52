package site

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mexcheck/mexcheck/internal/testkit/browser"
	"github.com/mexcheck/mexcheck/internal/testkit/runs"
)

const maxProgramBytes = 4_000_000

func TestProgramIsSmall(t *testing.T) {
	if size := len(needSite(t)[programName]); size > maxProgramBytes {
		t.Errorf("the checker has %d bytes, gzipped", size)
	} else {
		t.Logf("the checker has %d bytes, gzipped, and its exporter %d", size, len(needSite(t)[exporterName]))
	}
}

func TestSolvingByKeyboardOnAPhoneWhileItLoads(t *testing.T) {
	arrived := make(chan struct{})
	release := sync.OnceFunc(func() { close(arrived) })
	defer release()
	v := visit(t, func(r *http.Request) {
		if strings.HasSuffix(r.URL.Path, programName) {
			<-arrived
		}
	})
	v.Screenshot("front")
	v.Resize(390, 800)
	v.Screenshot("front-phone")
	v.TabTo("[name=game]")
	v.Press("kayles" + browser.Enter)
	v.Says("#working", "Loading the checker")
	release()
	v.waitForDetail()
	v.ShowsFocusOn("#headline")
	v.Begins("#headline", "proved")
	v.Says("#unsigned", "unsigned")
	v.Begins(".snippet pre", `{"game":"0.77","with_pass":false,"e":70,"p":12,"s":0,"S":[],"method":"auto"}`)
	v.Fits(".narrow .periodic", ".snippet pre")
	v.agrees("solve", "kayles")
	v.Resize(390, 2200)
	v.Screenshot("solved-phone")
	v.Resize(1280, 1700)
	v.Screenshot("solved")

	// A false claim, and then its link.
	v.Resize(390, 800)
	v.TabTo("button[data-job=claim]")
	v.Press(browser.Enter)
	v.TabTo("[data-job=claim] [name=game]")
	v.Press("0.77" + browser.Tab + browser.Tab + browser.Tab + "69" + browser.Tab + "12" + browser.Enter)
	v.waitForDetail()
	v.Visit(browser.Eval[string](v.Page, "location.href"))
	v.waitForDetail()
	v.Begins("#headline", "refuted")
	v.Says(".narrow", "G(82) is 2, not 6")
	v.Says(".snippet", `"e":70`)
	v.Fits(".narrow .actual", "[name=e]")
	v.agrees("verify", "--game", "0.77", "--no-with-pass", "-e", "69", "-p", "12")

	// A table is pasted.
	v.TabTo("button[data-job=file]")
	v.Press(browser.Enter)
	v.TabTo("textarea")
	v.Press("game,with_pass,e,p\r0.77,no,70,12\r0.77,no,69,12")
	v.TabTo("[data-job=file] [type=submit]")
	v.Press(browser.Enter)
	v.WaitFor(settled)
	v.Says("#summary", "2 records: 1 proved, 1 refuted.")
	v.TabTo(".result button")
	v.Press(browser.Enter)
	v.waitForDetail()
	v.Fits(".narrow .actual")
}

func TestSolvingAFamily(t *testing.T) {
	v := visit(t, nil)
	v.Resize(390, 2800)
	v.TabTo("[name=game]")
	v.Press("S(1,2,k)")
	v.TabTo("[name=for]")
	v.Press("k=3.." + browser.Enter)
	v.waitForDetail()
	v.Begins("#headline", "proved")
	v.Says(".cases", "k ≡ 0 (mod 3), k ≥ 3")
	v.Fits(".cases")
	v.Screenshot("family-phone")
	v.agrees("solve", "S(1,2,k)", "--for", "k=3..")
}

func TestEveryExample(t *testing.T) {
	v := visit(t, nil)
	failing := map[string]string{"the same, one heap early": "refuted", "a table with a slip": "FAIL"}
	names := v.Texts(".examples a")
	for i, link := range browser.Eval[[]string](v.Page, `[...document.querySelectorAll(".examples a")].map((a) => a.hash)`) {
		v.follow(link)
		v.WaitFor(settled)
		want, fails := failing[names[i]]
		if !fails {
			want = "proved"
		}
		v.Begins("#problem", "")
		v.Begins("#headline", want)
		if len(v.Texts(".result")) == 1 {
			v.waitForDetail()
			v.Says(".meaning", map[bool]string{true: "Claimed: ", false: "Proved: "}[fails])
		}
		v.Resize(1280, 1800)
		v.Screenshot(fmt.Sprint("example-", i))
	}
	if len(names) < 24 {
		t.Errorf("there are only the examples %q", names)
	}
}

func TestResultsEqualTheCommands(t *testing.T) {
	v := visit(t, nil)
	files := []string{
		fixture("horrocks-nowakowski-tables.csv"), fixture("false-claims.jsonl"),
		fixture("genus.jsonl"), fixture("genus-false.jsonl"), must(filepath.Abs("testdata/every-kind.jsonl")),
	}
	v.Drop("h1", files...)
	v.WaitFor(settled)
	v.agrees(append([]string{"verify"}, files...)...)
	v.Screenshot("files")
	table := filepath.Join(t.TempDir(), "results.csv")
	must(command(append([]string{"verify", "--csv", table}, files...)...))
	if !bytes.Equal(must(os.ReadFile(table)), must(os.ReadFile(v.Download(`[data-file="results.csv"]`, "results.csv")))) {
		t.Error("the page's CSV is not the command's")
	}
	v.Click(".census:nth-last-of-type(2) a")
	v.WaitFor(`document.querySelector("#filter").value === "formula:other"`)
	v.Begins(".subject", "0.3F")
	v.Has(".result", 1)

	bFile := tempFile(t, "b002187.txt", []byte("# Dawson's Kayles, not his chess\n0 0\n1 0\n2 1\n3 1\n4 2\n5 0\n6 3\n7 1\n8 1\n9 0\n10 3\n"))
	v.tab("file")
	v.choose(bFile)
	v.Fill("[data-job=file] [name=game]", "0.137")
	v.set("pass", "none")
	v.submit()
	v.Begins("#headline", "refuted")
	v.agrees("verify", bFile, "--game", "0.137", "--no-with-pass")

	for link, args := range map[string][]string{
		"game=0.[01]7&pass=heap":                  {"0.[01]7", "--with-pass"},
		"game=subtraction(2,12,14)&pass=one-time": {"subtraction(2,12,14)", "--with-pass", "--pass-rule", "one-time"},
		"game=0.75&pass=misere":                   {"0.75", "--misere"},
		"game=0.07&pass=none&measure=outcomes":    {"0.07", "--outcomes"},
		"game=0.07&pass=heap&measure=outcomes":    {"0.07", "--outcomes", "--with-pass"},
		"game=0.75&pass=none&measure=misere":      {"0.75", "--outcomes", "--misere"},
		"game=0.33&pass=misere&measure=outcomes":  {"0.33", "--outcomes", "--misere"},
		"game=0.07&pass=misere&heaps=9":           {"0.07", "--misere", "--heaps", "9"},
	} {
		v.follow("job=solve&" + link)
		v.WaitFor(settled)
		v.agrees(append([]string{"solve"}, args...)...)
	}
}

// The field losing has a control for each of its kinds, and only the one that is shown may be sent.
func TestOutcomesAreAskedForAsTheCommandIs(t *testing.T) {
	v := visit(t, nil)
	for link, args := range map[string][]string{
		"kind=losing&measure=misere&losing=2,3,7&through=8": {"--misere", "--losing", "2,3,7", "--through", "8"},
		"kind=losing&losing=1,5,9":                          {"--losing", "1,5,9"},
		"kind=condition&e=30&losing=n%2534==5":              {"-e", "30", "--losing", "n%34==5"},
		"kind=word&measure=outcomes&word=PPN^3":             {"--outcomes", "--word", "PPN^3"},
		"kind=same&measure=outcomes&same_as=0.137&shift=1":  {"--outcomes", "--same-as", "0.137", "--shift", "1"},
	} {
		v.follow("job=claim&game=0.07&pass=none&" + link)
		v.waitForDetail()
		v.agrees(append([]string{"verify", "--game", "0.07", "--no-with-pass"}, args...)...)
	}
	list := tempFile(t, "list.txt", []byte("2, 3, 7, 8, 12, 16\n"))
	v.tab("file")
	v.choose(list)
	v.Fill("[data-job=file] [name=game]", "0.07")
	v.set("measure", "misere")
	v.set("terms", "losing")
	v.submit()
	v.Begins("#headline", "proved")
	v.agrees("verify", list, "--game", "0.07", "--misere", "--terms", "losing")
}

func TestCoqExportEqualsTheCommands(t *testing.T) {
	var isFetched atomic.Bool
	arrived := make(chan struct{})
	release := sync.OnceFunc(func() { close(arrived) })
	defer release()
	v, folder := visit(t, func(r *http.Request) {
		if strings.HasSuffix(r.URL.Path, exporterName) {
			isFetched.Store(true)
			<-arrived
		}
	}), t.TempDir()
	inputs := []string{fixture("kayles.json"), fixture("genus-false.jsonl"), fixture("0.516.json")}
	v.Drop("h1", inputs...)
	v.WaitFor(settled)
	if isFetched.Load() {
		t.Error("the exporter was fetched before it was asked for")
	}

	// Cancelling the export leaves the results, and their details.
	v.Click(`[data-file="coq.zip"]`)
	v.Says("#exporting", "Loading the export")
	v.Click("#cancel-export")
	v.WaitFor(`document.querySelector("#exporting").hidden`)
	v.Begins("#download-note", "The export was cancelled.")
	v.Says("#answer:not([hidden]) .totals", "6 records")
	v.OpenClaim("0.516")
	release()

	archive := must(zip.OpenReader(v.Download(`[data-file="coq.zip"]`, "coq.zip")))
	defer archive.Close()
	v.Says("#download-note", "2 theorems, for 6 records")
	must(command(append([]string{"export", "coq", "-o", folder}, inputs...)...))
	contents := func(files fs.FS) map[string]string {
		texts := map[string]string{}
		for _, entry := range must(fs.ReadDir(files, ".")) {
			texts[entry.Name()] = string(must(fs.ReadFile(files, entry.Name())))
		}
		return texts
	}
	if diff := cmp.Diff(contents(os.DirFS(folder)), contents(archive)); diff != "" {
		t.Error(diff)
	}
}

func TestCancellingAndLimits(t *testing.T) {
	v := visit(t, nil)
	v.Fill("[name=game]", "0.007")
	v.Press(browser.Enter)
	v.WaitFor(`document.querySelector("#progress-text").textContent.includes("0.007: at heap")`)
	v.TabTo("#cancel")
	v.Press(browser.Enter)
	v.WaitFor(settled)
	v.Begins("#problem", "Cancelled. Nothing was decided.")
	v.ShowsFocusOn("[name=game]")

	// A new job ends one that is running.
	v.Press(browser.Enter)
	v.WaitFor(`document.querySelector("#progress-text").textContent.includes("0.007: at heap")`)
	v.follow("job=claim&kind=regularity&game=0.007&pass=none&e=900000000&p=12")
	v.waitForDetail()
	v.Begins("#headline", "undecided")
	v.Says(".snippet pre", `"e":900000000,"p":12,"s":0,"S":[],"method":"auto"}' | mexcheck verify -`)

	// No timer fires by itself while WebAssembly computes.
	v.follow("job=solve&game=0.007&pass=heap")
	v.waitForDetail()
	v.Says(".detail dd", "the time allowed ran out")
	v.namesNoFlag()
	v.Begins(".snippet pre", "mexcheck solve 0.007 --with-pass")

	v.follow("job=solve&game=0.[0-F][0-F][0-F][0-F][0-F]&pass=none")
	v.WaitFor(settled)
	v.Says("#problem", "at most 100,000 records")
}

func TestLinksAndFilesStayText(t *testing.T) {
	v := visit(t, nil)
	var claims strings.Builder
	for text := range runs.Awkward {
		fmt.Fprintf(&claims, `{"id":%s,"game":"0.77","with_pass":false,"e":70,"p":12}`+"\n", must(json.Marshal(text)))
	}
	const markup = `"><img src=x onerror=alert(1)></script>`
	v.follow(url.Values{"job": {"file"}, "text": {claims.String()}, "sort": {markup}, "status": {markup}, "row": {markup}, markup: {markup}}.Encode())
	v.WaitFor(settled)
	for _, shown := range runs.Awkward {
		if !strings.Contains(shown, `\ufffd`) { // JSON cannot hold that text's stray byte
			v.Says(".where b", shown)
		}
	}
	v.follow(url.Values{"job": {"solve"}, "game": {markup}, "pass": {"none"}, "q": {"no such row"}}.Encode())
	v.WaitFor(settled)
	v.Says("#problem", "<img src=x")
	v.Drop("h1", tempFile(t, "<img src=x onerror=alert(1)>.csv", []byte("<script>alert(1)</script>")))
	v.WaitFor(`document.querySelector(".where")?.textContent.includes("<img")`)
	v.Has("img", 0)
	v.Has("script", 1)
}
