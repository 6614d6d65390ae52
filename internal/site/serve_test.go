package site

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"testing"

	"github.com/mexcheck/mexcheck/internal/testkit/browser"
)

var withBrowser = flag.Bool("browser", false, "build the site, and use it in a browser")

// scratch holds the command, a small atlas and the site, which all tests share.
var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "site-test"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

var smallAtlas = [][]string{
	{"0.[0-7][0-7]", "0.3F", "--max-heaps", "2000"},
	{"0.516", "0.33", "0.6", "--with-pass", "--max-heaps", "2000"},
	{"0.75", "0.6", "--misere", "--max-order", "30"},
}

var built = sync.OnceValues(func() (Site, error) {
	if output, err := exec.Command("go", "build", "-o", scratch, "../../cmd/mexcheck").CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w: %s", err, output)
	}
	for i, args := range smallAtlas {
		if _, err := command(append([]string{"solve", "--csv", filepath.Join(scratch, fmt.Sprint(i, ".csv"))}, args...)...); err != nil {
			return nil, err
		}
	}
	s, err := Build(context.Background(), Options{Version: "v0", Atlas: os.DirFS(scratch)})
	if err != nil {
		return nil, err
	}
	return s, s.Write(inSite(""))
})

func inSite(name string) string { return filepath.Join(scratch, "site", name) }

// command returns what mexcheck prints. A failing verdict is no error.
func command(args ...string) ([]byte, error) {
	output, err := exec.Command(filepath.Join(scratch, "mexcheck"), args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(output) == 0 {
		return nil, fmt.Errorf("mexcheck %q: %w: %s", args, err, exit.Stderr)
	} else if ok {
		err = nil
	}
	return output, err
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func needSite(t testing.TB) Site {
	t.Helper()
	if !*withBrowser {
		t.Skip("skipped without -browser, as it compiles the checker")
	}
	s, err := built()
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// visitor has the site open, served from a folder that is not the host's root.
type visitor struct {
	*browser.Page
	t    testing.TB
	home string
}

// visit opens the front page. The server calls hold, if it is not nil, before it answers a request.
func visit(t testing.TB, hold func(*http.Request)) visitor {
	t.Helper()
	needSite(t)
	files := http.FileServer(http.Dir(scratch))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if hold != nil {
			hold(r)
		}
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return visitor{browser.OpenSite(t, server.URL+"/site/"), t, server.URL + "/site/"}
}

const settled = `document.querySelector("#working").hidden && (!document.querySelector("#answer").hidden || document.querySelector("#problem").textContent)`

// submit sends the form that is shown, and waits for what comes of it.
func (v visitor) submit() {
	v.t.Helper()
	// Firefox scrolls to what was typed a frame later, and the click would then miss.
	browser.Eval[any](v.Page, `new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done())))`)
	v.Click("form:not([hidden]) [type=submit]")
	v.WaitFor(settled)
}

func (v visitor) tab(job string) {
	v.t.Helper()
	v.Click("button[data-job=" + job + "]")
}

// set gives a value to a control of the form that is shown.
func (v visitor) set(name, value string) {
	v.t.Helper()
	browser.Eval[any](v.Page, fmt.Sprintf(`{
		const control = document.querySelector("form:not([hidden]) [name=%s]:enabled");
		control.value = %q;
		control.dispatchEvent(new Event("input", {bubbles: true})) }`, name, value))
}

// choose picks files for the form that is shown, and waits until they are listed.
func (v visitor) choose(paths ...string) {
	v.t.Helper()
	v.Choose("form:not([hidden]) [type=file]", paths...)
	browser.Eval[any](v.Page, "arriving")
}

// drop drops files on the page, which checks them.
func (v visitor) drop(paths ...string) {
	v.t.Helper()
	v.Drop("h1", paths...)
	v.WaitFor(settled)
}

// lists demands exactly these things to be checked.
func (v visitor) lists(items ...string) {
	v.t.Helper()
	if got := v.Texts("form:not([hidden]) .items span"); !slices.Equal(got, items) {
		v.t.Errorf("the form lists %q, not %q", got, items)
	}
}

// answers demands the headline of an answer that is on show, and is not marked as stale.
func (v visitor) answers(headline string) {
	v.t.Helper()
	v.Begins("#outcome:not([hidden]) #answer:not([hidden]) #stale[hidden] ~ * #headline", headline)
}

// complains demands a message that is in the window, and no answer.
func (v visitor) complains(text string) {
	v.t.Helper()
	v.Says("form:not([hidden]) #problem", text)
	v.Has("#answer[hidden]", 1)
	if !browser.Eval[bool](v.Page, `{ const box = document.querySelector("#problem").getBoundingClientRect(); box.top >= 0 && box.bottom <= innerHeight }`) {
		v.t.Errorf("%q is off the screen", text)
	}
	v.namesNoFlag()
}

// namesNoFlag looks at all that is said of a job, but for commands to be copied.
func (v visitor) namesNoFlag() {
	v.t.Helper()
	for _, text := range v.Texts("#problem, #summary, .finding, .where, .detail > td > :not(.snippet)") {
		if regexp.MustCompile(`--[a-z]|\bflags?\b`).MatchString(text) {
			v.t.Errorf("a message names a flag: %s", text)
		}
	}
}

// follow opens a link in the page that is already there, which spares loading the program again.
func (v visitor) follow(fragment string) {
	v.t.Helper()
	browser.Eval[any](v.Page, fmt.Sprintf(`new Promise((done) => { addEventListener("hashchange", () => done(), {once: true}); location.hash = %q })`, fragment))
}

func (v visitor) waitForDetail() {
	v.t.Helper()
	v.WaitFor(settled + ` && document.querySelector(".detail dl")`)
}

// agrees demands that the page's results are, byte for byte, those of the command.
func (v visitor) agrees(args ...string) {
	v.t.Helper()
	got := must(os.ReadFile(v.Download(`[data-file="results.jsonl"]`, "results.jsonl")))
	want := must(command(append(args, "--json")...))
	gotLines, wantLines := bytes.Split(got, []byte("\n")), bytes.Split(want, []byte("\n"))
	if len(gotLines) != len(wantLines) {
		v.t.Fatalf("%q: the page has %d results, and the command %d", args, len(gotLines)-1, len(wantLines)-1)
	}
	for i := range gotLines {
		if !bytes.Equal(gotLines[i], wantLines[i]) {
			v.t.Fatalf("%q: the page has\n%s\nand the command\n%s", args, gotLines[i], wantLines[i])
		}
	}
}

func fixture(name string) string {
	return must(filepath.Abs(filepath.Join("..", "..", "fixtures", name)))
}

func tempFile(t testing.TB, name string, content []byte) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}
