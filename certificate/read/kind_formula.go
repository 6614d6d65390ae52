package read

import (
	"github.com/mexcheck/mexcheck/certificate"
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

var formulaGuard = guard{
	func(h header) bool { return !h.has(pField) && !h.has(genusField) && !h.has(pretendingField) },
	"the table holds other claims, whose columns would need --ignore",
}

func readFormula(fs *fields, options Options) claimOfGame {
	claim := certificate.Formula{E: fs.lastException()}
	claim.Expression = parsed(fs, formulaField, value.text, certificate.ParseExpression)
	claim.Values, claim.ValuesFrom = fs.printed()
	claim.Sequence = fs.sequence(options)
	return func(game engine.Code) certificate.Claim {
		claim.Game = game
		return claim
	}
}
