package read

import (
	"fmt"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
)

var regularityKind = kind{
	name: "a claim of a period",
	fields: []field{
		gameField, withPassField, passRuleField, eField, anyPreperiodField, pField, saltusField, residuesField,
		hField, methodField, exceptionsField, exceptionCountField, valuesField, valuesFromField,
	},
	fits: func(*fields) bool { return true },
	fitsTable: func(h header, options Options) bool {
		return h.has(gameField) && h.has(pField) && (h.has(eField) || h.has(anyPreperiodField) || options.AnyPreperiod)
	},
	read: readRegularity,
}

func (fs *fields) hasRelation() bool { return fs.has(eField) || fs.has(pField) || fs.has(saltusField) }

func readRegularity(fs *fields, options Options) claimOfGame {
	var claim certificate.Regularity
	claim.AnyPreperiod = withDefault(fs, anyPreperiodField, value.boolean, options.AnyPreperiod && !fs.has(eField))
	switch {
	case claim.AnyPreperiod && fs.has(eField):
		fs.refuse(anyPreperiodField, "is true although %s is given; leave one of them out", fs.names[eField])
	case claim.AnyPreperiod:
	case !fs.has(eField) && fs.has(pField):
		fs.refuse(eField, "%s; with --any-preperiod, the period is claimed for some e", fs.absence(eField))
	default:
		claim.Relation.E = fs.lastException()
	}
	claim.Relation.P = required(fs, pField, value.integer)
	claim.Relation.Saltus = withDefault(fs, saltusField, saltus, 0)
	claim.Relation.Residues = withDefault(fs, residuesField, integerSet, []int64{})
	claim.H = optional(fs, hField, value.integer)
	claim.Method = certificate.Method(withDefault(fs, methodField, value.keyword, string(claim.DefaultMethod())))
	claim.Exceptions = withDefault(fs, exceptionsField, fs.exceptions, nil)
	claim.ExceptionCount = optional(fs, exceptionCountField, value.integer)
	claim.Values, claim.ValuesFrom = fs.printed()
	s := fs.sequence(options)
	claim.WithPass, claim.PassRule = s.WithPass, s.PassRule
	return func(game engine.Code) certificate.Claim {
		claim.Game = game
		return claim
	}
}

// lastException reads e, in either convention.
func (fs *fields) lastException() int64 {
	e := required(fs, eField, value.integer)
	if fs.names[eField] != preperiod {
		return e
	}
	if e < 0 {
		fs.refuse(eField, "must be at least 0, not %d", e)
	}
	return e - 1
}

// exceptions refuses a lone number where a count may stand, as it does in published tables.
func (fs *fields) exceptions(v value) ([]int64, error) {
	switch lone, err := v.integer(); {
	case err != nil || !fs.mayCountExceptions:
		return integerSet(v)
	case lone == 0: // no exception from heap 1 on, whether it is a count or a heap
		return []int64{}, nil
	default:
		return nil, fmt.Errorf("%d could be a count or a heap; for counts, head the column %s or add --column %[2]s=exceptions; "+
			"for heaps, write [%[1]d] or add --column exceptions=exceptions", lone, exceptionCountField)
	}
}

func saltus(v value) (int64, error) {
	s, err := v.integer()
	if err != nil {
		if items, _ := v.list(); len(items) > 1 {
			err = fmt.Errorf("%w; s is the saltus and S the residues, so letter case matters", err)
		}
	}
	return s, err
}

// integerSet is in increasing order, and not nil.
func integerSet(v value) ([]int64, error) {
	items, err := v.list()
	if err != nil {
		return nil, err
	}
	numbers, err := parseIntegers(items)
	slices.Sort(numbers)
	return numbers, err
}
