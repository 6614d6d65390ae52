// Package page is the one design of our pages, and writes a run in it as a page
// that needs no other file and no network.
//
// The summary is plain HTML. The table's rows are JSON, from which a script
// shows a hundred at a time. The checks and plots are gzipped in blocks, and a
// block is unpacked only when one of its claims is opened.
package page

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/view"
)

var (
	//go:embed layout.html
	layout string
	//go:embed page.css
	styleSheet string

	//go:embed scripts/dom.js
	domScript string
	//go:embed scripts/typeset.js
	typesetScript string
	//go:embed scripts/games.js
	gamesScript string
	//go:embed scripts/equals.js
	equalsScript string
	//go:embed scripts/filter.js
	filterScript string
	//go:embed scripts/detail.js
	detailScript string
	//go:embed scripts/results.js
	resultsScript string

	// StoredScript starts a page that holds a [Stored], as JSON, in the element #data.
	//go:embed scripts/stored.js
	StoredScript string
)

// Document is a page in the design.
type Document struct {
	Title         string
	Body          string // a template of our own, which may call "results" and "census"
	Data          any    // for it
	Style, Script string // follow the design's own
	UsesOwnFiles  bool   // it may fetch files and start workers, from its own origin only
}

// Write writes the page, under a policy that lets no other script or style act in it.
func (d Document) Write(w io.Writer) error {
	// A browser hashes the text after it has turned CRLF, as in a checkout on Windows, into LF.
	css := strings.ReplaceAll(styleSheet+d.Style, "\r", "")
	js := strings.ReplaceAll(domScript+typesetScript+gamesScript+equalsScript+filterScript+detailScript+resultsScript+d.Script, "\r", "")
	policy := fmt.Sprintf("default-src 'none'; img-src data:; style-src %s; script-src %s; base-uri 'none'; form-action 'none'", hashSource(css), hashSource(js))
	if d.UsesOwnFiles {
		policy += "; connect-src 'self'; worker-src 'self'"
	}
	page := template.Must(template.New("layout").Funcs(template.FuncMap{
		"statuses": func() []proof.Status { return view.Statuses },
		"meaning":  func(status proof.Status) string { return view.Meanings[status] },
	}).Parse(layout))
	template.Must(page.New("body").Parse(d.Body))
	return page.Execute(w, struct {
		Title, Policy string
		Style         template.CSS
		Script        template.JS
		Data          any
	}{d.Title, policy, template.CSS(css), template.JS(js), d.Data})
}

func hashSource(text string) string {
	digest := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(digest[:]) + "'"
}
