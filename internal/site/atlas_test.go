package site

import (
	"errors"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/mexcheck/mexcheck/internal/site/atlas"
	"github.com/mexcheck/mexcheck/internal/testkit/browser"
)

// storedAtlasOf is the stored atlas, with only the rows in which a pattern matches a game.
func storedAtlasOf(games string) fstest.MapFS {
	folder, keeps := fstest.MapFS{}, regexp.MustCompile(`^(id,|game,|(?:"[^"]*"|),['"]?(`+games+`)"?,|(`+games+`),)`)
	for _, entry := range must(fs.ReadDir(atlas.Stored(), ".")) {
		file := &fstest.MapFile{}
		for line := range strings.Lines(string(must(fs.ReadFile(atlas.Stored(), entry.Name())))) {
			if filepath.Ext(entry.Name()) != ".csv" || keeps.MatchString(line) {
				file.Data = append(file.Data, line...)
			}
		}
		if entry.Name() != atlas.EqualitiesName || strings.Count(string(file.Data), "\n") > 1 {
			folder[entry.Name()] = file
		}
	}
	return folder
}

func TestNoRowWaitsOnAGameThatIsProved(t *testing.T) {
	folder := storedAtlasOf(`0\.106|0\.6|4\.064`)
	folder["pass.csv"].Data = []byte(strings.ReplaceAll(string(folder["pass.csv"].Data), "every rule for a pass needs", "in other words,"))
	got := map[string]string{}
	for _, row := range atlasRows(must(atlas.Verify(t.Context(), folder, "v0"))) {
		if row.Pass != nil && *row.Pass {
			got[row.Key] = row.Finding
		}
	}
	if diff := cmp.Diff(map[string]string{
		"0.106-with-a-pass": "the plain game is proved, with e = 465,384,263,796 and p = 328,226,140,474, but the search with a pass stopped short of that, at heap 32,768",
		"0.6-with-a-pass":   "the plain game must settle first; it was searched to heap 1,048,576",
		"4.064-with-a-pass": "searched to heap 262,144",
	}, got); diff != "" {
		t.Error(diff)
	}
}

func TestTheCheckerLeadsToTheAtlas(t *testing.T) {
	v := visit(t, nil)
	v.Click(`[href="atlas.html"]`)
	v.WaitFor(`document.querySelector("#data") && document.querySelector(".result")`)
	v.Begins(".subject", "0.0", "0.01")
}

// visitAtlas opens a part of the stored atlas, with no checker beside it. The server holds back details while the lock is taken.
func visitAtlas(t *testing.T, details *sync.RWMutex) (_ *browser.Page, address string) {
	if !*withBrowser {
		t.Skip("skipped without -browser, as it compiles the command")
	}
	s, folder := Site{}, t.TempDir()
	part := storedAtlasOf(`0\.[0-5][0-5]?|0\.(6|75|77|07|37|106|137|516|3F|83C)|subtraction\((1,2|4,5,10|1|1,10),c\)`)
	if err := errors.Join(s.addAtlas(t.Context(), Options{Version: "v0", Atlas: part}), s.Write(folder)); err != nil {
		t.Fatal(err)
	}
	files := http.FileServer(http.Dir(folder))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" { // for a listing, the browser would ask for an icon
			io.WriteString(w, `<!doctype html><link rel=icon href="data:,">`)
			return
		}
		details.RLock()
		defer details.RUnlock()
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	p := browser.OpenSite(t, server.URL+"/")
	p.Visit(server.URL + "/atlas.html")
	return p, server.URL + "/atlas.html"
}

func TestAtlas(t *testing.T) {
	var details sync.RWMutex
	p, address := visitAtlas(t, &details)
	p.Screenshot("atlas")
	waitForRow := func(p *browser.Page, subject string) {
		t.Helper()
		p.WaitFor(`document.querySelector(".result:has([aria-expanded=true]) + .detail dl")`)
		p.Begins(".result:has([aria-expanded=true]) .subject", subject)
		p.ShowsFocusOn("[aria-expanded=true]")
	}

	// On a phone and by the keyboard, a row says that it is loading.
	p.Phone()
	p.Screenshot("atlas-phone")
	p.TabTo("#filter")
	p.Press("saltus 3")
	p.Begins(".subject", "0.3F")
	p.TabTo(".result button")
	details.Lock()
	p.Press(browser.Enter)
	waiting := p.Texts(".detail")
	details.Unlock()
	if !cmp.Equal(waiting, []string{"Loading the details…"}) {
		t.Errorf("a row that is loading shows %q", waiting)
	}
	waitForRow(p, "0.3F")
	p.Fits(".narrow .climbing")
	p.Resize(1280, 1000)

	// A link to a row past the first page opens on that row, and so does the address that it becomes.
	p.OpenClaim("Kayles with a pass")
	p.Click(".permalink")
	p.WaitFor(`document.querySelector(".permalink").textContent === "Copied"`)
	link := p.Clipboard()
	if link != address+"#row=0.77-with-a-pass" {
		t.Errorf("the link is %s", link)
	}
	other := p.NewPage(link + "&page=1")
	waitForRow(other, "Kayles, 0.77 with a pass")
	other.Says("#shown", "Rows 101–")
	other.WaitFor(`location.hash === "#row=0.77-with-a-pass"`)
	other.Visit(link)
	waitForRow(other, "Kayles, 0.77 with a pass")
	other.ScreenshotHere("atlas-linked")
	other.Visit(address + "#row=0.7777")
	other.Says("#notice", "“0.7777”")

	p.Visit(address + "#row=0.516-with-a-pass")
	waitForRow(p, "0.516 with a pass")
	p.Says(".meaning", "Horrocks and Nowakowski")
	p.Says(".detail dd", "e = 16, p = 18, s = 8")
	p.OpenClaim("{1,2} purely periodic")
	p.Says(".conclusions", "the relation holds from heap 0")
	p.OpenClaim("0.75 misere")
	p.Says(".finding", "of order 8")
	p.Says(".display", "a, b, a, b, c")
	p.OpenClaim("0.106 with a pass")
	if text := p.Texts("#results")[0]; strings.Contains(text, "must settle") || strings.Contains(text, "no regularity") {
		t.Errorf("0.106 is proved, but its row with a pass says: %s", text)
	}
	p.OpenClaim("0.83C")
	p.ScreenshotOf("#results", "atlas-formula")

	// Guy and Smith: a heap of n in Dawson's Chess is one of n + 1 in Dawson's Kayles, and of n + 2 in 0.4.
	p.OpenClaim("Dawson's Kayles")
	p.Begins(".equals", "Equals, up to a shift: Dawson's Chess, 0.137; 0.4; and 1 more")
	p.Begins(".class dl > *", "G(n) in", "Dawson's Chess, 0.137", "G(n + 1) in", "Dawson's Kayles, 0.07", "G(n + 2) in", "0.4; 0.42")
	p.ScreenshotOf("#results", "atlas-equal")
	p.Phone()
	p.Fits(".rows td:last-child", ".class")
	p.ScreenshotOf("#results", "atlas-equal-phone")
	p.Click(".class a")
	p.WaitFor(`document.querySelector("#filter").value === ""`)
	waitForRow(p, "Dawson's Chess, 0.137")
	p.Resize(1280, 1000)

	p.Click(`.lead [href="#q=families"]`)
	p.WaitFor(`document.querySelectorAll(".result").length === 5`)
	p.Begins(".subject", "subtraction(1,2,c) for c=3..", "subtraction(1,10,c) for c=11..")
	p.Screenshot("atlas-families")
	for _, typed := range []string{"S = {4, 5, 10, x}", "{4,5,10,103}"} {
		p.Filter(typed)
		p.Has(".result", 2)
	}
	p.Click(".noted a")
	p.WaitFor(`document.querySelector("#filter").value === ""`)
	waitForRow(p, "subtraction(4,5,10,c) for c=43.. where c%15 == 13")
	p.Says(".cases", "(c² + 21c − 7)/15")
	p.Says(".conclusions", "Each e and p is the least.")
	p.ScreenshotHere("atlas-conjecture")

	// Each of the page's own recipes passes, on the files as they are downloaded.
	downloads := t.TempDir()
	p.Click("#downloads summary")
	p.Screenshot("atlas-downloads")
	for _, name := range []string{"atlas.report.json", "atlas.pub", "atlas.csv", "equal-games.csv"} {
		if err := os.Rename(p.Download(`[href="`+name+`"]`, name), filepath.Join(downloads, name)); err != nil {
			t.Fatal(err)
		}
	}
	if output, err := exec.Command("go", "build", "-o", downloads, "../../cmd/mexcheck").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	p.Has(".recipe", 3)
	for _, recipe := range p.Texts(".recipe") {
		words := strings.Fields(recipe)
		run := exec.Command(filepath.Join(downloads, words[0]), words[1:]...)
		run.Dir = downloads
		if output, err := run.CombinedOutput(); err != nil {
			t.Errorf("%s: %v: %s", recipe, err, output[max(0, len(output)-2000):])
		}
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
