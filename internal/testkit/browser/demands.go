package browser

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"
)

// Texts is the text of each element that a selector matches.
func (p *Page) Texts(selector string) []string {
	p.t.Helper()
	return Eval[[]string](p, fmt.Sprintf(`[...document.querySelectorAll(%q)].map((e) => e.textContent)`, selector))
}

// Begins demands the texts of the first elements that a selector matches.
func (p *Page) Begins(selector string, want ...string) {
	p.t.Helper()
	got := p.Texts(selector)
	if diff := cmp.Diff(want, got[:min(len(got), max(len(want), 1))]); diff != "" {
		p.t.Errorf("%s: %s", selector, diff)
	}
}

// Says demands a text in some element that a selector matches.
func (p *Page) Says(selector, text string) {
	p.t.Helper()
	if got := p.Texts(selector); !slices.ContainsFunc(got, func(got string) bool { return strings.Contains(got, text) }) {
		p.t.Errorf("%s does not say %q, but %.2000q", selector, text, got)
	}
}

// Has demands the number of elements that a selector matches.
func (p *Page) Has(selector string, count int) {
	p.t.Helper()
	if got := len(p.Texts(selector)); got != count {
		p.t.Errorf("%s matches %d elements, not %d", selector, got, count)
	}
}

// Fits demands that nothing scrolls sideways, and that what each selector matches is drawn within the window's width.
func (p *Page) Fits(selectors ...string) {
	p.t.Helper()
	if !Eval[bool](p, `document.documentElement.scrollWidth <= document.documentElement.clientWidth`) {
		p.t.Error("the window scrolls sideways")
	}
	for _, selector := range selectors {
		if !Eval[bool](p, fmt.Sprintf(`{
			const box = document.querySelector(%q).getBoundingClientRect();
			box.height > 0 && box.left >= 0 && box.right <= innerWidth }`, selector)) {
			p.t.Errorf("%s is off the screen", selector)
		}
	}
}

// ShowsFocusOn demands that the focus is on an element that a selector matches, and that nothing covers it.
func (p *Page) ShowsFocusOn(selector string) {
	p.t.Helper()
	if !Eval[bool](p, fmt.Sprintf(`{
		const e = document.activeElement, box = e.getBoundingClientRect();
		e.matches(%q) && e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + 2)) }`, selector)) {
		p.t.Errorf("the focus is not seen on %s, but is on %.200s", selector, Eval[string](p, `document.activeElement.outerHTML`))
	}
}
