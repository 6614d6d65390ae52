package genus

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

const raisedSigns = "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾"

var lowerSigns = strings.NewReplacer("⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4",
	"⁵", "5", "⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9", "⁽", "(", "⁾", ")")

// ErrTwoReadings marks a superscript of one term that is also an abbreviation for another genus.
var ErrTwoReadings = errors.New("its one term has two readings")

// ParseSymbol reads a genus such as 2^20, 2^{20}, 2²⁰, 8^8(10) or
// 6^(1,9,10,8). The superscript alternates from the last term written, so 2^2
// and 2^2020 are 2^20. A bare number is the genus of that Nim heap.
// With [ErrTwoReadings] it still returns the reading that alternates.
func ParseSymbol(text string) (Symbol, error) {
	symbol, err := parseSymbol(unwrap(text, "$", "$"))
	if err != nil {
		return symbol, fmt.Errorf("%.40q is not a genus: %w", text, err)
	}
	return symbol, nil
}

func parseSymbol(text string) (Symbol, error) {
	if text == "" {
		return Symbol{}, errors.New("it is empty; write one such as 2^20")
	}
	baseText, superscript, hasSuperscript := strings.Cut(text, "^")
	if at := strings.IndexAny(text, raisedSigns); at >= 0 {
		if hasSuperscript || strings.Trim(text[at:], raisedSigns+".…") != "" {
			return Symbol{}, errors.New("it mixes raised digits with a plain superscript")
		}
		baseText, superscript, hasSuperscript = text[:at], lowerSigns.Replace(text[at:]), true
	}
	base, err := parseValue("the base", baseText)
	if err != nil {
		return Symbol{}, err
	}
	if !hasSuperscript {
		return nimHeap(base), nil
	}
	superscript, dotted := cutDots(unwrap(superscript, "{", "}"))
	terms, err := parseTerms(superscript)
	if err != nil {
		return Symbol{}, err
	}
	if dotted && !endsAlternating(terms) {
		return Symbol{}, errors.New("its dots are ambiguous: a superscript ends by alternating x, x XOR 2, " +
			"and the last two terms do not")
	}
	if len(terms) == 1 {
		err = checkLoneTerm(base, terms[0])
	}
	return newSymbol(base, terms...), err
}

// checkLoneTerm refuses a term that could mean either of two genera, since
// to guess could pass a claim that was never made.
func checkLoneTerm(base, term uint64) error {
	if base <= 9 && term > 9 && term/10%10 == term%10^2 {
		return fmt.Errorf("it is ambiguous: write %d^%d if each digit is a term, or %v if %d is one term",
			base, term, newSymbol(base, term), term)
	}
	// A tame or restive genus is abbreviated to its first term. These are the ones that do not alternate from it.
	if base <= 1 && (term == base^1 || term >= 4) {
		return fmt.Errorf("%w: write %v if it is an abbreviation, as CGSuite prints, or %v if the superscript alternates from that term",
			ErrTwoReadings, newSymbol(base, term, base^2), newSymbol(base, term))
	}
	return nil
}

func parseTerms(superscript string) (terms []uint64, err error) {
	if superscript == "" {
		return nil, errors.New("its superscript is empty")
	}
	if strings.Contains(superscript, ",") {
		for item := range strings.SplitSeq(unwrap(superscript, "(", ")"), ",") {
			term, err := parseValue("the term", item)
			if err != nil {
				return nil, err
			}
			terms = append(terms, term)
		}
		return terms, nil
	}
	for rest := superscript; rest != ""; {
		var item string
		var closed bool
		switch sign := rest[0]; {
		case '0' <= sign && sign <= '9':
			item, rest = rest[:1], rest[1:]
		case sign == '(':
			if item, rest, closed = strings.Cut(rest[1:], ")"); !closed {
				return nil, errors.New("a bracket is not closed")
			}
		case sign == ' ':
			return nil, errors.New("a space between terms is ambiguous; write 8^8(10) or 8^(8,10)")
		default:
			return nil, fmt.Errorf("%.1q is not a digit; a term above 9 goes in brackets, as in 8^8(10)", rest)
		}
		term, err := parseValue("the term", item)
		if err != nil {
			return nil, err
		}
		terms = append(terms, term)
	}
	return terms, nil
}

// parseValue refuses a leading zero, which shows that digits were run together.
func parseValue(role, text string) (uint64, error) {
	value, err := parseNumber(role, text)
	if text = strings.TrimSpace(text); err == nil && len(text) > 1 && text[0] == '0' {
		return 0, fmt.Errorf("%s %.40q is ambiguous: one number has no leading zero, and several terms are written as in 1^031", role, text)
	}
	return value, err
}

func parseNumber(role, text string) (uint64, error) {
	text = strings.TrimSpace(text)
	value, err := strconv.ParseUint(text, 10, 64)
	switch {
	case text == "":
		return 0, fmt.Errorf("%s is missing", role)
	case errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("%s %.40q is past 2^64 - 1", role, text)
	case err != nil:
		return 0, fmt.Errorf("%s %.40q is not a whole number in plain digits", role, text)
	}
	return value, nil
}

func endsAlternating(terms []uint64) bool {
	last := len(terms) - 1
	return last > 0 && terms[last] == terms[last-1]^2
}

func cutDots(text string) (before string, found bool) {
	for _, dots := range []string{"...", "…", `\dots`, `\ldots`, `\cdots`} {
		if before, found := strings.CutSuffix(text, dots); found {
			return strings.TrimSpace(before), true
		}
	}
	return text, false
}

// unwrap trims space, and one pair of delimiters if both are there.
func unwrap(text, left, right string) string {
	text = strings.TrimSpace(text)
	inner, opened := strings.CutPrefix(text, left)
	if inner, closed := strings.CutSuffix(inner, right); opened && closed {
		return strings.TrimSpace(inner)
	}
	return text
}
