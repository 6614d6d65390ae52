// Package browser lets a test use a page in headless Chromium, with real clicks
// and keys. It speaks the DevTools protocol over a pair of pipes.
package browser

import (
	"bufio"
	"flag"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mexcheck/mexcheck/internal/testkit/testtool"
)

var screenshots = flag.String("screenshots", "", "a `folder` in which the browser tests save screenshots")

const patience = time.Minute

type object = map[string]any

// Page is an open page. The test fails if it logs an error, opens a dialog or asks for any other file.
type Page struct {
	t        *testing.T
	address  string
	commands *os.File
	answers  *os.File
	reader   *bufio.Reader
	lastID   int
	session  string

	// Blocked counts what the Content-Security-Policy has refused. It must be 0 when the test ends.
	Blocked int
}

// Open starts Chromium on a file, given by its absolute path.
func Open(t *testing.T, path string) *Page {
	t.Helper()
	p := &Page{t: t, address: (&url.URL{Scheme: "file", Path: path}).String()}
	p.start(testtool.Need(t, "chromium"))
	var tab struct {
		Target  string `json:"targetId"`
		Session string `json:"sessionId"`
	}
	p.call("Target.createTarget", object{"url": "about:blank"}, &tab)
	p.call("Target.attachToTarget", object{"targetId": tab.Target, "flatten": true}, &tab)
	p.session = tab.Session
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		p.call(domain+".enable", object{}, nil)
	}
	p.Resize(1280, 1000)
	p.call("Page.navigate", object{"url": p.address}, nil)
	p.WaitFor(`location.protocol === "file:" && document.readyState === "complete"`)
	return p
}

func (p *Page) start(chromium string) {
	args := []string{"--headless", "--remote-debugging-pipe", "--user-data-dir=" + p.t.TempDir(), "--disable-gpu", "--disable-quic",
		"--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium does not start as root without it
	}
	theirCommands, commands, err := os.Pipe()
	p.must(err)
	answers, theirAnswers, err := os.Pipe()
	p.must(err)
	p.commands, p.answers, p.reader = commands, answers, bufio.NewReader(answers)

	process := exec.Command(chromium, args...)
	process.ExtraFiles = []*os.File{theirCommands, theirAnswers}
	process.Stderr, process.WaitDelay = &strings.Builder{}, patience // Wait then outlasts the children, which write to the profile
	p.must(process.Start())
	theirCommands.Close()
	theirAnswers.Close()
	p.t.Cleanup(func() {
		commands.Close() // on which Chromium quits
		defer time.AfterFunc(patience, func() { process.Process.Kill() }).Stop()
		process.Wait()
		answers.Close()
		if p.Blocked > 0 {
			p.t.Errorf("the page broke its own Content-Security-Policy %d times", p.Blocked)
		}
	})
}

func (p *Page) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *Page) call(method string, params object, result any) {
	p.t.Helper()
	p.lastID++
	command := object{"id": p.lastID, "method": method, "params": params}
	if p.session != "" {
		command["sessionId"] = p.session
	}
	p.must(json.MarshalWrite(p.commands, command))
	_, err := p.commands.Write([]byte{0})
	p.must(err)
	p.must(p.answers.SetReadDeadline(time.Now().Add(patience)))
	for {
		text, err := p.reader.ReadBytes(0)
		p.must(err)
		var answer struct {
			ID                    int
			Method                string
			Params, Result, Error jsontext.Value
		}
		p.must(json.Unmarshal(text[:len(text)-1], &answer, json.MatchCaseInsensitiveNames(true)))
		switch {
		case answer.ID != p.lastID:
			p.watch(answer.Method, string(answer.Params))
		case answer.Error != nil:
			p.t.Fatalf("%s: %s", method, answer.Error)
		case result == nil:
			return
		default:
			p.must(json.Unmarshal(answer.Result, result, json.MatchCaseInsensitiveNames(true)))
			return
		}
	}
}

func (p *Page) watch(event, params string) {
	switch {
	case event == "Log.entryAdded" && strings.Contains(params, "Content Security Policy"):
		p.Blocked++
	case event == "Log.entryAdded", event == "Runtime.exceptionThrown", event == "Page.javascriptDialogOpening",
		event == "Network.requestWillBeSent" && !strings.Contains(params, `"url":"`+p.address+`","method"`):
		p.t.Fatalf("%s: %.2000s", event, params)
	}
}

// Eval returns the value of a JavaScript expression.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	var answer struct {
		Result           struct{ Value T }
		ExceptionDetails jsontext.Value
	}
	p.call("Runtime.evaluate", object{"expression": expression, "returnByValue": true, "awaitPromise": true}, &answer)
	if answer.ExceptionDetails != nil {
		p.t.Fatalf("%s: %s", expression, answer.ExceptionDetails)
	}
	return answer.Result.Value
}

// WaitFor returns once a JavaScript expression is true.
func (p *Page) WaitFor(condition string) {
	p.t.Helper()
	for start := time.Now(); !Eval[bool](p, "Boolean("+condition+")"); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > patience {
			p.t.Fatalf("this never came true: %s", condition)
		}
	}
}

// Texts is the text of each element that a selector matches.
func (p *Page) Texts(selector string) []string {
	p.t.Helper()
	return Eval[[]string](p, fmt.Sprintf(`[...document.querySelectorAll(%q)].map((e) => e.textContent)`, selector))
}

// Click presses the mouse on the first element that a selector matches.
func (p *Page) Click(selector string) {
	p.t.Helper()
	at := Eval[[2]float64](p, fmt.Sprintf(`{
		const e = document.querySelector(%q);
		e.scrollIntoView({block: "center"});
		const box = e.getBoundingClientRect();
		[box.x + box.width / 2, box.y + box.height / 2] }`, selector))
	for _, action := range []string{"mousePressed", "mouseReleased"} {
		p.call("Input.dispatchMouseEvent", object{"type": action, "x": at[0], "y": at[1], "button": "left", "clickCount": 1}, nil)
	}
}

// Filter types over the text in the filter's box.
func (p *Page) Filter(text string) {
	p.t.Helper()
	p.Click("#filter")
	Eval[any](p, `document.activeElement.select()`)
	p.call("Input.insertText", object{"text": text}, nil)
}

// OpenClaim filters the table, and opens its first row.
func (p *Page) OpenClaim(filter string) {
	p.t.Helper()
	p.Filter(filter)
	p.Click(".result button")
	p.WaitFor(`document.querySelector(".detail dl")`)
}

// Resize sets the size of the window.
func (p *Page) Resize(width, height int) {
	p.call("Emulation.setDeviceMetricsOverride", object{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false}, nil)
}

// Screenshot saves the top of the page, if -screenshots is given.
func (p *Page) Screenshot(name string) {
	if *screenshots == "" {
		return
	}
	Eval[any](p, `scrollTo(0, 0)`)
	var image struct{ Data []byte }
	p.call("Page.captureScreenshot", object{}, &image)
	p.must(os.WriteFile(filepath.Join(*screenshots, name+".png"), image.Data, 0o644))
}
