package account

import (
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/render"
)

// Text makes users' text one visible line, cut with an ellipsis after limit
// characters. Each document still escapes its own markup.
func Text(text string, limit int) string {
	text = render.Plain(text)
	for offset := range text {
		if limit--; limit < 0 {
			return text[:offset] + "…"
		}
	}
	return text
}

// Finding is what became of a record, in a phrase. It may hold users' text.
func Finding(r proof.Result) string {
	if r.Status == proof.Proved {
		return "by " + render.MethodName(r.Method)
	}
	return r.Message
}
