package presentation

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
)

var (
	openings = []string{"<", "⟨", "\u2329", "\u3008", `\langle`, `\left\langle`, `\left<`}
	closings = []string{">", "⟩", "\u232a", "\u3009", `\rangle`, `\right\rangle`, `\right>`}
	bars     = []string{"|", "∣", ":", `\mid`, `\middle|`}
)

// reader is a presentation with the index of each generator's name.
type reader struct {
	Presentation
	index map[string]int
}

// Parse reads a presentation. An error gives the place.
func Parse(text string) (Presentation, error) {
	s := &scanner{text: text}
	p := reader{index: map[string]int{}}
	if !s.sign(openings...) {
		return Presentation{}, s.expected("a presentation in angle brackets, such as <a,b | a2=1, b3=b>")
	}
	for more := s.atLetter(); more; more = s.sign(",") {
		if err := p.declare(s); err != nil {
			return Presentation{}, err
		}
	}
	next := "a comma, or | before the relations"
	if s.sign(bars...) {
		next = "a comma, or > after the relations"
		for more := s.atLetter() || s.peek() == '1'; more; more = s.sign(",", ";") {
			if err := p.relate(s); err != nil {
				return Presentation{}, err
			}
		}
	}
	if !s.sign(closings...) {
		return Presentation{}, s.expected(next)
	}
	if !s.done() {
		return Presentation{}, s.expected("nothing after the closing bracket")
	}
	return p.Presentation, nil
}

func (p *reader) declare(s *scanner) error {
	start := s.at
	name, err := s.generator()
	if err != nil {
		return err
	}
	switch _, isDeclared := p.index[name]; {
	case s.digits(plainDigits) != "":
		return s.errorAt(start, "digits after a letter are an exponent; write a subscript as in c_12")
	case isDeclared:
		return s.errorAt(start, "the generator %.20s is declared twice", name)
	case len(p.Generators) == MaxGenerators:
		return s.errorAt(start, "a presentation may have at most %d generators", MaxGenerators)
	}
	p.index[name], p.Generators = len(p.Generators), append(p.Generators, name)
	return nil
}

// relate reads a chain such as bc=ab=d, as one relation for each sign.
func (p *reader) relate(s *scanner) error {
	left, err := p.word(s)
	if err != nil {
		return err
	}
	if !s.sign("=") {
		return s.expected("=")
	}
	for more := true; more; more = s.sign("=") {
		right, err := p.word(s)
		if err != nil {
			return err
		}
		p.Relations, left = append(p.Relations, Relation{left, right}), right
	}
	return nil
}

func (p *reader) wholeWord(text string) (Word, error) {
	s := &scanner{text: text}
	s.skipSpace()
	w, err := p.word(s)
	if s.skipSpace(); err == nil && !s.done() {
		return nil, s.expected("the end of the word")
	}
	return w, err
}

func (p *reader) word(s *scanner) (Word, error) {
	if s.take("1") {
		return nil, nil
	}
	if !s.atLetter() {
		return nil, s.expected("a word, such as 1 or ab2")
	}
	exponents := map[int]int64{}
	for more := true; more; more = s.sign("*", "·", "⋅", `\cdot`) || s.atLetter() {
		start := s.at
		name, err := s.generator()
		if err != nil {
			return nil, err
		}
		g, isDeclared := p.index[name]
		if !isDeclared && name == "e" {
			return nil, s.errorAt(start, "e is not a generator; if it is the identity, write 1")
		} else if !isDeclared {
			return nil, s.errorAt(start, "%.20s is not a generator; the presentation declares %.60s",
				name, cmp.Or(strings.Join(p.Generators, ", "), "none"))
		}
		exponent, err := s.exponent()
		if err != nil {
			return nil, err
		}
		if exponents[g] += exponent; exponents[g] > MaxExponent {
			return nil, s.errorAt(start, "an exponent may be at most %d", MaxExponent)
		}
	}
	var w Word
	for _, g := range slices.Sorted(maps.Keys(exponents)) {
		w = append(w, Power{g, exponents[g]})
	}
	return w, nil
}

func (s *scanner) generator() (string, error) {
	if !s.atLetter() {
		return "", s.expected("a generator, which is a letter")
	}
	letter := string(s.peek())
	s.take(letter)
	if s.take("_") {
		subscript, err := s.script()
		return letter + "_" + subscript, err
	}
	if subscript := s.digits(loweredDigits); subscript != "" {
		return letter + "_" + subscript, nil
	}
	return letter, nil
}

func (s *scanner) exponent() (exponent int64, err error) {
	start := s.at
	var digits string
	if s.take("^") {
		digits, err = s.script()
	} else if digits = s.digits(raisedDigits); digits == "" {
		digits = s.digits(plainDigits)
	}
	switch {
	case err != nil || digits == "":
		return 1, err
	case digits[0] == '0':
		return 0, s.errorAt(start, "an exponent cannot start with 0; the empty word is 1")
	}
	if exponent, err = strconv.ParseInt(digits, 10, 64); err != nil || exponent > MaxExponent {
		return 0, s.errorAt(start, "an exponent may be at most %d", MaxExponent)
	}
	return exponent, nil
}
