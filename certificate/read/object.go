package read

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

func (in *input) emitObject(line int, object []byte) {
	fs, err := in.parseObject(object)
	if err != nil {
		in.fail(line, err)
		return
	}
	in.emitRecord(line, fs)
}

// parseObject reads one JSON object, with nothing after it. Its values are
// scalars or flat lists, so nesting is refused as soon as it begins.
func (in *input) parseObject(object []byte) (*fields, error) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(object), jsontext.AllowDuplicateNames(true))
	if open, err := decoder.ReadToken(); err != nil {
		return nil, describeSyntax(err)
	} else if open.Kind() != '{' {
		return nil, fmt.Errorf("a certificate is a JSON object, but this is %s", kindName(open.Kind()))
	}
	fs, seen := &fields{partial: true}, map[string]bool{}
	for {
		token, err := decoder.ReadToken()
		if err != nil {
			return nil, describeSyntax(err)
		}
		if token.Kind() == '}' {
			break
		}
		key := token.String()
		name, isRenamed := in.keyNames[key]
		if !isRenamed {
			name = key
		}
		if _, isField := fieldsByName[name]; isRenamed && name == "" || !isField && in.options.ignoresAll() && in.name != FlagsInput {
			if err := decoder.SkipValue(); err != nil {
				return nil, describeSyntax(err)
			}
			in.passOver(key, false)
			continue
		}
		content, err := readValue(decoder)
		if errors.Is(err, errNested) {
			return nil, fmt.Errorf("field %.40q: %w; %s", key, err, ignoreHint(key))
		} else if err != nil {
			return nil, describeSyntax(err)
		}
		fs.set(key, name, content, seen)
	}
	if _, err := decoder.ReadToken(); err != io.EOF {
		return nil, errors.New("more text follows the object; JSON Lines has one object a line")
	}
	return fs, nil
}

func (fs *fields) set(key, name string, content jsonValue, seen map[string]bool) {
	f, known := fieldsByName[name]
	switch {
	case !known && fs.err == nil:
		hint := "; --column FIELD=KEY reads a field from another key; " + ignoreHint(key)
		fs.err = fmt.Errorf("field %.40q: is not known%s", key, cmp.Or(suggestName(key), hint))
	case !known:
	case seen[key]:
		fs.refuse(f, "is given twice")
	case content.kind == 'n':
		seen[key] = true
	case fs.has(f):
		fs.refuse(f, "is given again as %s; keep one", key)
	default:
		seen[key], fs.values[f], fs.names[f] = true, content, name
	}
}

var errNested = errors.New("is nested too deeply: a field holds text, a number, true, false or a flat list of numbers")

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
		return content, errNested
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
			return content, errNested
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

func (v jsonValue) text() (string, error) {
	if v.kind != '"' && v.kind != '0' {
		return "", v.mustBe("text")
	}
	return v.literal, nil
}

func (v jsonValue) keyword() (string, error) {
	text, err := v.text()
	if err == nil && text == "" {
		err = errors.New("is empty; name one, or leave it out")
	}
	return text, err
}

func (v jsonValue) code() (string, error) {
	if v.kind == '[' {
		return "", v.mustBe(`text, such as "0.77" or "subtraction(2,5,7)"`)
	}
	text, err := v.text()
	text = strings.TrimSpace(text)
	return text, cmp.Or(err, refuseBareSet(text))
}

func (v jsonValue) integer() (int64, error) {
	if v.kind != '0' {
		return 0, v.mustBe("a whole number")
	}
	return parseInteger(v.literal)
}

func (v jsonValue) boolean() (bool, error) {
	if v.kind != 't' && v.kind != 'f' {
		return false, v.mustBe("true or false")
	}
	return v.kind == 't', nil
}

func (v jsonValue) list() ([]string, error) {
	if v.kind != '[' {
		return nil, v.mustBe("a list that separates its numbers, such as [2, 4, 10]")
	}
	if v.oddItems != 0 {
		return nil, fmt.Errorf("must be a list of separate numbers, but holds %s", kindName(v.oddItems))
	}
	return v.items, nil
}
