package checker

import (
	"cmp"
	"regexp"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/site/inbrowser"
	"github.com/mexcheck/mexcheck/internal/view"
)

// Fault says why what was typed is no claim, or no game. The page shows it beside the form.
type Fault struct {
	Control string `json:"control"` // the name of the one to correct, if that is known
	Text    string `json:"text"`
}

var placeAndField = regexp.MustCompile(`^(?:\w+:\d+: )?(?:field (\w+): )?`)

// controlNames are those that are not a field's own.
var controlNames = map[string]string{"with_pass": "pass", "pass_rule": "pass", "outcomes": "measure", "misere": "measure"}

func faultOf(invalid proof.Result) *Fault {
	start := placeAndField.FindStringSubmatch(invalid.Message)
	return &Fault{cmp.Or(controlNames[start[1]], start[1]), view.Text(inbrowser.Reword(invalid.Message[len(start[0]):]), maxNote)}
}
