package browser

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestActs(t *testing.T) {
	folder := t.TempDir()
	a, b := write(t, filepath.Join(folder, "a.txt"), "one"), write(t, filepath.Join(folder, "b.txt"), "two")
	p := Open(t, write(t, filepath.Join(folder, "page.html"), `<!doctype html><meta charset=utf-8><link rel=icon href="data:,">
		<h1>Drop here</h1><textarea></textarea><input type=file multiple><output></output>
		<div style="height: 3000px"></div>
		<button id=copy onclick="navigator.clipboard.writeText('copied ≡').then(() => show('done'))">Copy</button>
		<a id=save download=saved.txt>Save</a>
		<script>
		const one = (selector) => document.querySelector(selector), show = (text) => one("output").textContent = text;
		const read = async (files) => show(await Promise.all([...files].map(async (f) => f.name + "=" + await f.text())));
		one("#save").href = URL.createObjectURL(new Blob(["saved"]));
		one("input").onchange = (event) => read(event.target.files);
		ondragover = (event) => event.preventDefault();
		ondrop = (event) => { event.preventDefault(); read(event.dataTransfer.files) };
		</script>`))
	shows := func(text string) { p.WaitFor(`one("output").textContent === "` + text + `"`) }

	p.Drop("h1", a, b)
	shows("a.txt=one,b.txt=two")
	p.Choose("input", b, a)
	shows("b.txt=two,a.txt=one")

	p.Fill("textarea", "old")
	p.Fill("textarea", "≡\t1\n")
	p.Press("S(k)x" + Backspace + Enter)
	if got := Eval[string](p, `one("textarea").value`); got != "≡\t1\nS(k)\n" {
		t.Errorf("the box holds %q", got)
	}

	p.TabTo("#save")
	p.TabTo("textarea")              // round the page's end
	p.WaitFor(`document.hasFocus()`) // or no key presses a button

	other := p.NewPage(p.home + "#there")
	other.Phone()
	other.WaitFor(`location.hash === "#there" && innerWidth === 375`)
	other.Begins("output", "")
	other.Download("#save", "saved.txt")

	p.Click("#copy")
	shows("done")
	if got := p.Clipboard(); got != "copied ≡" {
		t.Errorf("the clipboard holds %q", got)
	}
	p.ScreenshotHere("kit-here")
	p.ScreenshotOf("h1", "kit-heading")
	if got, err := os.ReadFile(p.Download("#save", "saved.txt")); string(got) != "saved" {
		t.Errorf("the download holds %q (%v)", got, err)
	}
	p.Reload()
	p.Begins("output", "")

	p.Fill("textarea", "old")
	p.Fill("textarea", "")
	got := Eval[map[string]any](p, `Promise.resolve({box: one("textarea").value, list: [-0, 1.5, true, null]})`)
	if diff := cmp.Diff(map[string]any{"box": "", "list": []any{0.0, 1.5, true, nil}}, got); diff != "" {
		t.Error(diff)
	}
}
