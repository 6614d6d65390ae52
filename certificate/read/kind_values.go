package read

import (
	"fmt"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
)

var valuesKind = kind{
	name:      "a claim of values with no period",
	fields:    []field{gameField, withPassField, passRuleField, valuesField, valuesFromField},
	fits:      func(fs *fields) bool { return fs.partial && fs.has(valuesField) && !fs.hasRelation() },
	fitsTable: func(h header, _ Options) bool { return h.has(gameField) && h.has(valuesField) && !h.isOfPeriods() },
	read: func(fs *fields, options Options) claimOfGame {
		values, first := fs.printed()
		s := fs.sequence(options)
		return func(game engine.Code) certificate.Claim {
			s.Game = game
			return certificate.Values{Sequence: s, Values: values, ValuesFrom: first}
		}
	},
}

// printed returns the author's values, if any, and the heap of the first.
func (fs *fields) printed() (values []uint64, first int64) {
	if b, ok := fs.values[valuesField].(bFile); ok {
		return b.values, withDefault(fs, valuesFromField, value.integer, b.first)
	}
	return withDefault(fs, valuesField, fs.nimValues, nil), withDefault(fs, valuesFromField, value.integer, 1)
}

func (fs *fields) nimValues(v value) ([]uint64, error) {
	items, err := v.list()
	if err != nil {
		return nil, err
	}
	// Digits are packed from the first heap on, so a lone value of one later heap is just that.
	if len(items) == 1 && !fs.ours && (fs.hasRelation() || withDefault(fs, valuesFromField, value.integer, 1) <= 1) {
		if lone := strings.TrimSuffix(items[0], ".0"); len(lone) >= 3 {
			return nil, fmt.Errorf("%.40q looks like packed digits; separate the values, and write each in decimal (10, not A)", lone)
		}
	}
	numbers, err := parseIntegers(items)
	if err != nil {
		return nil, fmt.Errorf("%w; write each value in decimal (10, not A)", err)
	}
	var values []uint64
	for _, number := range numbers {
		if number < 0 {
			return nil, fmt.Errorf("%d is negative, and no value is", number)
		}
		values = append(values, uint64(number))
	}
	return values, nil
}
