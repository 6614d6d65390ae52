package read

import (
	"bytes"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
)

// stated is what flags and comments say of a file of saved values.
type stated struct {
	draft   *certificate.Draft
	options Options
	texts   map[string]string // by a field's usual name, or termsName
}

// termsName is no field, but a comment may state it as if it were one.
const termsName = "terms"

func (in *input) statedByFlags() *stated {
	s := &stated{draft: &in.draft, options: in.options, texts: map[string]string{}}
	for _, name := range slices.Sorted(maps.Keys(in.options.BFile)) {
		f, _ := certificate.FieldNamed(name)
		s.texts[f.String()] = strings.TrimSpace(in.options.BFile[name])
		s.draft.Give(f, name, cell{content: s.texts[f.String()]})
	}
	return s
}

var statingComment = regexp.MustCompile(`(?i)^[\s"]*#[\s#,;]*(game|with[ _-]pass|pass[ _-]rule|outcomes|mis[eè]re|values[ _-]from|terms)\s*[:=][\s",;]*(.*?)[\s",;]*$`)

// statedBy reads a comment that says what a file's terms are, such as "# game: 0.137". Any other line has no text.
func (in *input) statedBy(line []byte) (name, text string) {
	if in.options.Lenient || !bytes.ContainsRune(line, '#') {
		return "", ""
	}
	match := statingComment.FindSubmatch(line)
	if match == nil {
		return "", ""
	}
	name, text = termsName, string(match[2])
	if f, isField := fieldOf(string(match[1])); isField {
		name = f.String()
	} else if word, _, _ := strings.Cut(strings.ToLower(text), " "); Terms(word) == LosingTerms || Terms(word) == ValueTerms {
		text = word
	} else {
		text = "" // a remark, such as how many there are
	}
	if in.options.Earlier && !slices.Contains([]string{"game", "with_pass", "pass_rule"}, name) {
		return "", ""
	}
	return name, text
}

// add takes what a comment states. It must agree with a flag or an earlier comment, since either could be what was meant.
func (s *stated) add(name, text string) error {
	given, isGiven := s.texts[name]
	f, isField := certificate.FieldNamed(name)
	switch {
	case !isGiven:
		if s.texts[name] = text; isField {
			s.draft.Give(f, name, cell{content: text})
		}
	case name == certificate.GameField.String() && !isGame(text): // a description of the game that was given
	case meaning(name, cell{content: given}) != meaning(name, cell{content: text}):
		return fmt.Errorf("this comment gives %s as %.40q, but a flag or an earlier comment gives %.40q; keep one", name, text, given)
	}
	return nil
}

// meaning is the same for every spelling of what a comment may state.
func meaning(name string, c cell) string {
	f, isField := certificate.FieldNamed(name)
	code, _ := c.Code()
	if game, err := engine.ParseCode(code); isField && f == certificate.GameField && err == nil {
		return game.String()
	}
	if truth, err := c.Boolean(); isField && f.Type() == certificate.Boolean && err == nil {
		return strconv.FormatBool(truth)
	}
	keyword, _ := c.Keyword()
	return keyword
}

func (s *stated) has(f certificate.Field) bool {
	_, has := s.texts[f.String()]
	return has
}

// isTrue takes a text that is no truth value for true. The draft refuses it later.
func (s *stated) isTrue(f certificate.Field, byDefault bool) bool {
	if !s.has(f) {
		return byDefault
	}
	return meaning(f.String(), cell{content: s.texts[f.String()]}) != "false"
}

func (s *stated) areLosingHeaps() bool {
	terms, isStated := s.texts[termsName]
	return Terms(terms) == LosingTerms || !isStated && s.options.Terms == LosingTerms
}

func (s *stated) areOutcomes() bool {
	isImplied := s.isTrue(certificate.MisereField, false) || s.has(certificate.LosingField)
	return s.isTrue(certificate.OutcomesField, isImplied || s.options.Measure != engine.NimValues)
}

// emptyHeap is the value of heap 0, which has no move.
func (s *stated) emptyHeap() uint64 {
	if s.areOutcomes() && s.isTrue(certificate.MisereField, s.options.Measure == engine.MisereOutcomes) {
		return 1
	}
	return 0
}

// givePass makes the option a flag of the one claim, which h must not overrule as it does a default.
func (s *stated) givePass() {
	if f := certificate.WithPassField; s.options.WithPass != nil && !s.has(f) {
		s.draft.Give(f, f.String(), cell{content: strconv.FormatBool(*s.options.WithPass)})
	} else if s.options.IsPlainUnlessSaid() && !s.has(f) && !s.has(certificate.PassRuleField) {
		s.draft.Give(f, f.String(), cell{content: "false"})
	}
}

// firstHeap is values_from, if that is stated and is a number.
func (s *stated) firstHeap() (heap int64, isStated bool) {
	heap, err := cell{content: s.texts[certificate.ValuesFromField.String()]}.Integer()
	return heap, err == nil
}
