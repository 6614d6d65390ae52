package site

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
)

func TestTheFormAsksForEveryFieldOfEveryKind(t *testing.T) {
	s := Site{}
	if err := s.addChecker("test"); err != nil {
		t.Fatal(err)
	}
	page, kindsOf := string(s["index.html"]), map[string][]string{}
	for _, control := range regexp.MustCompile(`<label [^>]*data-kinds="([^"]*)">.*? name="(\w+)"`).FindAllStringSubmatch(page, -1) {
		kindsOf[control[2]] = append(kindsOf[control[2]], strings.Fields(control[1])...)
	}
	for _, kind := range certificate.Kinds() {
		if kind.Name == "mention" { // which claims nothing
			continue
		}
		for what, text := range map[string]string{"choice": `<option value="%s">`, "explanation": `<p data-kinds="%s">`, "example": `#job=claim&kind=%s&`} {
			if !strings.Contains(page, fmt.Sprintf(text, kind.Name)) {
				t.Errorf("the form has no %s for the kind %s", what, kind.Name)
			}
		}
		for f := range certificate.ClaimFieldCount {
			name, isAsked := f.String(), kind.Takes(f)
			if choice := map[string]string{"with_pass": "pass", "pass_rule": "pass", "outcomes": "measure", "misere": "measure"}[name]; choice != "" {
				name, isAsked = choice, isAsked && kind.Name != "quotient" // which is always misère, and has no pass
			}
			if slices.Contains(kindsOf[name], kind.Name) != isAsked {
				t.Errorf("the control %s is shown for %q; for %s it should be: %v", name, kindsOf[name], kind.Name, isAsked)
			}
		}
	}
}
