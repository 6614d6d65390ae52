package read

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/genus"
)

// emitRecord yields a record's certificates, one for each game of its pattern, or its one error.
func (in *input) emitRecord(line int, fs *fields) {
	c := certificate.Certificate{
		ID:     withDefault(fs, idField, value.text, ""),
		Source: withDefault(fs, sourceField, value.text, ""),
	}
	if format := withDefault(fs, formatField, value.integer, certificate.Format); format != certificate.Format {
		fs.err = nil // a later format explains any other fault
		fs.refuse(formatField, "is %d, and this version of mexcheck reads only format %d", format, certificate.Format)
	}
	if fs.has(genusField) || fs.has(positionField) {
		if claim := fs.genusClaim(); fs.err == nil {
			c.Claim = claim
		}
		in.emit(line, c, fs.err)
		return
	}

	pattern := parsed(fs, gameField, value.code, certificate.ParsePattern)
	claimOf := fs.claimOfGame(in.options.WithPass)
	if fs.err == nil {
		// If any game of a pattern is hexadecimal, the last is; nothing else about validity depends on the game.
		err := certificate.Certificate{Claim: claimOf(pattern.Game(pattern.Len() - 1))}.Validate()
		if fieldErr, ok := errors.AsType[*certificate.FieldError](err); ok {
			err = fs.named(fieldErr)
		}
		fs.err = err
	}
	if fs.err != nil {
		in.emit(line, c, fs.err)
		return
	}
	for game := range pattern.Games() {
		c.Claim = claimOf(game)
		if in.emit(line, c, nil); in.stopped {
			return
		}
	}
}

func (fs *fields) genusClaim() certificate.Genus {
	for f := gameField; f <= valuesFromField; f++ {
		if fs.has(f) {
			fs.refuse(f, "does not belong in a genus certificate, which has position, genus and tame")
		}
	}
	return certificate.Genus{
		Position: parsed(fs, positionField, value.text, genus.ParsePosition),
		Symbol:   parsed(fs, genusField, value.text, genus.ParseSymbol),
		Tame:     optional(fs, tameField, value.boolean),
	}
}

// claimOfGame reads every field but the game.
func (fs *fields) claimOfGame(defaultWithPass *bool) func(engine.Code) certificate.Claim {
	if fs.has(tameField) {
		fs.refuse(tameField, "belongs only in a genus certificate")
	}
	withPass := optional(fs, withPassField, value.boolean)
	if withPass == nil && fs.has(hField) {
		withPass = new(true)
	} else if withPass == nil {
		withPass = defaultWithPass
	}
	if fs.inTable && !fs.has(eField) && !fs.has(pField) && !fs.has(saltusField) {
		return func(game engine.Code) certificate.Claim { return certificate.Unclaimed{Game: game, WithPass: withPass} }
	}

	claim := certificate.Regularity{Relation: fs.relation(), H: optional(fs, hField, value.integer)}
	claim.Method = certificate.Method(withDefault(fs, methodField, value.text, string(claim.DefaultMethod())))
	if fs.inTable {
		claim.Method = certificate.Method(strings.ToLower(string(claim.Method)))
	}
	claim.Values = withDefault(fs, valuesField, printedValues, nil)
	claim.ValuesFrom = withDefault(fs, valuesFromField, value.integer, 1)
	if withPass == nil {
		fs.refuse(withPassField, "is missing; say whether the heap carries the pass, in the record or with --with-pass or --no-with-pass")
	} else {
		claim.WithPass = *withPass
	}
	return func(game engine.Code) certificate.Claim {
		claim.Game = game
		return claim
	}
}

func (fs *fields) relation() certificate.Relation {
	r := certificate.Relation{
		E:        required(fs, eField, value.integer),
		P:        required(fs, pField, value.integer),
		Saltus:   withDefault(fs, saltusField, saltus, 0),
		Residues: withDefault(fs, residuesField, integers, []int64{}),
	}
	slices.Sort(r.Residues)
	if fs.names[eField] == preperiod {
		if r.E < 0 {
			fs.refuse(eField, "must be at least 0, not %d", r.E)
		}
		r.E--
	}
	return r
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

func integers(v value) ([]int64, error) {
	items, err := v.list()
	if err != nil {
		return nil, err
	}
	return parseIntegers(items)
}

func parseIntegers(items []string) (numbers []int64, err error) {
	numbers = make([]int64, len(items))
	for i, item := range items {
		if numbers[i], err = parseInteger(item); err != nil {
			return nil, err
		}
	}
	return numbers, nil
}

func printedValues(v value) ([]uint64, error) {
	items, err := v.list()
	if err != nil {
		return nil, err
	}
	if len(items) == 1 {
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
