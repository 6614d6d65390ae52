package machine

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/mexcheck/mexcheck/certificate/internal/formula"
	"github.com/mexcheck/mexcheck/certificate/internal/formula/formulatest"
)

var errTooLarge = errors.New("too many states")

func budgetOf(left int64) Budget {
	return func(states int64) error {
		if states > left {
			return errTooLarge
		}
		left -= states
		return nil
	}
}

// values returns the value of each run that ends after so many bits of q.
func (t Table) values(id ID, q *big.Int, bits int) []*big.Int {
	if id == Dead || bits == 0 && t[id].Rest == nil {
		return nil
	} else if bits == 0 {
		return []*big.Int{t[id].Rest}
	}
	var all []*big.Int
	for low, next := range t[id].Next[q.Bit(0)] {
		for _, high := range t.values(next, new(big.Int).Rsh(q, 1), bits-1) {
			all = append(all, plus(big.NewInt(int64(low)), big.NewInt(2), high))
		}
	}
	return all
}

// samples are the first q, and far ones: at random, and where n is beside a power of two.
func samples(random *rand.Rand, r, p int64) (qs []*big.Int) {
	for i := range int64(40) {
		qs = append(qs, big.NewInt(i))
	}
	for range 6 {
		n := new(big.Int).Lsh(one, uint(10+random.IntN(70)))
		n.Add(n, big.NewInt(random.Int64N(6)-r))
		qs = append(qs, n.Div(n, big.NewInt(p)), new(big.Int).SetUint64(random.Uint64()))
	}
	return qs
}

// compare holds each family's machine to the formula, and reports whether it was small enough to build.
func compare(t *testing.T, random *rand.Rand, text string, f *formula.Expr, e, p int64) bool {
	table, families, err := Compile(f, e, p, budgetOf(20_000))
	if errors.Is(err, errTooLarge) {
		return false
	} else if err != nil || len(families) != int(p) {
		t.Fatalf("%s: %d families, %v", text, len(families), err)
	}
	for i, family := range families {
		r := e + 1 + int64(i)
		for _, q := range samples(random, r, p) {
			n := plus(big.NewInt(r), q, big.NewInt(p))
			got := []*big.Int{plus(big.NewInt(family.Base), q, big.NewInt(family.Slope))}
			if family.Start != Dead {
				got = table.values(family.Start, q, q.BitLen()+random.IntN(3))
			}
			if want := f.At(n); len(got) != 1 || got[0].Cmp(want) != 0 {
				t.Fatalf("%s at n = %d + %d·%d: the runs give %d, want %d", text, r, p, q, got, want)
			}
		}
	}
	return true
}

func TestRandomFormulasAgainstDirectEvaluation(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const formulas = 600
	built := 0
	for range formulas {
		text := formulatest.Random(random, 1+random.IntN(3))
		if compare(t, random, text, formulatest.Parse(t, text).Tree(), random.Int64N(5), 1+random.Int64N(4)) {
			built++
		}
	}
	if built < formulas*9/10 {
		t.Errorf("only %d of %d machines were built", built, formulas)
	}
}

func TestMachinesAreLeastAndShared(t *testing.T) {
	// Both families are q if q is a power of two, and otherwise 0. That needs the dead
	// state, and one for each of: no 1 yet; a 1 copied; a 1 not copied; two ones.
	text := "(n-1)//2 if ispow2((n-1)//2) else 0"
	table, families, err := Compile(formulatest.Parse(t, text).Tree(), 0, 2, budgetOf(1000))
	if err != nil || len(table) != 5 || families[0] != families[1] {
		t.Errorf("%d states, families %v, %v", len(table), families, err)
	}
}

func TestLinearFamiliesNeedNoTable(t *testing.T) {
	text := "1000000007*(n//2) + [5,0][n%2] if n%2 == 0 else 7"
	table, families, err := Compile(formulatest.Parse(t, text).Tree(), 0, 2, budgetOf(2))
	if err != nil || len(table) != 1 || families[0] != (Family{Base: 7}) || families[1] != (Family{Base: 1000000012, Slope: 1000000007}) {
		t.Errorf("%d states, families %v, %v", len(table), families, err)
	}
}

func FuzzCompile(f *testing.F) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range uint8(20) {
		f.Add(formulatest.Random(random, 2), i, i)
	}
	f.Add("lowbit(n - 9)//3 % 5 + (n == 18446744073709551616)", uint8(0), uint8(0))
	f.Fuzz(func(t *testing.T, text string, e, p uint8) {
		if parsed, err := formula.Parse(text); err == nil {
			compare(t, rand.New(rand.NewPCG(uint64(e), uint64(p))), text, parsed.Tree(), int64(e), 1+int64(p%6))
		}
	})
}
