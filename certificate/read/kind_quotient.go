package read

import (
	"errors"
	"fmt"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/presentation"
	"github.com/mexcheck/mexcheck/engine"
)

var quotientKind = kind{
	name:   "a misère quotient",
	fields: []field{gameField, quotientField, pSetField, pretendingField, eField, pField, withPassField},
	fits:   func(fs *fields) bool { return fs.has(quotientField) || fs.has(pSetField) || fs.has(pretendingField) },
	fitsTable: func(h header, _ Options) bool {
		return h.has(gameField) && h.has(quotientField) && h.has(pSetField) && h.has(pretendingField)
	},
	read: readQuotient,
}

func readQuotient(fs *fields, options Options) claimOfGame {
	claim := certificate.Quotient{
		Presentation: required(fs, quotientField, value.text),
		PSet:         required(fs, pSetField, words),
		Pretending:   required(fs, pretendingField, words),
	}
	// --with-pass is a default for claims about nim-values, and a quotient is none.
	if withDefault(fs, withPassField, value.boolean, false) {
		fs.refuse(withPassField, "is true, but a misère quotient is about plain heaps")
	}
	hasPeriod := fs.has(eField) || fs.has(pField)
	if hasPeriod {
		claim.E, claim.P = fs.lastException(), required(fs, pField, value.integer)
		if claim.P < 1 {
			fs.refuse(pField, "must be at least 1, not %d", claim.P)
		}
	}
	return func(game engine.Code) certificate.Claim {
		if !hasPeriod && !fs.partial { // its blanks say that no period was found
			return certificate.Unclaimed{Game: game}
		}
		claim.Game = game
		return claim
	}
}

// words reads a list of words: text, or a JSON list in which the identity may be the number 1.
func words(v value) ([]string, error) {
	list, isJSON := v.(jsonValue)
	if !isJSON || list.kind != '[' {
		text, err := v.text()
		if err != nil {
			return nil, errors.New(`must be text such as "a, b2", or a list such as ["a", "b2"]`)
		}
		return presentation.SplitList(text)
	}
	if list.nonText != 0 {
		return nil, fmt.Errorf("must be a list of words, but holds %s", kindName(list.nonText))
	}
	return list.items, nil
}
