package read

import (
	"fmt"

	"github.com/mexcheck/mexcheck/certificate"
)

// value is a field's content as a format holds it: a JSON value, or a table's cell.
type value interface {
	text() (string, error)
	code() (string, error)    // a game or a pattern
	keyword() (string, error) // one of a few words, such as a method
	integer() (int64, error)
	boolean() (bool, error)
	list() ([]string, error)
}

// fields is a record before it is understood. An absent field has no value.
type fields struct {
	values  [fieldCount]value
	names   [fieldCount]string // as the author wrote them
	inTable bool
	ours    bool // it is a row of a table that we wrote
	// partial says that the record may be a claim about some heaps only. A row may
	// not, if its table is one of periods: its blanks say that none was found.
	partial bool
	// mayCountExceptions says that nothing tells whether its column of exceptions lists them or counts them.
	mayCountExceptions bool

	err error // the first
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

func (fs *fields) absence(f field) string {
	if fs.inTable && fs.names[f] != "" {
		return "is blank, or marked as a missing value"
	}
	return "is missing"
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
	if !fs.has(f) {
		fs.refuse(f, "%s", fs.absence(f))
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
