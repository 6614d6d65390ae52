package guess

import (
	"math"
	"math/big"
	"testing"

	"github.com/mexcheck/mexcheck/certificate/internal/formula/formulatest"
	"github.com/mexcheck/mexcheck/engine"
)

func valuesOf(t *testing.T, text string, last int) []uint64 {
	tree, v := formulatest.Parse(t, text).Tree(), make([]uint64, last+1)
	for n := 20; n <= last; n++ { // the first heaps are irregular
		v[n] = tree.At(big.NewInt(int64(n))).Uint64()
	}
	return v
}

// What is guessed from 1,024 heaps must be right for sixteen times as many.
func TestFitExtrapolates(t *testing.T) {
	for _, text := range []string{
		"(n-6)//2 if ispow2(n-6) else (n-1)//2",
		"7 if n%3 == 1 and ispow2((n+2)//3) else n%2",
		"n//9 if n%9 == 0 and ispow2(n//9 - 2) else 1 if ispow2(n+1) else 2*(n//3) + [5,0,1][n%3]",
		"3*n + 1 - lowbit(n-2)",
		"4*(n//5) + 8*lowbit(n//5 + 1) if n%5 == 2 else n%5",
		"n if n%3 == 0 else 2*n if n%3 == 1 else 4",
	} {
		want := valuesOf(t, text, 1<<14)
		guess, fits := Formula(engine.ReadOnly(0, want[:1025]))
		if !fits || guess.E > 19 {
			t.Errorf("%s: the guess is %v", text, guess)
			continue
		}
		for n, value := range valuesOf(t, guess.Text, 1<<14) {
			if value != want[n] {
				t.Fatalf("%s: the guess %s is wrong at %d", text, guess.Text, n)
			}
		}
	}
}

func TestFitLeavesRelationsAndNoiseAlone(t *testing.T) {
	for _, text := range []string{"n%7", "3*(n//6) + n%3", "n if n%2 else 0", "n + (n == 700)", "xor(n, n//3) % 101"} {
		if guess, fits := Formula(engine.ReadOnly(0, valuesOf(t, text, 1024))); fits {
			t.Errorf("%s: the guess is %v", text, guess)
		}
	}
}

func TestPeriod(t *testing.T) {
	for text, want := range map[string]int64{
		"n": 1, "3*(n//6) + n%3": 6, "n//2//3": 6, "n//4%3": 12, "(4*n)//6": 3, "(0*n)%5": 1, "lowbit(n//13 - 1)//2": 13,
		"(n if n%3 else 0)//2": 6, "[0,1][n%2] + (n%5 == 0)": 10, "n%4294967296 + n%4294967295": math.MaxInt64,
	} {
		if got := Period(formulatest.Parse(t, text).Tree()); got != want {
			t.Errorf("%s: got %d, want %d", text, got, want)
		}
	}
}
