package read

import (
	"errors"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/genus"
)

var genusKind = kind{
	name:      "a genus certificate",
	fields:    []field{positionField, genusField, tameField},
	fits:      func(fs *fields) bool { return fs.has(genusField) || fs.has(positionField) },
	fitsTable: func(h header, _ Options) bool { return h.has(genusField) && h.has(positionField) },
	read: func(fs *fields, options Options) claimOfGame {
		parseSymbol := func(text string) (genus.Symbol, error) {
			symbol, err := genus.ParseSymbol(text)
			if options.Lenient && errors.Is(err, genus.ErrTwoReadings) {
				return symbol, nil
			}
			return symbol, err
		}
		claim := certificate.Genus{
			Position: parsed(fs, positionField, value.text, genus.ParsePosition),
			Symbol:   parsed(fs, genusField, value.text, parseSymbol),
			Tame:     optional(fs, tameField, value.boolean),
		}
		return func(engine.Code) certificate.Claim { return claim }
	},
}
