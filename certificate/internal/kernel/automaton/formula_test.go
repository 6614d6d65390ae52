package automaton

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/formula/formulatest"
	"github.com/mexcheck/mexcheck/internal/testkit/bruteforce"
)

type formulaClaim struct {
	game string
	e, p int64
	text string
}

const sawtooth = "3*(n//6) + n%3" // 0.3F

var trueFormulas = []formulaClaim{
	{"0.3F", 0, 6, sawtooth},
	{"0.123456789", 14, 2, "(n-6)//2 if ispow2(n-6) else (n-1)//2"},
	{"0.2048", 12, 13, "4*(n//13) - 2 - 8*lowbit(n//13 - 1) if n%13 == 2 and n//13 > 1 and not ispow2(n//13 - 1) else 4*(n//13) + [-1,0,1,0,1,-1,0,1,0,1,2,3,2][n%13]"},
	{"0.200048", 18, 19, "4*(n//19) - 2 - 8*lowbit(n//19 - 1) if n%19 == 2 and n//19 > 1 and not ispow2(n//19 - 1) else 4*(n//19) + [-1,0,1,0,1,0,1,-1,0,1,0,1,0,1,2,3,2,3,2][n%19]"},
}

func (c formulaClaim) sequence(t testing.TB, withPass bool) Sequence {
	values := bruteforce.Values(t, bruteforce.Code(t, c.game), withPass, c.e)
	return Sequence{Relation: certificate.Relation{E: c.e, P: c.p}, Values: values, Formula: formulatest.Parse(t, c.text).Tree()}
}

// verdict is the counterexample as text, which is <nil> if the formula holds.
func (c formulaClaim) verdict(t *testing.T) string {
	outcome, err := Decide(t.Context(), bruteforce.Code(t, c.game), c.sequence(t, false), nil, roomy)
	if err != nil {
		t.Fatalf("%v: %v", c, err)
	}
	return fmt.Sprint(outcome.Counterexample)
}

func TestTrueFormulasWithAnyFamilies(t *testing.T) {
	for _, c := range append(trueFormulas[:3:3],
		formulaClaim{"0.3F", 0, 1, sawtooth}, formulaClaim{"0.3F", 5, 4, sawtooth},
		formulaClaim{"0.123456789", 14, 1, trueFormulas[1].text},
		formulaClaim{"laskers-nim", 0, 1, "n + [-1,0,0,1][n%4]"},
		formulaClaim{"laskers-nim", 0, 2, "xor(n-1, (n-1)//2%2) + 1"},
	) {
		if got := c.verdict(t); got != "<nil>" {
			t.Errorf("%v is refuted by %s", c, got)
		}
	}
}

func TestFarAndImpossibleValues(t *testing.T) {
	const far = "1180591620717411303424" // 2^70, which is 1 mod 3
	for text, want := range map[string]string{
		"n%3 + (n == " + far + ")":         "&{" + far + " 2 1}",
		"n%3 - 3*(n == " + far + ")":       "&{" + far + " -2 1}",
		"n%3 + " + far + "*(n == 6)":       "&{6 " + far + " 0}",
		"n%3 + " + far:                     "&{1 1180591620717411303425 1}",
		"n%3 + 18446744073709551616*(n>1)": "&{2 18446744073709551618 2}",
		"n%3 - 2":                          "&{1 -1 1}",
		"n%3 - 3*(n//12)":                  "&{12 -3 0}",
		"n%3 - 3*((n-1)//3)":               "&{4 -2 1}",
	} {
		if got := (formulaClaim{"0.33", 0, 3, text}).verdict(t); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

// Each claim is a true formula, altered wherever a random condition holds past some heap.
func TestAlteredFormulasAgainstDirectEvaluation(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	G := formulaClaim{"4.7", 1, 3, "2 - n%2"}
	H := formulaClaim{"4.7", 1, 3, "4*((n+1)//3) + (2 if n%3 == 0 else 0)"}
	refuted := 0
	for range 150 {
		truth := []formulaClaim{{"0.33", 0, 3, "n%3"}, {"nim", 0, 1, "n"}, G, H}[random.IntN(4)]
		c, withPass, code := truth, truth == H, bruteforce.Code(t, truth.game)
		c.text = fmt.Sprintf("%s + (%s if n > %d and (%s) else 0)", c.text, formulatest.Random(random, 1), random.IntN(40), formulatest.Random(random, 2))
		f := c.sequence(t, withPass)
		g, h := f, (*Sequence)(nil)
		if withPass {
			g, h = G.sequence(t, false), &f
		}
		outcome, err := Decide(t.Context(), code, g, h, Limits{Nodes: 50_000, Bytes: 1 << 25})
		if errors.Is(err, ErrNodes) || errors.Is(err, ErrMemory) {
			continue
		} else if err != nil {
			t.Fatalf("%v: %v", c, err)
		}
		var want *Counterexample
		for n, value := range bruteforce.Values(t, code, withPass, bruteForceHeaps) {
			heap, actual := big.NewInt(int64(n)), new(big.Int).SetUint64(value)
			if expected := f.Formula.At(heap); int64(n) > c.e && expected.Cmp(actual) != 0 {
				want = &Counterexample{heap, expected, actual}
				refuted++
				break
			}
		}
		got := outcome.Counterexample
		if beyond := got != nil && got.Heap.Cmp(big.NewInt(bruteForceHeaps)) > 0; fmt.Sprint(got) != fmt.Sprint(want) && !(beyond && want == nil) {
			t.Errorf("%v: got %v, want %v", c, got, want)
		}
	}
	if refuted < 75 {
		t.Errorf("only %d claims were false", refuted)
	}
}

func TestALargeMachineReachesALimit(t *testing.T) {
	for _, text := range []string{"n//1099511627776", "n//100000000000000000000000", "1000000007*lowbit(n) + 1000000007*n", "n//1000"} {
		G := formulaClaim{"0.0", 0, 1, text}.sequence(t, false)
		for want, limits := range map[error]Limits{ErrNodes: {Nodes: 2000, Bytes: 1 << 40}, ErrMemory: {Nodes: 1 << 40, Bytes: 1 << 20}} {
			if _, err := Decide(t.Context(), bruteforce.Code(t, "0.0"), G, nil, limits); !errors.Is(err, want) && !errors.Is(err, ErrNodes) {
				t.Errorf("%s: got %v, want %v", text, err, want)
			}
		}
	}
}
