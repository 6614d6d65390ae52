// Package engine defines take-and-break games and computes their nim-values
// from the definition. Nothing under this folder ever sees a claim.
//
// A game is a code d0.d1…dk. Bit j of digit du allows a move that takes u
// beans from a heap and leaves exactly j non-empty heaps. G(n) is the value of
// a plain heap of n beans, and H(n) that of a heap that carries the pass.
package engine

import (
	"errors"
	"fmt"
	"math/bits"
	"strings"
)

// MaxPlaces is the most digits that a code may have after its point.
const MaxPlaces = 1000

const digitSymbols = "0123456789ABCDEF"

// Code is an octal or hexadecimal game. Two codes are == exactly when they
// allow the same moves. The zero Code is the game with no move.
type Code struct {
	digits string // digits[u] is the number du; the last one is not zero
}

// ParseCode reads a code such as 0.77, .77, ·77, 0.3f, 4. or 4.
func ParseCode(text string) (Code, error) {
	whole, places, pointed := strings.Cut(strings.Replace(text, "·", ".", 1), ".")
	switch {
	case whole == "" && places == "":
		return Code{}, errors.New("a game code has no digit; write one such as 0.77")
	case len(places) > MaxPlaces:
		return Code{}, fmt.Errorf("a game code may have at most %d digits after its point", MaxPlaces)
	case len(whole) > 1 && !pointed:
		return Code{}, fmt.Errorf("%.40q is not a game code: it has no point; write one such as 0.77", text)
	case len(whole) > 1:
		return Code{}, fmt.Errorf("%.40q is not a game code: only one digit goes before the point", text)
	case whole == "":
		whole = "0"
	}
	var digits []byte
	for _, symbol := range whole + places {
		if 'a' <= symbol && symbol <= 'f' {
			symbol += 'A' - 'a'
		}
		digit := strings.IndexRune(digitSymbols, symbol)
		if digit < 0 {
			return Code{}, fmt.Errorf("%.40q is not a game code: %q is not a digit 0-9 or A-F", text, symbol)
		}
		digits = append(digits, byte(digit))
	}
	if digits[0]%4 != 0 {
		return Code{}, fmt.Errorf("%.40q is not a game code: the digit before the point is 0, 4, 8 or C, "+
			"since a move that takes nothing must split the heap", text)
	}
	return Code{strings.TrimRight(string(digits), "\x00")}, nil
}

// String is the code's one spelling: upper case, a digit on each side of the
// point, and no other trailing zero.
func (c Code) String() string {
	text := []byte{digitSymbols[c.digit(0)], '.'}
	for u := 1; u <= max(1, c.K()); u++ {
		text = append(text, digitSymbols[c.digit(u)])
	}
	return string(text)
}

// K is the place of the last non-zero digit: the most beans that a move takes.
func (c Code) K() int { return max(0, len(c.digits)-1) }

// Allows reports whether a move may take u beans and leave exactly j heaps.
func (c Code) Allows(u, j int) bool { return j >= 0 && c.digit(u)>>j&1 == 1 }

// MaxParts is the most heaps that a move leaves: 0 to 3.
func (c Code) MaxParts() int {
	union := byte(1)
	for u := range len(c.digits) {
		union |= c.digits[u]
	}
	return bits.Len8(union) - 1
}

// IsOctal reports whether no move leaves three heaps.
func (c Code) IsOctal() bool { return c.MaxParts() <= 2 }

func (c Code) digit(u int) byte {
	if u < 0 || u >= len(c.digits) {
		return 0
	}
	return c.digits[u]
}
