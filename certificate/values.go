package certificate

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mexcheck/mexcheck/engine"
)

// Values claims the values of the heaps from ValuesFrom on, and nothing of any other heap.
type Values struct {
	engine.Sequence
	Values     []uint64
	ValuesFrom int64
}

func printedBeside(s engine.Sequence, first int64, values []uint64) *Values {
	if len(values) == 0 {
		return nil
	}
	return &Values{s, values, first}
}

// Last is the heap of the last value.
func (v Values) Last() int64 { return v.ValuesFrom + int64(len(v.Values)) - 1 }

// Parts implements [Claim].
func (v Values) Parts() (Claim, *Values) { return nil, &v }

func (v Values) clone() Claim {
	v.Values = slices.Clone(v.Values)
	return v
}

func (v Values) validate() error {
	if len(v.Values) == 0 {
		return fieldError("values", "is empty, so nothing is claimed")
	}
	return cmp.Or(validateValuesFrom(v.ValuesFrom, len(v.Values)), validateSequence(v.Sequence))
}

func validateValuesFrom(first int64, count int) error {
	switch {
	case first < 0:
		return fieldError("values_from", "must be at least 0, not %d", first)
	case first > math.MaxInt64-int64(count):
		return fieldError("values_from", "puts the values past heap 2^63 - 1")
	}
	return nil
}

func (v Values) about(game engine.Code) Claim {
	v.Game = game
	return v
}

func (v Values) encode(es entries) entries {
	return es.sequence(v.Sequence).values(v.Values, v.ValuesFrom)
}

func (es entries) values(values []uint64, first int64) entries {
	if len(values) == 0 {
		return es
	}
	return es.text(ValuesField, listOf(values, strconv.AppendUint)).integer(ValuesFromField, first)
}

var valuesKind = Kind{
	Name: "values", Title: "Some values", noun: "a claim of values with no period",
	fields:    []Field{GameField, WithPassField, PassRuleField, ValuesField, ValuesFromField},
	needs:     []Field{GameField, ValuesField},
	includes:  is[Values],
	fits:      func(d *Draft) bool { return !d.AmongPeriods && d.has(ValuesField) && !d.hasRelation() },
	fitsTable: func(d *Draft) bool { return !d.AmongPeriods },
	decode: func(d *Draft) Claim {
		values, first := d.printed()
		return Values{Sequence: d.sequence(), Values: values, ValuesFrom: first}
	},
}

// numbered is the content of the field values, if its format gives the heap of each.
type numbered struct {
	jsonValue // of no kind
	values    []uint64
	first     int64
}

// GiveValues adds the field values, already parsed. They start at the heap first, unless the draft says otherwise.
func (d *Draft) GiveValues(values []uint64, first int64) {
	d.Give(ValuesField, ValuesField.String(), numbered{values: values, first: first})
}

// printed returns the author's values, if any, and the heap of the first.
func (d *Draft) printed() (values []uint64, first int64) {
	if b, ok := d.contents[ValuesField].(numbered); ok {
		return b.values, withDefault(d, ValuesFromField, Content.Integer, b.first)
	}
	return withDefault(d, ValuesField, d.nimValues, nil), withDefault(d, ValuesFromField, Content.Integer, 1)
}

func (d *Draft) nimValues(v Content) ([]uint64, error) {
	items, err := v.List()
	if err != nil {
		return nil, err
	}
	// Digits are packed from the first heap on, so a lone value of one later heap is just that.
	if len(items) == 1 && !d.Ours && (d.hasRelation() || withDefault(d, ValuesFromField, Content.Integer, 1) <= 1) {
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
