package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// Keys for [Page.Press].
const (
	Backspace = "\b"
	Tab       = "\t"
	Enter     = "\r"
	Escape    = "\x1b"
)

// Click presses the mouse on the first element that a selector matches.
func (p *Page) Click(selector string) {
	p.t.Helper()
	run(p, chromedp.Click(chromedp.CSS(selector)))
}

// Press presses a key for each character.
func (p *Page) Press(keys string) {
	p.t.Helper()
	run(p, chromedp.KeyEvent(keys))
}

// TabTo presses Tab until the focus is on an element that a selector matches.
func (p *Page) TabTo(selector string) {
	p.t.Helper()
	for presses := 0; !Eval[bool](p, fmt.Sprintf(`document.activeElement.matches(%q)`, selector)); presses++ {
		if presses == 200 {
			p.t.Fatalf("the keyboard does not reach %s", selector)
		}
		p.Press(Tab)
	}
}

// Fill types over the text in a box.
func (p *Page) Fill(selector, text string) {
	p.t.Helper()
	p.Click(selector)
	Eval[any](p, `document.activeElement.select()`)
	_, err := chromedp.Call(p.tab, input.InsertText, input.InsertTextParams{Text: text})
	p.must(err)
}

// Filter types over the text in the filter's box.
func (p *Page) Filter(text string) {
	p.t.Helper()
	p.Fill("#filter", text)
}

// OpenClaim filters the table, and opens its first row.
func (p *Page) OpenClaim(filter string) {
	p.t.Helper()
	p.Filter(filter)
	if Eval[bool](p, `document.querySelector(".result button").ariaExpanded === "false"`) {
		p.Click(".result button")
	}
	p.WaitFor(`document.querySelector(".detail dl")`)
}

// Visit opens an address afresh, as one does who was sent it.
func (p *Page) Visit(address string) {
	p.t.Helper()
	run(p, chromedp.Navigate("about:blank"))
	run(p, chromedp.Navigate(address))
}

// Reload loads the page again, as the browser's button does.
func (p *Page) Reload() {
	p.t.Helper()
	run(p, chromedp.Reload())
}

// Clipboard is the text that was last copied.
func (p *Page) Clipboard() string {
	p.t.Helper()
	_, err := chromedp.CallBrowser(p.tab, browser.SetPermission, browser.SetPermissionParams{Permission: &browser.PermissionDescriptor{Name: "clipboard-read"}, Setting: "granted"})
	p.must(err)
	return Eval[string](p, `navigator.clipboard.readText()`)
}

// Choose picks files, given by their absolute paths, for a file input.
func (p *Page) Choose(selector string, paths ...string) {
	p.t.Helper()
	run(p, chromedp.SetUploadFiles(chromedp.CSS(selector), paths))
}

// Drop drags files, given by their absolute paths, onto an element.
func (p *Page) Drop(selector string, paths ...string) {
	p.t.Helper()
	at := Eval[[2]float64](p, fmt.Sprintf(`{
		const e = document.querySelector(%q);
		e.scrollIntoView({block: "center"});
		const box = e.getBoundingClientRect();
		[box.x + box.width / 2, box.y + box.height / 2] }`, selector))
	const copying = 1
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		_, err := chromedp.Call(p.tab, input.DispatchDragEvent, input.DispatchDragEventParams{
			Type: step, X: at[0], Y: at[1], Data: &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: copying},
		})
		p.must(err)
	}
}

// Download presses Enter on an element, and returns the path of the file of this name that the browser then saves.
// A click could miss, since the page scrolls while a result's details arrive.
func (p *Page) Download(selector, name string) string {
	p.t.Helper()
	folder := p.t.TempDir()
	_, err := chromedp.CallBrowser(p.tab, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
	p.must(err)
	var pressed time.Time
	for start := time.Now(); time.Since(start) < patience; time.Sleep(20 * time.Millisecond) {
		if time.Since(pressed) > patience/9 { // those details may take the focus, too
			if !pressed.IsZero() {
				p.t.Logf("asking again for %s", name)
			}
			Eval[any](p, fmt.Sprintf(`document.querySelector(%q).focus()`, selector))
			p.Press(Enter)
			pressed = time.Now()
		}
		// The file may be there, empty, while its content is still under another name.
		if info, err := os.Stat(filepath.Join(folder, name)); err == nil && info.Size() > 0 {
			return filepath.Join(folder, name)
		}
	}
	p.t.Fatalf("%s was not downloaded", name)
	return ""
}
