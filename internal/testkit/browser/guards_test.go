package browser

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// listener takes the complaints that would fail a test.
type listener struct {
	testing.TB
	complaints chan string
}

func (l listener) Errorf(format string, args ...any) { l.complaints <- fmt.Sprintf(format, args...) }

func (l listener) hears(want string) {
	l.Helper()
	for timeout := time.After(patience / 6); ; {
		select {
		case complaint := <-l.complaints:
			if strings.Contains(complaint, want) {
				return
			}
			l.Log(complaint)
		case <-timeout:
			l.TB.Errorf("no complaint says %q", want)
			return
		}
	}
}

func TestEachGuardCanFail(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "missing") {
			w.WriteHeader(http.StatusNotFound)
		}
		io.WriteString(w, `<!doctype html><meta charset=utf-8><meta http-equiv=Content-Security-Policy content="style-src 'none'">
			<link rel=icon href="data:,"><h1>A page</h1><script>function later(code) { setTimeout(code) }</script>`)
	}))
	defer server.Close()
	l := listener{t, make(chan string, 100)}
	t.Cleanup(func() { l.hears("broke its own Content-Security-Policy 1 times") })
	p := OpenSite(l, server.URL+"/site/")
	p.Says("h1", "A page")
	if len(l.complaints) > 0 {
		t.Fatalf("of a faultless page: %s", <-l.complaints)
	}
	for _, fault := range []struct{ code, complaint string }{
		{`console.error("a complaint")`, "a complaint"},
		{`throw new Error("an exception")`, "an exception"},
		{`Promise.reject(new Error("a rejection"))`, "a rejection"},
		{`alert("a greeting")`, "opened a dialog: a greeting"},
		{`fetch("/foreign")`, "asked for " + server.URL + "/foreign"},
		{`fetch("missing")`, "status 404"},
	} {
		Eval[any](p, fmt.Sprintf(`later(%q)`, fault.code))
		l.hears(fault.complaint)
	}
	p.Drop("h1", write(t, filepath.Join(t.TempDir(), "a.txt"), "one"))
	l.hears("did not take the drop")

	// A fault in a test's last act still counts.
	Eval[any](p, `document.head.append(Object.assign(document.createElement("style"), {textContent: "h1 {color: red}"}))`)
}
