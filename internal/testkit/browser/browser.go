// Package browser lets a test use a page in a headless browser, with real clicks and keys.
// The browser is Chromium, or Firefox if MEXCHECK_BROWSER=firefox.
package browser

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"
)

var screenshots = flag.String("screenshots", "", "a `folder` in which the browser tests save screenshots")

const patience = 3 * time.Minute

// session is one test's browser.
type session struct {
	*connection
	t     testing.TB
	home  string // what the address of each of its files begins with
	front *Page

	// Blocked counts what the Content-Security-Policy has refused. It must be 0 when the test ends.
	Blocked atomic.Int64
}

// Page is an open page. The test fails if it throws, logs an error, opens a dialog, or asks for a file that is missing or not its own.
type Page struct {
	*session
	tab, user string // the protocol's browsing context and user context
}

// Open starts the browser on a file, given by its absolute path.
func Open(t testing.TB, path string) *Page {
	t.Helper()
	return OpenSite(t, (&url.URL{Scheme: "file", Path: path}).String())
}

// OpenSite starts the browser on an address, under which the page may ask for other files.
func OpenSite(t testing.TB, home string) *Page {
	t.Helper()
	s := &session{t: t, home: home}
	address, capabilities := launch(t)
	var err error
	s.connection, err = dial(address, s.watch)
	s.must(err)
	t.Cleanup(func() {
		if s.front != nil { // Firefox tells of a fault some tasks later
			s.front.evaluate(`new Promise((done) => setTimeout(done, 50))`)
		}
		s.send("browser.close", object{}, new(any)) // which may end before it answers
		s.close()
		if blocked := s.Blocked.Load(); blocked > 0 {
			t.Errorf("the page broke its own Content-Security-Policy %d times", blocked)
		}
	})
	s.do("session.new", object{"capabilities": object{"alwaysMatch": capabilities}})
	if chosen() == "firefox" { // whose first tab never gets the keyboard from the address bar
		return s.show(s.newTab("default"), home)
	}
	tree := ask[struct{ Contexts []struct{ Context string } }](s, "browsingContext.getTree", object{})
	return s.show(&Page{s, tree.Contexts[0].Context, "default"}, home)
}

// NewPage opens an address in a page that shares only the clipboard with this one, which stays open.
func (p *Page) NewPage(address string) *Page {
	p.t.Helper()
	user := ask[struct{ UserContext string }](p.session, "browser.createUserContext", object{}).UserContext
	return p.show(p.newTab(user), address)
}

func (s *session) newTab(user string) *Page {
	s.t.Helper()
	tab := ask[struct{ Context string }](s, "browsingContext.create", object{"type": "tab", "userContext": user}).Context
	return &Page{s, tab, user}
}

// show watches a blank page, and takes it to its first address.
func (s *session) show(p *Page, address string) *Page {
	s.t.Helper()
	events := watched
	if chosen() == "chromium" {
		events = append(events, chromiumLog)
		cdp := ask[struct{ Session string }](s, "goog:cdp.getSession", object{"context": p.tab})
		s.do("goog:cdp.sendCommand", object{"session": cdp.Session, "method": "Log.enable"})
	}
	s.do("session.subscribe", object{"events": events, "contexts": []string{p.tab}})
	p.Resize(1280, 1000)
	p.navigate(address)
	return p
}

func (s *session) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func ask[T any](s *session, method string, params object) (result T) {
	s.t.Helper()
	s.must(s.send(method, params, &result))
	return result
}

func (s *session) do(method string, params object) {
	s.t.Helper()
	ask[any](s, method, params)
}

// inFront brings the page to the front, where it has the keyboard and is drawn, and returns its tab.
func (p *Page) inFront() string {
	p.t.Helper()
	if p.front != p {
		p.front = p
		p.do("browsingContext.activate", object{"context": p.tab})
	}
	return p.tab
}

func (p *Page) evaluate(expression string) (remoteValue, error) {
	var outcome struct {
		Result           remoteValue
		ExceptionDetails *struct{ Text string }
	}
	err := p.send("script.evaluate", object{"expression": expression, "target": object{"context": p.inFront()}, "awaitPromise": true}, &outcome)
	if err == nil && outcome.ExceptionDetails != nil {
		err = fmt.Errorf("%s, in %.500s", outcome.ExceptionDetails.Text, expression)
	}
	return outcome.Result, err
}

// Eval returns the value of a JavaScript expression, or of the promise that it gives.
func Eval[T any](p *Page, expression string) (value T) {
	p.t.Helper()
	remote, err := p.evaluate(expression)
	p.must(err)
	text, err := json.Marshal(remote)
	p.must(err)
	p.must(json.Unmarshal(text, &value))
	return value
}

// WaitFor returns once a JavaScript expression is true.
func (p *Page) WaitFor(condition string) {
	p.t.Helper()
	for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		value, err := p.evaluate("Boolean(" + condition + ")")
		if string(value.Value) == "true" {
			return
		}
		late := p.t.Failed() && time.Since(start) > patience/20 || time.Since(start) > patience
		if late || !errors.Is(err, errRefused) { // as it is while one document gives way to the next
			p.must(err)
		}
		if late {
			p.t.Fatalf("this never came true: %s", condition)
		}
	}
}

// reference is the protocol's name for the element that an expression gives.
func (p *Page) reference(expression string) object {
	p.t.Helper()
	node, err := p.evaluate(expression)
	p.must(err)
	return object{"sharedId": node.SharedID}
}

// Resize sets the size of the window.
func (p *Page) Resize(width, height int64) {
	p.t.Helper()
	p.do("browsingContext.setViewport", object{"context": p.inFront(), "viewport": object{"width": width, "height": height}})
}

// Phone gives the window the size of a small phone's screen.
func (p *Page) Phone() {
	p.t.Helper()
	p.Resize(375, 667)
}

// Screenshot saves the top of the page, if -screenshots is given.
func (p *Page) Screenshot(name string) {
	if *screenshots != "" {
		Eval[any](p, `scrollTo(0, 0)`)
		p.ScreenshotHere(name)
	}
}

// ScreenshotHere saves what the window shows as it is scrolled, if -screenshots is given.
func (p *Page) ScreenshotHere(name string) {
	if *screenshots != "" {
		p.save(name, object{"context": p.inFront()})
	}
}

// ScreenshotOf saves the whole of the first element that a selector matches, if -screenshots is given.
func (p *Page) ScreenshotOf(selector, name string) {
	if *screenshots != "" {
		clip := Eval[object](p, fmt.Sprintf(`{
			const {x, y, width, height} = document.querySelector(%q).getBoundingClientRect();
			({type: "box", x: x + scrollX, y: y + scrollY, width, height}) }`, selector))
		p.save(name, object{"context": p.inFront(), "origin": "document", "clip": clip})
	}
}

func (p *Page) save(name string, params object) {
	picture := ask[struct{ Data []byte }](p.session, "browsingContext.captureScreenshot", params)
	p.must(os.WriteFile(filepath.Join(*screenshots, name+".png"), picture.Data, 0o644))
}
