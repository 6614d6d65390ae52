// Package formulatest makes formulas for tests.
package formulatest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mexcheck/mexcheck/certificate/internal/formula"
)

// Parse reads a formula that must be in the language.
func Parse(t testing.TB, text string) formula.Formula {
	t.Helper()
	f, err := formula.Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return f
}

// In a form, X is a formula, K a small integer and M a positive one. Some forms
// have no inner brackets, so that precedence decides what they mean.
var forms = []string{
	"X + X", "X - X", "X - X - K", "-X", "+X", "K*X", "X*K", "X//M", "X%M", "-X//M", "-X%M", "K*X//M%M", "X//(M+M)",
	"X < X", "X <= X", "X > X", "X >= X", "X == X", "X != X", "X%M == M", "not X", "not X == K", "X and X", "X or X",
	"X or X and not X", "X if X else X", "K if X else X if X else K", "X + K if X > K else -X",
	"[K,K,K,K,K][X%M]", "-[K,K,K,K,K,K][X%M]", "X + [K,K,K][-2]", "lowbit(X)", "ispow2(X)", "xor(X, X)",
}

// Random is a formula, in brackets, of at most this depth. It may use any part of the language.
func Random(random *rand.Rand, depth int) string {
	form := forms[random.IntN(len(forms))]
	if depth == 0 || random.IntN(8) == 0 {
		form = []string{"n", "n", "n", "n - M", "M - n", "n - M*M*M", "K"}[random.IntN(7)]
	}
	var text strings.Builder
	for _, c := range form {
		switch c {
		case 'X':
			text.WriteString(Random(random, depth-1))
		case 'K':
			fmt.Fprint(&text, random.IntN(13)-4)
		case 'M':
			fmt.Fprint(&text, 1+random.IntN(5))
		default:
			text.WriteRune(c)
		}
	}
	return "(" + text.String() + ")"
}
