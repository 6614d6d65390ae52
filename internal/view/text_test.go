package view

import "testing"

func TestPlain(t *testing.T) {
	for text, want := range map[string]string{
		"0.77 ≤ Kayles ✓":       "0.77 ≤ Kayles ✓",
		"\x1b[2Jx\nPROVED\r":    `\x1b[2Jx\nPROVED\r`,
		"a\u202eb\u009bc\u2028": `a\u202eb\u009bc\u2028`,
		"\x9b":                  `\ufffd`,
	} {
		if got := Plain(text); got != want {
			t.Errorf("%q gives %q", text, got)
		}
	}
}
