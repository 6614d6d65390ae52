package read

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mexcheck/mexcheck/certificate"
)

// readJSONLines reads a record a line, so that a broken line costs no other.
func (in *input) readJSONLines() {
	for ls := (lines{text: in.text}); !in.stopped; {
		switch l, more := ls.next(); {
		case !more:
			return
		case l.tooLarge:
			in.fail(l.number, errTooLarge)
		case !l.isBlank():
			in.emitObject(l.number, l.text)
		}
	}
}

// readJSON goes by the layout of the first two lines where it is plain, and otherwise by the input's name.
func (in *input) readJSON(namedAsLines bool) {
	first, rest := in.peekFirstLine()
	// No certificate laid out over several lines begins as JSON Lines does.
	isLines := len(rest) > 0 && first[0] == '{' && (rest[0] == '{' || jsontext.Value(first).IsValid())
	isLaidOut := string(first) == "{" || string(first) == "[" ||
		bytes.HasPrefix(first, []byte("[{")) && (len(rest) == 0 || !jsontext.Value(first).IsValid())
	if isLines || namedAsLines && !isLaidOut {
		in.readJSONLines()
	} else {
		in.readJSONValues()
	}
}

// readJSONValues reads objects and arrays of objects, laid out in any way.
func (in *input) readJSONValues() {
	text := &trackedText{r: in.text, line: 1}
	// A repeated key spoils one record, so it is left for emitObject to find.
	decoder := jsontext.NewDecoder(text, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	for !in.stopped {
		var err error
		if kind := decoder.PeekKind(); kind == '[' && decoder.StackDepth() == 0 || kind == ']' {
			_, err = decoder.ReadToken()
		} else if object, valueErr := decoder.ReadValue(); valueErr == nil {
			in.emitObject(text.lineAt(decoder.InputOffset()-int64(len(object))), object)
		} else {
			err = valueErr
		}
		if err == io.EOF {
			return
		}
		if err != nil {
			in.source = line{} // the decoder has reused its text
			offset := decoder.InputOffset()
			if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
				offset = syntax.ByteOffset
			}
			in.fail(text.lineAt(offset), fmt.Errorf("%w; nothing after this point was read", describeSyntax(err)))
			return
		}
		text.lineAt(decoder.InputOffset())
	}
}

// emitObject reads one JSON object, with nothing after it.
func (in *input) emitObject(line int, object []byte) {
	in.source.number, in.source.text = line, object
	in.object = *bytes.NewBuffer(object)
	in.decoder.Reset(&in.object, jsontext.AllowDuplicateNames(true))
	in.draft.Reset()
	if err := certificate.EachKey(&in.decoder, in.readMember); err != nil {
		in.fail(line, describeSyntax(err))
	} else if _, err := in.decoder.ReadToken(); err != io.EOF {
		in.fail(line, errors.New("more text follows the object; JSON Lines has one object a line"))
	} else {
		in.emitDraft(line)
	}
}

func (in *input) readMember(key string) error {
	name, isRenamed := in.keyNames[key]
	if !isRenamed {
		name = key
	}
	switch {
	case in.options.knows(name):
	case isRenamed || in.options.ignoresAll() && in.name != FlagsInput:
		err := in.decoder.SkipValue()
		if err == nil {
			in.passOver(key, false)
		}
		return err
	case in.draft.Err() == nil:
		hint := "; --column FIELD=KEY reads a field from another key; " + ignoreHint(key)
		in.draft.Note(fmt.Errorf("field %.40q: is not known%s", key, cmp.Or(suggestName(key), hint)))
	}
	err := in.draft.GiveJSON(&in.decoder, key, name)
	if errors.Is(err, certificate.ErrNested) {
		return fmt.Errorf("field %.40q: %w; %s", key, err, ignoreHint(key))
	}
	return err
}

// peekFirstLine returns the first line that is not blank, and some of the text after it.
func (in *input) peekFirstLine() (first, rest []byte) {
	split := func(ahead []byte) (first, rest []byte) {
		first = bytes.TrimSpace(ahead)
		if end := bytes.IndexAny(first, "\r\n"); end >= 0 {
			return first[:end], bytes.TrimSpace(first[end:])
		}
		return first, nil
	}
	return split(in.peekUntil(func(ahead []byte) bool { _, rest := split(ahead); return len(rest) > 0 }))
}

// trackedText turns offsets into line numbers, and refuses to run more than
// one record's size past the last offset that was asked about.
type trackedText struct {
	r       io.Reader
	pending []byte // from offset on
	offset  int64
	line    int
}

func (t *trackedText) Read(p []byte) (int, error) {
	if len(t.pending) > MaxRecordBytes {
		return 0, errTooLarge
	}
	n, err := t.r.Read(p[:min(len(p), lookAhead)])
	t.pending = append(t.pending, p[:n]...)
	return n, err
}

func (t *trackedText) lineAt(offset int64) int {
	passed := t.pending[:min(max(0, offset-t.offset), int64(len(t.pending)))]
	t.line += bytes.Count(passed, []byte("\n"))
	t.pending, t.offset = t.pending[len(passed):], t.offset+int64(len(passed))
	return t.line
}

func describeSyntax(err error) error {
	syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case errors.Is(err, errTooLarge):
		return errTooLarge
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the JSON is cut short")
	case isSyntax:
		return fmt.Errorf("not valid JSON: %w", syntax.Err)
	}
	return err
}
