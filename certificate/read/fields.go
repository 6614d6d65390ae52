package read

import (
	"fmt"

	"github.com/mexcheck/mexcheck/certificate"
)

// field is one field of a record, under whichever name.
type field int

const (
	gameField field = iota
	withPassField
	eField
	pField
	saltusField
	residuesField
	hField
	methodField
	valuesField
	valuesFromField
	positionField
	genusField
	tameField
	idField
	sourceField
	formatField
	fieldCount
)

// preperiod names e, in another convention.
const preperiod = "preperiod"

// fieldNames lists each field's names, the usual one first.
var fieldNames = [fieldCount][]string{
	gameField:       {"game", "code"},
	withPassField:   {"with_pass"},
	eField:          {"e", "last_exception", preperiod},
	pField:          {"p", "period"},
	saltusField:     {"s", "saltus"},
	residuesField:   {"S", "residues"},
	hField:          {"h"},
	methodField:     {"method"},
	valuesField:     {"values"},
	valuesFromField: {"values_from"},
	positionField:   {"position"},
	genusField:      {"genus"},
	tameField:       {"tame"},
	idField:         {"id"},
	sourceField:     {"source"},
	formatField:     {"format"},
}

var fieldsByName = func() map[string]field {
	byName := map[string]field{}
	for f, names := range fieldNames {
		for _, name := range names {
			byName[name] = field(f)
		}
	}
	return byName
}()

func (f field) String() string { return fieldNames[f][0] }

// value is a field's content as a format holds it: a JSON value, or a table's cell.
type value interface {
	text() (string, error)
	code() (string, error) // a game or a pattern
	integer() (int64, error)
	boolean() (bool, error)
	list() ([]string, error)
}

// fields is a record before it is understood. An absent field has no value.
type fields struct {
	values  [fieldCount]value
	names   [fieldCount]string // as the author wrote them
	inTable bool
	err     error // the first
}

func (fs *fields) has(f field) bool { return fs.values[f] != nil }

func (fs *fields) refuse(f field, format string, args ...any) {
	if fs.err == nil {
		fs.err = fs.named(&certificate.FieldError{Field: f.String(), Cause: fmt.Sprintf(format, args...)})
	}
}

// named calls the field by the author's name for it.
func (fs *fields) named(err *certificate.FieldError) error {
	if f, known := fieldsByName[err.Field]; known && fs.names[f] != "" {
		err.Field = fs.names[f]
	}
	return err
}

// optional reads a field with one of value's methods. It is nil if the field is absent or wrong.
func optional[T any](fs *fields, f field, as func(value) (T, error)) *T {
	if !fs.has(f) {
		return nil
	}
	content, err := as(fs.values[f])
	if err != nil {
		fs.refuse(f, "%v", err)
		return nil
	}
	return &content
}

func withDefault[T any](fs *fields, f field, as func(value) (T, error), fallback T) T {
	if content := optional(fs, f, as); content != nil {
		return *content
	}
	return fallback
}

func required[T any](fs *fields, f field, as func(value) (T, error)) (content T) {
	if !fs.has(f) && fs.inTable && fs.names[f] != "" {
		fs.refuse(f, "is blank, or marked as a missing value")
	} else if !fs.has(f) {
		fs.refuse(f, "is missing")
	}
	return withDefault(fs, f, as, content)
}

// parsed reads a text field that must be present, with a parser of its own.
func parsed[T any](fs *fields, f field, as func(value) (string, error), parse func(string) (T, error)) T {
	return required(fs, f, func(v value) (content T, err error) {
		text, err := as(v)
		if err != nil {
			return content, err
		}
		return parse(text)
	})
}
