package site

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/internal/page"
	"github.com/mexcheck/mexcheck/internal/site/checker"
)

var (
	//go:embed web/checker.html
	checkerBody string

	//go:embed web/program.js
	programScript string
	//go:embed web/forms.js
	formsScript string
	//go:embed web/checker.js
	checkerScript string
	//go:embed web/worker.js
	workerScript []byte
)

type checkerView struct {
	Version, Build            string
	Seconds, MaxMiB, MaxBytes int
	Kinds                     []certificate.Kind // in the form for one claim
	Controls                  []control
}

func (s Site) addChecker(version string) error {
	s["worker.js"] = workerScript
	kinds, controls := claimForm()
	return s.addPage("index.html", page.Document{
		Title: "mexcheck: prove the nim-values of a game", Body: checkerBody, Script: programScript + formsScript + checkerScript,
		Data: checkerView{
			Version: version, Build: stamp(s[programName], workerScript),
			Seconds: int(checker.Timeout.Seconds()), MaxMiB: checker.MaxMemory >> 20, MaxBytes: checker.MaxBytes,
			Kinds: kinds, Controls: controls,
		},
	})
}

type control struct {
	certificate.Spec
	Field                     certificate.Field
	Kinds                     string // the names of those that show it
	Width                     string
	IsPass, Required, Numeric bool
}

var widths = map[certificate.Type]string{certificate.Text: "long", certificate.WordList: "half", certificate.Integers: "half", certificate.Integer: "short"}

// claimForm has the most general kind first, and the controls that must be filled in before the others.
func claimForm() ([]certificate.Kind, []control) {
	kinds := slices.DeleteFunc(certificate.Kinds(), func(k certificate.Kind) bool { return k.Title == "" })
	slices.Reverse(kinds)
	var required, optional []control
	for f := range certificate.ClaimFieldCount {
		c := control{Spec: f.Spec(), Field: f, Width: widths[f.Type()], IsPass: f == certificate.PassRuleField, Required: true}
		c.Numeric = f.Type() == certificate.Integer && f != certificate.EField // a keypad has no minus sign
		if f == certificate.GameField || c.IsPass {
			c.Width = "half"
		}
		for _, k := range kinds {
			if k.Takes(f) {
				c.Kinds, c.Required = strings.TrimSpace(c.Kinds+" "+k.Name), c.Required && k.Needs(f)
			}
		}
		if c.IsPass || c.Label != "" && c.Required {
			required = append(required, c)
		} else if c.Label != "" {
			optional = append(optional, c)
		}
	}
	return kinds, append(required, optional...)
}
