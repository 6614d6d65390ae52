package presentation

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The digits 0 to 9, as each position on the line writes them.
var (
	plainDigits   = []rune("0123456789")
	raisedDigits  = []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")
	loweredDigits = []rune("₀₁₂₃₄₅₆₇₈₉")
)

// scanner reads a text from left to right.
type scanner struct {
	text string
	at   int // in bytes
}

func (s *scanner) done() bool { return s.at == len(s.text) }

func (s *scanner) peek() rune {
	r, _ := utf8.DecodeRuneInString(s.text[s.at:])
	return r
}

// take passes the first of the spellings that comes next, if one does.
func (s *scanner) take(spellings ...string) bool {
	for _, spelling := range spellings {
		if strings.HasPrefix(s.text[s.at:], spelling) {
			s.at += len(spelling)
			return true
		}
	}
	return false
}

// skipSpace passes white space, with TeX's spaces and dollar signs.
func (s *scanner) skipSpace() {
	for s.take(`\,`, `\;`, `\ `, "~", "$") || unicode.IsSpace(s.peek()) && s.take(string(s.peek())) {
	}
}

// sign is take, with any space before and after.
func (s *scanner) sign(spellings ...string) bool {
	s.skipSpace()
	defer s.skipSpace()
	return s.take(spellings...)
}

func (s *scanner) atLetter() bool { return unicode.IsLower(s.peek()) || unicode.IsUpper(s.peek()) }

// digits passes a run of digits of one kind, and returns them as plain ones.
func (s *scanner) digits(kind []rune) string {
	var plain []byte
	for more := true; more; {
		more = false
		for value, digit := range kind {
			if s.peek() == digit {
				s.at += utf8.RuneLen(digit)
				plain, more = append(plain, byte('0'+value)), true
			}
		}
	}
	return string(plain)
}

// script reads the number after ^ or _, which may be in braces.
func (s *scanner) script() (string, error) {
	braced := s.take("{")
	number := s.digits(plainDigits)
	switch {
	case number == "":
		return "", s.expected("a number")
	case braced && !s.take("}"):
		return "", s.expected("}")
	}
	return number, nil
}

func (s *scanner) errorAt(at int, format string, args ...any) error {
	return fmt.Errorf("at character %d: %s", utf8.RuneCountInString(s.text[:at])+1, fmt.Sprintf(format, args...))
}

func (s *scanner) expected(what string) error {
	if s.done() {
		return s.errorAt(s.at, "expected %s, but the text ends", what)
	}
	return s.errorAt(s.at, "expected %s, not %.12q", what, s.text[s.at:])
}
