package format

import (
	"fmt"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/view"
)

// Unsaid tells each input once that its records must say whether they have a pass. Each still has its own result.
type Unsaid struct {
	first *proof.Result
	more  int64
	lines []string // of the next few
}

// Once is the text of a result, unless it repeats that fault. It follows what is left to say of the input before.
func (u *Unsaid) Once(r proof.Result, text string) string {
	const named = 5
	if u.first != nil && u.first.Input != r.Input {
		text = u.Rest() + text
	}
	if !r.LacksPass {
		return text
	} else if u.first == nil {
		u.first = &r
		return text
	}
	if u.more++; u.more <= named {
		u.lines = append(u.lines, fmt.Sprint(r.Line))
	} else if u.more == named+1 {
		u.lines = append(u.lines, "…")
	}
	return ""
}

// Rest names the records that were passed over, and starts afresh.
func (u *Unsaid) Rest() string {
	var t terminal
	if lines := strings.Join(u.lines, ", "); u.more == 1 {
		t.line("%-9s  %s: the record on line %s does not say either", "INVALID", view.Plain(u.first.Input), lines)
	} else if u.more > 1 {
		t.line("%-9s  %s: %s more records do not say either, on lines %s", "INVALID", view.Plain(u.first.Input), view.Count(u.more), lines)
	}
	*u = Unsaid{}
	return t.String()
}
