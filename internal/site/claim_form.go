package site

import (
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
)

// claimForm is the form for one claim, as the lists of kinds and of fields give it.
type claimForm struct {
	Kinds    []certificate.Kind
	Controls []control
}

type control struct {
	certificate.Spec
	Field                     certificate.Field
	Kinds                     string // the names of those that show it
	Width                     string
	IsPass, Required, Numeric bool
}

var widths = map[certificate.Type]string{certificate.Text: "long", certificate.WordList: "half", certificate.Integers: "half", certificate.Integer: "short"}

// newClaimForm has the most general kind first, and the controls that must be filled in before the others.
func newClaimForm() claimForm {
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
	return claimForm{kinds, append(required, optional...)}
}
