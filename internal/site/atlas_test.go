package site

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/mexcheck/mexcheck/internal/testkit/browser"
)

func TestAtlas(t *testing.T) {
	v := visit(t, nil)
	v.Click(`[href="atlas.html"]`)
	v.WaitFor(`document.querySelector("#data") && document.querySelector(".result")`)
	v.Begins(".subject", "0.0", "0.01")
	v.Screenshot("atlas")

	v.Resize(390, 800)
	v.TabTo("#filter")
	v.Press("saltus 3")
	v.Begins(".subject", "0.3F")
	v.TabTo(".result button")
	v.Press(kb.Enter)
	v.WaitFor(`document.querySelector(".permalink")`)
	v.Fits(".narrow .climbing")
	if link := browser.Eval[string](v.Page, `document.querySelector(".permalink").href`); link != v.home+"atlas.html#row=0.3F" {
		t.Errorf("the link is %s", link)
	}
	v.Visit(v.home + "atlas.html#row=0.516-with-a-pass")
	v.WaitFor(`document.querySelector(".detail dl")`)
	v.Says(".meaning", "Horrocks and Nowakowski")
	v.Says(".detail dd", "e = 16, p = 18, s = 8")
	v.OpenClaim("0.33 purely periodic")
	v.Says(".conclusions", "the relation holds from heap 0")
	v.OpenClaim("misere")
	v.Begins(".subject", "0.75 in misère play")
	v.Has(".result", 1)
	v.Says(".finding", "of order 8")
	v.Says(".meaning", "From heap 1, the words are a, b, a, b, c")
	v.OpenClaim("officers")
	v.Begins(".finding", "searched to heap 2,000", "the plain game must settle first; it was searched to heap 2,000")

	// The page's own recipe, on the files as they are downloaded.
	args := []string{"report", "check", v.Download(`[href="atlas.report.json"]`, "atlas.report.json"),
		"--pubkey", v.Download(`[href="atlas.pub"]`, "atlas.pub"), "--replay", v.Download(`[href="atlas.csv"]`, "atlas.csv")}
	if output := string(must(command(args...))); !strings.Contains(output, "A replay bears out its results") || !strings.Contains(output, "Verdict: pass") {
		t.Errorf("report check says: %s", output)
	}
}

func TestOnlyAnEarlierSiteIsReplaced(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new")
	if err := errors.Join(CheckFolder(folder), Site{programName: nil, "details/0.bin": nil}.Write(folder), CheckFolder(folder)); err != nil {
		t.Error(err)
	}
	if err := os.Rename(filepath.Join(folder, programName), filepath.Join(folder, "index.html")); err != nil || CheckFolder(folder) == nil {
		t.Errorf("a folder with someone's index.html was accepted (%v)", err)
	}
}
