// Package browser lets a test use a page in headless Chromium, with real clicks and keys.
package browser

import (
	"context"
	"flag"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/mexcheck/mexcheck/internal/testkit/testtool"
)

var screenshots = flag.String("screenshots", "", "a `folder` in which the browser tests save screenshots")

const patience = 3 * time.Minute

// Page is an open page. The test fails if it logs an error, opens a dialog or asks for a file that is not its own.
type Page struct {
	t    testing.TB
	tab  context.Context
	home string // what the address of each of its files begins with

	// Blocked counts what the Content-Security-Policy has refused. It must be 0 when the test ends.
	Blocked atomic.Int64
}

// Open starts Chromium on a file, given by its absolute path.
func Open(t testing.TB, path string) *Page {
	t.Helper()
	return OpenSite(t, (&url.URL{Scheme: "file", Path: path}).String())
}

// OpenSite starts Chromium on an address, under which the page may ask for other files.
func OpenSite(t testing.TB, home string) *Page {
	t.Helper()
	return open(t, home, home)
}

// NewPage opens an address in a page that shares nothing with this one, which stays open.
func (p *Page) NewPage(address string) *Page {
	p.t.Helper()
	return open(p.t, p.home, address)
}

func open(t testing.TB, home, address string) *Page {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testtool.Need(t, "chromium")), chromedp.StartTimeout(patience),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	tab, stop := chromedp.NewContext(context.Background(), chromedp.WithAllocatorOptions(options...))
	p := &Page{t: t, tab: tab, home: home}
	t.Cleanup(func() {
		stop()
		if blocked := p.Blocked.Load(); blocked > 0 {
			t.Errorf("the page broke its own Content-Security-Policy %d times", blocked)
		}
	})
	p.must(chromedp.Listen(tab, p.watch))
	p.Resize(1280, 1000)
	run(p, chromedp.Navigate(address))
	return p
}

func (p *Page) watch(event any) {
	switch event := event.(type) {
	case *log.EventEntryAdded:
		if strings.Contains(event.Entry.Text, "Content Security Policy") {
			p.Blocked.Add(1)
		} else {
			p.t.Errorf("the page logged: %s %s", event.Entry.Text, event.Entry.URL)
		}
	case *runtime.EventExceptionThrown:
		p.t.Errorf("the page threw: %v", &chromedp.ExceptionError{ExceptionDetails: event.ExceptionDetails})
	case *page.EventJavascriptDialogOpening:
		p.t.Errorf("the page opened a dialog: %s", event.Message)
	case *network.EventRequestWillBeSent:
		if address := event.Request.URL; !strings.HasPrefix(strings.TrimPrefix(address, "blob:"), p.home) && address != "data:," && address != "about:blank" {
			p.t.Errorf("the page asked for %.200s", address)
		}
	}
}

func (p *Page) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func run[T any](p *Page, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.tab, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	p.must(err)
	return value
}

// Eval returns the value of a JavaScript expression.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	return run(p, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// WaitFor returns once a JavaScript expression is true. chromedp's Poll needs eval, which our pages forbid.
func (p *Page) WaitFor(condition string) {
	p.t.Helper()
	for start := time.Now(); !Eval[bool](p, "Boolean("+condition+")"); time.Sleep(20 * time.Millisecond) {
		if p.t.Failed() && time.Since(start) > patience/20 || time.Since(start) > patience {
			p.t.Fatalf("this never came true: %s", condition)
		}
	}
}

// Resize sets the size of the window.
func (p *Page) Resize(width, height int64) {
	p.t.Helper()
	run(p, chromedp.EmulateViewport(width, height))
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
	p.save(name, chromedp.CaptureScreenshot())
}

// ScreenshotOf saves the whole of the first element that a selector matches, if -screenshots is given.
func (p *Page) ScreenshotOf(selector, name string) {
	p.save(name, chromedp.Screenshot(chromedp.CSS(selector)))
}

func (p *Page) save(name string, picture chromedp.Action[[]byte]) {
	if *screenshots != "" {
		p.must(os.WriteFile(filepath.Join(*screenshots, name+".png"), run(p, picture), 0o644))
	}
}
