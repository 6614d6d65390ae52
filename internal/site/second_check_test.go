package site

import (
	"os"
	"strings"
	"testing"

	"github.com/mexcheck/mexcheck/internal/testkit/browser"
)

// These tests do one check after another without reloading, as nothing of the first may reach the second.

const (
	trueClaim  = `{"game":"0.77","with_pass":false,"e":70,"p":12}` + "\n"
	falseClaim = `{"game":"0.77","with_pass":false,"e":69,"p":12}` + "\n"
)

// opensLink copies the answer's link, and opens it in a new page.
func (v visitor) opensLink() visitor {
	v.t.Helper()
	v.Click("#takeaway button:last-child")
	v.WaitFor(`document.querySelector("#takeaway").textContent.includes("Copied")`)
	other := visitor{v.NewPage(v.Clipboard()), v.t, v.home}
	other.WaitFor(settled)
	return other
}

func TestSecondGameAndSecondClaim(t *testing.T) {
	v := visit(t, nil)
	v.Phone()
	v.Fill("[name=game]", "0.7[57]")
	v.submit()
	v.answers("2 of 2 games solved")
	v.Filter("0.75")
	v.WaitFor(`location.hash.includes("q=")`)
	v.submit()
	v.Has(".result", 2)
	v.Fill("[name=game]", "0.7Z")
	v.submit()
	v.complains(`"0.7Z" is not`)
	v.Fill("[name=game]", "0.3F")
	v.submit()
	v.answers("proved")
	v.Begins("#problem", "")
	v.Says(".subject", "0.3F")

	// An answer stays with its own form.
	v.tab("claim")
	v.Has("#outcome[hidden]", 1)
	v.set("game", "0.77")
	v.set("p", "12")
	v.tab("solve")
	v.answers("proved")
	v.tab("claim")
	v.submit()
	v.complains("“e” is missing; with “Some e” ticked")
	v.Has("details[open] [name=any_preperiod]", 1)
	v.Has("[name=e][aria-invalid=true]", 1)
	v.ScreenshotHere("fault-phone")

	v.set("e", "69")
	v.submit()
	v.waitForDetail()
	v.answers("refuted")
	v.Has("[aria-invalid=true]", 0)
	v.ScreenshotOf("#answer", "repair-phone")
	v.Begins(".snippet button", "Check it")
	v.Click(".snippet button")
	v.WaitFor(settled + `&& document.querySelector("#summary.pass")`)
	v.answers("proved")
	v.agrees("verify", "--game", "0.77", "--no-with-pass", "-e", "70", "-p", "12")

	// What is folded away is listed, and does not follow the visitor to another kind of claim.
	v.set("method", "automaton")
	v.lists("Method: The carry automaton")
	v.set("kind", "formula")
	v.lists()
	v.set("game", "0.33")
	v.set("formula", "n − 3*(n//3)")
	v.submit()
	v.answers("proved")
	v.agrees("verify", "--game", "0.33", "--no-with-pass", "-e", "0", "--formula", "n - 3*(n//3)")

	other := v.opensLink()
	other.answers("proved")
	other.agrees("verify", "--game", "0.33", "--no-with-pass", "-e", "0", "--formula", "n - 3*(n//3)")

	for link, args := range map[string][]string{
		"kind=genus&position=0.77:5&genus=4^146&tame=true":                                   {"--position", "0.77:5", "--genus", "4^146", "--tame"},
		"kind=regularity&game=0.77&pass=none&p=12&any_preperiod=true":                        {"--game", "0.77", "--no-with-pass", "-p", "12", "--any-preperiod"},
		"kind=family&game=S(1..k)&pass=none&for=k%3D1..4&formula=n%25(k%2B1)":                {"--game", "S(1..k)", "--no-with-pass", "--for", "k=1..4", "-e", "0", "--formula", "n%(k+1)"},
		"kind=regularity&game=0.26&pass=heap&e=3&p=4&h=3&method=corollary1&require_least=on": {"--game", "0.26", "--with-pass", "-e", "3", "-p", "4", "--h", "3", "--require-least"},
	} {
		v.follow("job=claim&" + link)
		v.WaitFor(settled)
		v.agrees(append([]string{"verify"}, args...)...)
	}
	v.ScreenshotOf("form:not([hidden]) .fields", "more-phone")
}

func TestSecondFile(t *testing.T) {
	v := visit(t, nil)
	v.tab("file")
	bFile := tempFile(t, "b.txt", []byte("0 0\n1 1\n2 1\n3 2\n"))
	v.drop(bFile)
	v.waitForDetail()
	v.Says(".finding", "fill in “Game”")
	v.namesNoFlag()
	v.set("game", "0.137")
	v.set("pass", "none")
	v.lists("File: b.txt", "Pass: No pass", "Game: 0.137")
	v.submit()
	v.answers("proved")
	v.Screenshot("b-file")
	v.drop(bFile) // the same file keeps its settings
	v.answers("proved")

	// A game in the form is for b-files, and never a claim of its own.
	v.Click(`[aria-label="Remove File: b.txt"]`)
	v.lists("Pass: No pass", "Game: 0.137")
	v.Has("#stale:not([hidden])", 1)
	v.drop(fixture("kayles.json"))
	v.answers("proved")
	v.lists("File: kayles.json")
	v.set("game", "0.137")
	v.submit()
	v.answers("proved")
	v.Says("#summary", "they were not used")

	// Neither an example's text nor its settings reach a file.
	v.Click(`.examples a[href*="terms=losing"]`)
	v.WaitFor(settled + `&& location.hash.includes("terms") && document.querySelector("#checked").textContent.includes("Pasted")`)
	v.drop(fixture("kayles.json"))
	v.agrees("verify", fixture("kayles.json"))
	v.Click(`.examples a[href*="text=game"]`)
	v.WaitFor(settled + `&& document.querySelector("#summary").textContent.includes("4 records")`)
	v.opensLink().Says("#summary", "4 records: 3 proved, 1 refuted.")
	v.drop(fixture("horrocks-nowakowski-tables.csv"))
	v.Says("#summary", "149 records: 145 proved, 4 refuted.")
	v.Begins("#checked", "File: horrocks-nowakowski-tables.csv")

	// Nor does a filter.
	v.Filter("no such row")
	v.WaitFor(`location.hash.includes("q=")`)
	two := tempFile(t, "two.jsonl", []byte(trueClaim+falseClaim))
	v.drop(two)
	v.Has(".result", 2)

	// A repair is checked in the form for a claim, and the way back finds the file.
	v.OpenClaim("refuted")
	v.Click(".snippet button")
	v.WaitFor(settled + `&& document.querySelector("#summary.pass")`)
	browser.Eval[any](v.Page, `new Promise((done) => { addEventListener("hashchange", () => done(), {once: true}); history.back() })`)
	v.lists("File: two.jsonl")
	v.Has("#answer[hidden]", 1)

	// A file that has changed on disk never gets its old verdict, even if it has only grown.
	changing := tempFile(t, "changing.jsonl", []byte(trueClaim))
	v.Phone()
	v.drop(changing, fixture("kayles.json"))
	v.answers("PASS")
	if err := os.WriteFile(changing, []byte(trueClaim+falseClaim), 0o644); err != nil {
		t.Fatal(err)
	}
	v.submit()
	if problem := strings.Join(v.Texts("#problem"), ""); problem != "" {
		v.complains("changing.jsonl has changed or moved since it was chosen, so choose it again")
		v.ScreenshotHere("changed-phone")
		v.choose(changing)
		v.submit()
	}
	v.Says("#summary", "3 records: 2 proved, 1 refuted.")

	// Pasted text takes the place of files, and its address does not outlive it.
	v.Fill("[name=text]", strings.TrimSpace(trueClaim))
	v.lists("Pasted text: 1 line")
	v.submit()
	v.answers("proved")
	v.drop(tempFile(t, "false.json", []byte(falseClaim)))
	v.answers("refuted")
	v.waitForDetail()
	browser.Eval[any](v.Page, `new Promise((done) => setTimeout(done, 300))`) // Firefox takes the table's late change of address for the end of a reload
	v.Reload()
	v.WaitFor(`performance.getEntriesByType("navigation")[0].type === "reload" && program.loaded && !busy`)
	v.Has("#answer[hidden]", 1)
	v.lists()
	v.submit()
	v.complains("nothing to check yet")
}
