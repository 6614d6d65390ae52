package certificate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// EachKey reads a JSON object. It calls read after each key, to take in the value.
func EachKey(decoder *jsontext.Decoder, read func(key string) error) error {
	token, err := decoder.ReadToken()
	if err == nil && token.Kind() != '{' {
		return fmt.Errorf("a certificate is a JSON object, but this is %s", kindName(token.Kind()))
	}
	for err == nil {
		if token, err = decoder.ReadToken(); err != nil || token.Kind() == '}' {
			break
		}
		err = read(token.String())
	}
	return err
}

// GiveJSON reads the value of a key. If the key stands for a field's name, and the value is not null, it adds that field.
func (d *Draft) GiveJSON(decoder *jsontext.Decoder, key, name string) error {
	content, err := readValue(decoder)
	f, known := FieldNamed(name)
	switch {
	case err != nil || !known:
	case slices.ContainsFunc(d.members, func(m member) bool { return m.key == key }):
		d.refuse(f, "is given twice")
	case content.kind != 'n' && d.has(f):
		d.refuse(f, givenAgain, key)
	default:
		if d.members = append(d.members, member{key, content}); content.kind != 'n' {
			d.Give(f, name, &d.members[len(d.members)-1].content)
		}
	}
	return err
}

type member struct {
	key     string
	content jsonValue
}

// ErrNested refuses nesting as soon as it begins, since a field is a scalar or a flat list.
var ErrNested = errors.New("is nested too deeply: a field holds text, a number, true, false or a flat list of numbers")

// jsonValue is a scalar, or a list of scalars.
type jsonValue struct {
	kind     jsontext.Kind
	literal  string // a number keeps its text
	items    []string
	oddItems jsontext.Kind // the kind of an item that is not a number
	nonText  jsontext.Kind // and of one that is not text either
}

func readValue(decoder *jsontext.Decoder) (jsonValue, error) {
	token, err := decoder.ReadToken()
	if err != nil {
		return jsonValue{}, err
	}
	content := jsonValue{kind: token.Kind(), literal: token.String()}
	if content.kind == '{' {
		return content, ErrNested
	}
	for content.kind == '[' {
		item, err := decoder.ReadToken()
		if err != nil {
			return content, err
		}
		switch item.Kind() {
		case ']':
			return content, nil
		case '[', '{':
			return content, ErrNested
		case '0':
			content.items = append(content.items, item.String())
		case '"':
			content.items, content.oddItems = append(content.items, item.String()), '"'
		default:
			content.oddItems, content.nonText = item.Kind(), item.Kind()
		}
	}
	return content, nil
}

func kindName(kind jsontext.Kind) string {
	return map[jsontext.Kind]string{'n': "null", 't': "true", 'f': "false", '"': "text", '0': "a number", '[': "a list", '{': "an object"}[kind]
}

func (v jsonValue) mustBe(what string) error {
	if v.kind == '"' {
		return fmt.Errorf("must be %s, not the quoted text %.40q", what, v.literal)
	}
	return fmt.Errorf("must be %s, not %s", what, kindName(v.kind))
}

func (v jsonValue) Text() (string, error) {
	if v.kind != '"' && v.kind != '0' {
		return "", v.mustBe("text")
	}
	return v.literal, nil
}

func (v jsonValue) Keyword() (string, error) {
	text, err := v.Text()
	if err == nil && text == "" {
		err = errors.New("is empty; name one, or leave it out")
	}
	return text, err
}

func (v jsonValue) Code() (string, error) {
	if v.kind == '[' {
		return "", v.mustBe(`text, such as "0.77" or "subtraction(2,5,7)"`)
	}
	text, err := v.Text()
	text = strings.TrimSpace(text)
	return text, cmp.Or(err, RefuseBareSet(text))
}

func (v jsonValue) Integer() (int64, error) {
	if v.kind != '0' {
		return 0, v.mustBe("a whole number")
	}
	return ParseInteger(v.literal)
}

func (v jsonValue) Boolean() (bool, error) {
	if v.kind != 't' && v.kind != 'f' {
		return false, v.mustBe("true or false")
	}
	return v.kind == 't', nil
}

func (v jsonValue) List() ([]string, error) {
	if v.kind != '[' {
		return nil, v.mustBe("a list that separates its numbers, such as [2, 4, 10]")
	}
	if v.oddItems != 0 {
		return nil, fmt.Errorf("must be a list of separate numbers, but holds %s", kindName(v.oddItems))
	}
	return v.items, nil
}
