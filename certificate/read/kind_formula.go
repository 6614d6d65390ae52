package read

import (
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/formula/python"
	"github.com/mexcheck/mexcheck/engine"
)

var formulaKind = kind{
	name:   "a claim of a formula",
	fields: []field{gameField, withPassField, passRuleField, eField, formulaField, valuesField, valuesFromField},
	fits: func(fs *fields) bool {
		isLeftBlank := fs.inTable && fs.names[formulaField] != "" && fs.names[pField] == "" && fs.has(eField)
		return fs.has(formulaField) || isLeftBlank
	},
	fitsTable: func(h header, _ Options) bool { return h.has(gameField) && h.has(eField) && h.has(formulaField) },
	read:      readFormula,
}

// claims parts a row that holds both a formula and a period into the two claims that it makes.
func (fs *fields) claims() []*fields {
	if !fs.has(formulaField) || !fs.has(pField) {
		return []*fields{fs}
	}
	period, formula := *fs, *fs
	period.values[formulaField] = nil
	for _, f := range regularityKind.fields {
		if !slices.Contains(formulaKind.fields, f) {
			formula.values[f] = nil
		}
	}
	if fs.has(hField) && !fs.has(withPassField) {
		formula.values[withPassField] = cell{content: "true"} // as h implies
	}
	return []*fields{&period, &formula}
}

func readFormula(fs *fields, options Options) claimOfGame {
	claim := certificate.Formula{E: fs.lastException()}
	claim.Text = parsed(fs, formulaField, value.text, func(text string) (string, error) {
		_, err := python.Parse(text)
		return text, err
	})
	claim.Values, claim.ValuesFrom = fs.printed()
	s := fs.sequence(options)
	claim.WithPass, claim.PassRule = s.WithPass, s.PassRule
	return func(game engine.Code) certificate.Claim {
		claim.Game = game
		return claim
	}
}
