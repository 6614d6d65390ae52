package browser

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// Keys for [Page.Press].
const (
	Backspace = "\b"
	Tab       = "\t"
	Enter     = "\r"
	Escape    = "\x1b"
)

var keyCodes = map[string]string{Backspace: "\uE003", Tab: "\uE004", Enter: "\uE006", "\n": "\uE006", Escape: "\uE00C"}

// Click presses the mouse on the first element that a selector matches.
func (p *Page) Click(selector string) {
	p.t.Helper()
	p.WaitFor(fmt.Sprintf(`document.querySelector(%q)?.getClientRects().length`, selector))
	at := p.reach(selector)
	p.perform("pointer", object{"type": "pointerMove", "x": at[0], "y": at[1]}, object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0})
}

// reach returns the middle of an element in the window, after scrolling if that is out of sight or covered.
func (p *Page) reach(selector string) [2]int {
	p.t.Helper()
	return Eval[[2]int](p, fmt.Sprintf(`{
		const e = document.querySelector(%q), middle = () => {
			const box = e.getClientRects()[0];
			return [box.x + box.width / 2, box.y + box.height / 2].map(Math.floor) };
		if (!e.contains(document.elementFromPoint(...middle()))) e.scrollIntoView({block: "center", behavior: "instant"});
		middle() }`, selector))
}

func (p *Page) perform(device string, actions ...object) {
	p.t.Helper()
	p.do("input.performActions", object{"context": p.inFront(), "actions": []object{{"type": device, "id": device, "actions": actions}}})
}

// Press presses a key for each character.
func (p *Page) Press(keys string) {
	p.t.Helper()
	var actions []object
	for _, character := range keys {
		key := cmp.Or(keyCodes[string(character)], string(character))
		actions = append(actions, object{"type": "keyDown", "value": key}, object{"type": "keyUp", "value": key})
	}
	p.perform("key", actions...)
}

// TabTo presses Tab until the focus is on an element that a selector matches.
func (p *Page) TabTo(selector string) {
	p.t.Helper()
	// Past the page's end, Firefox would keep the focus in its own toolbars. So a last stop takes it round to the top.
	Eval[any](p, `document.body.append(window.stopOfTest = Object.assign(document.createElement("span"), {tabIndex: 0}))`)
	arrived := fmt.Sprintf(`
		if (document.activeElement === stopOfTest) { document.body.prepend(stopOfTest); stopOfTest.focus() }
		document.activeElement.matches(%q) && (stopOfTest.remove(), true)`, selector)
	for presses := 0; !Eval[bool](p, arrived); presses++ {
		if presses == 200 {
			p.t.Fatalf("the keyboard does not reach %s", selector)
		}
		p.Press(Tab)
	}
}

// Fill pastes over the text in a box.
func (p *Page) Fill(selector, text string) {
	p.t.Helper()
	p.Click(selector)
	quoted, err := json.Marshal(text)
	p.must(err)
	Eval[any](p, fmt.Sprintf(`document.activeElement.select(); document.execCommand("insertText", false, %s)`, quoted))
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
	p.navigate("about:blank")
	p.navigate(address)
}

func (p *Page) navigate(address string) {
	p.t.Helper()
	p.do("browsingContext.navigate", object{"context": p.inFront(), "url": address, "wait": "complete"})
}

// Reload loads the page again, as the browser's button does.
func (p *Page) Reload() {
	p.t.Helper()
	p.do("browsingContext.reload", object{"context": p.inFront(), "wait": "complete"})
}

// Clipboard is the text that was last copied.
func (p *Page) Clipboard() string {
	p.t.Helper()
	// A page may not read the clipboard unasked, but it sees what is pasted.
	Eval[any](p, `addEventListener("paste", (event) => {
		event.preventDefault();
		event.stopImmediatePropagation();
		window.pastedByTest = event.clipboardData.getData("text") }, {capture: true, once: true})`)
	const control = "\uE009"
	p.perform("key", object{"type": "keyDown", "value": control}, object{"type": "keyDown", "value": "v"},
		object{"type": "keyUp", "value": "v"}, object{"type": "keyUp", "value": control})
	p.WaitFor(`"pastedByTest" in window`)
	return Eval[string](p, `{ const text = pastedByTest; delete window.pastedByTest; text }`)
}

// Choose picks files, given by their absolute paths, for a file input.
func (p *Page) Choose(selector string, paths ...string) {
	p.t.Helper()
	input := fmt.Sprintf(`document.querySelector(%q)`, selector)
	p.WaitFor(input)
	p.do("input.setFiles", object{"context": p.inFront(), "element": p.reference(input), "files": append([]string{}, paths...)})
}

// Drop drags files, given by their absolute paths, onto an element.
func (p *Page) Drop(selector string, paths ...string) {
	p.t.Helper()
	// The protocol cannot drag from the desktop. So the events are a script's, with real files from an input of its own.
	carrier := p.reference(`window.carrierOfTest = Object.assign(document.createElement("input"), {type: "file", multiple: true})`)
	p.do("input.setFiles", object{"context": p.inFront(), "element": carrier, "files": paths})
	at := p.reach(selector)
	if !Eval[bool](p, fmt.Sprintf(`{
		const clientX = %d, clientY = %d, dataTransfer = new DataTransfer();
		for (const file of carrierOfTest.files) dataTransfer.items.add(file);
		const taken = (type) => !document.elementFromPoint(clientX, clientY).dispatchEvent(
			new DragEvent(type, {dataTransfer, clientX, clientY, bubbles: true, cancelable: true}));
		taken("dragenter");
		taken("dragover") && taken("drop") }`, at[0], at[1])) {
		p.t.Errorf("the page did not take the drop on %s, so the browser would leave it to show the file", selector)
	}
}

// Download presses Enter on an element, and returns the path of the file of this name that the browser then saves.
// A click could miss, since the page scrolls while a result's details arrive.
func (p *Page) Download(selector, name string) string {
	p.t.Helper()
	folder := p.t.TempDir()
	p.do("browser.setDownloadBehavior", object{"downloadBehavior": object{"type": "allowed", "destinationFolder": folder}, "userContexts": []string{p.user}})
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
