package read

import (
	"errors"
	"fmt"
	"regexp"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/presentation"
	"github.com/mexcheck/mexcheck/engine"
)

var quotientKind = kind{
	name:   "a misère quotient",
	fields: []field{gameField, quotientField, pSetField, pretendingField, valuesFromField, eField, pField, withPassField},
	fits:   func(fs *fields) bool { return fs.has(quotientField) || fs.has(pSetField) || fs.has(pretendingField) },
	fitsTable: func(h header, _ Options) bool {
		return h.has(gameField) && h.has(quotientField) && h.has(pSetField) && h.has(pretendingField)
	},
	read: readQuotient,
}

// The names that solvers print before each part, as in P = {a,b2}.
var (
	quotientLabel   = regexp.MustCompile(`^\s*Q\s*=`)
	pSetLabel       = regexp.MustCompile(`^\s*P\s*=`)
	pretendingLabel = regexp.MustCompile(`^\s*(Phi|Φ)\s*=`)
)

const identity = "1"

func readQuotient(fs *fields, options Options) claimOfGame {
	claim := certificate.Quotient{
		Presentation: quotientLabel.ReplaceAllString(required(fs, quotientField, value.text), ""),
		PSet:         required(fs, pSetField, words(pSetLabel)),
		Pretending:   required(fs, pretendingField, words(pretendingLabel)),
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
	switch first := withDefault(fs, valuesFromField, value.integer, 1); {
	case first == 0 && len(claim.Pretending) > 0 && claim.Pretending[0] == identity:
		claim.Pretending, claim.E = fromHeapOne(claim.Pretending, claim.E, claim.P)
	case first == 0:
		fs.refuse(valuesFromField, "is 0, so the first word is that of the empty heap, and must be 1")
	case first != 1:
		fs.refuse(valuesFromField, "must be 0 or 1, not %d, since a quotient needs the word of every heap", first)
	}
	return func(game engine.Code) certificate.Claim {
		if !hasPeriod && !fs.partial { // its blanks say that no period was found
			return certificate.Unclaimed{Game: game}
		}
		claim.Game = game
		return claim
	}
}

// fromHeapOne drops the word of heap 0. A period that takes in heap 0 says no more than that heap p has the identity.
func fromHeapOne(fromZero []string, e, p int64) ([]string, int64) {
	if e == -1 && int64(len(fromZero)) == p {
		fromZero = append(fromZero, identity)
	}
	if e == -1 && 0 < p && p < int64(len(fromZero)) && fromZero[p] == identity {
		e = 0
	}
	return fromZero[1:], e
}

// words reads a list of words: text, perhaps after its label, or a JSON list in which the identity may be the number 1.
func words(label *regexp.Regexp) func(value) ([]string, error) {
	return func(v value) ([]string, error) {
		list, isJSON := v.(jsonValue)
		if !isJSON || list.kind != '[' {
			text, err := v.text()
			if err != nil {
				return nil, errors.New(`must be text such as "a, b2", or a list such as ["a", "b2"]`)
			}
			return presentation.SplitList(label.ReplaceAllString(text, ""))
		}
		if list.nonText != 0 {
			return nil, fmt.Errorf("must be a list of words, but holds %s", kindName(list.nonText))
		}
		return list.items, nil
	}
}
