package window

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/internal/testkit/bruteforce"
)

func failedNames(checks []Check) (names []string) {
	for _, check := range checks {
		if !check.OK {
			names = append(names, check.Name)
		}
	}
	return names
}

func isTrue(r certificate.Relation, v []uint64) bool {
	heap, _ := bruteforce.Counterexample(r, v)
	return heap < 0
}

func TestGuySmithAgainstBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	accepted := 0
	for i := range 300 {
		code := bruteforce.RandomCode(t, random, []int{4, 8, 16}[i%3], 5)
		G := bruteforce.Values(t, code, false, 300)
		for e := range int64(15) {
			for p := int64(1); p <= 15; p++ {
				r := certificate.Relation{E: e, P: p}
				ok := GuySmith(code, r, G[:GuySmithHeaps(code, r)+1]).OK
				if ok != isTrue(r, G) {
					t.Fatalf("%s, %s: Guy–Smith says %v", code, r, ok)
				}
				if ok {
					accepted++
				}
			}
		}
	}
	if accepted < 1000 {
		t.Errorf("only %d claims were true", accepted)
	}
}

func TestThePapersRulesAgainstBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	var byCorollary, byTheorem, trapped int
	for range 400 {
		code := bruteforce.RandomCode(t, random, 8, 6)
		G, H := bruteforce.Values(t, code, false, 700), bruteforce.Values(t, code, true, 700)
		for _, e := range []int64{0, 1, 2, 3, 6, 16} {
			for p := int64(1); p <= 36; p++ {
				periodic := certificate.Relation{E: e, P: p}
				last := Corollary1Heaps(code, periodic)
				ok := AllHold(Corollary1(code, periodic, nil, G[:last+1], H[:last+1]))
				if ok != (isTrue(periodic, G) && isTrue(periodic, H)) {
					t.Fatalf("%s, %s: Corollary 1 says %v", code, periodic, ok)
				}
				if ok {
					byCorollary++
				}

				r := bruteforce.ReadOff(H, e, p)
				last = Theorem1Heaps(code, r)
				for h := range int64(bits.Len64(uint64(r.Saltus))) {
					failed := failedNames(Theorem1(code, r, h, G[:last+1], H[:last+1]))
					switch {
					case failed == nil && !isTrue(r, H):
						t.Fatalf("%s, %s, h = %d: Theorem 1 accepts a false claim", code, r, h)
					case failed == nil:
						byTheorem++
					case !slices.Contains(failed, "condition 4") && !slices.Contains(failed, "condition 5") && !isTrue(r, H):
						trapped++
					}
				}
			}
		}
	}
	if byCorollary < 200 || byTheorem < 200 || trapped < 20 {
		t.Errorf("too few cases: %d by the corollary, %d by the theorem, %d false that meet conditions 4 and 5", byCorollary, byTheorem, trapped)
	}
}

// A wrong value at the last heap of a window is seen, and one just past it is not.
func TestWindowsEndWhereTheyShould(t *testing.T) {
	example := certificate.Relation{E: 16, P: 36, Saltus: 16}
	for residue := range int64(36) {
		if residue%3 != 2 {
			example.Residues = append(example.Residues, residue)
		}
	}
	for _, c := range []struct {
		game     string
		rule     func(G, H []uint64) []Check
		spoilH   bool
		lastHeap int
		name     string
	}{
		{"0.33", guySmithOf(t, "0.33", 4, 3), false, 1*(4+3) + 2, "condition 1"},
		{"0.77", guySmithOf(t, "0.77", 70, 12), false, 2*(70+12) + 2, "condition 1"},
		{"4.F135", guySmithOf(t, "4.F135", 1, 2), false, 3*(1+2) + 4, "condition 1"},
		{"0.26", func(G, H []uint64) []Check {
			return Corollary1(bruteforce.Code(t, "0.26"), certificate.Relation{E: 3, P: 4}, nil, G, H)
		}, true, 2*(3+4) + 2 + 4, "condition 2"},
		{"0.516", func(G, H []uint64) []Check { return Theorem1(bruteforce.Code(t, "0.516"), example, 4, G, H) }, true, 2*16 + 7*36, "condition 5"},
		{"0.516", func(G, H []uint64) []Check {
			later := example
			later.E = 17
			return Theorem1(bruteforce.Code(t, "0.516"), later, 4, G, H)
		}, true, 2*17 + 7*36, "condition 4"},
	} {
		for past, want := range [][]string{{c.name}, nil} {
			code := bruteforce.Code(t, c.game)
			G, H := slices.Clone(bruteforce.Values(t, code, false, 300)), slices.Clone(bruteforce.Values(t, code, true, 300))
			map[bool][]uint64{false: G, true: H}[c.spoilH][c.lastHeap+past] ^= 1
			if diff := cmp.Diff(want, failedNames(c.rule(G, H))); diff != "" {
				t.Errorf("%s with heap %d spoiled: %s", c.game, c.lastHeap+past, diff)
			}
		}
	}
}

func guySmithOf(t *testing.T, game string, e, p int64) func(G, H []uint64) []Check {
	return func(G, _ []uint64) []Check {
		return []Check{GuySmith(bruteforce.Code(t, game), certificate.Relation{E: e, P: p}, G)}
	}
}

func TestBoundsOfConditions3And6(t *testing.T) {
	for _, c := range []struct {
		s, h int64
		want bool
	}{{16, 4, true}, {48, 4, true}, {24, 4, false}, {0, 0, false}, {1, 0, true}, {1 << 62, 62, true}, {1 << 62, 64, false}, {16, math.MaxInt64, false}} {
		if got := condition3(certificate.Relation{Saltus: c.s}, c.h).OK; got != c.want {
			t.Errorf("condition 3 with s = %d and h = %d is %v", c.s, c.h, got)
		}
	}
	for _, c := range []struct {
		s    int64
		H    []uint64
		want bool
	}{{2, []uint64{0, 9, 10}, true}, {2, []uint64{0, 10, 0}, false}, {math.MaxUint64/5 + 1, []uint64{0, 10}, true}} {
		if got := condition6(certificate.Relation{P: 1, Saltus: c.s}, c.H).OK; got != c.want {
			t.Errorf("condition 6 with s = %d and H = %v is %v", c.s, c.H, got)
		}
	}
	if AllHold(nil) {
		t.Error("no condition at all is taken for a proof")
	}
}

func TestLeastAndLiftingAgainstBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	tried := 0
	for i := range 400 {
		code := bruteforce.RandomCode(t, random, 8, 3)
		v := bruteforce.Values(t, code, i%4 > 0, 600)
		least, found := bruteforce.Least(v, 40, 24)
		if !found {
			continue
		}
		tried++
		lifted := Lift(least, least.E+random.Int64N(9), 1+random.Int64N(4))
		if !isTrue(lifted, v) || !Lowers(least, lifted, v) {
			t.Fatalf("%s: (%s) and its lift (%s) do not follow from each other", code, least, lifted)
		}
		if diff := cmp.Diff(least, Least(lifted, v[:lifted.E+lifted.P+1])); diff != "" {
			t.Fatalf("%s, %s: %s", code, lifted, diff)
		}
		early := least
		early.E--
		for _, wrong := range append(bruteforce.Mistakes(least, 0), early) {
			if Lowers(wrong, lifted, v) != isTrue(wrong, v) {
				t.Fatalf("%s: whether (%s) follows from (%s) is wrong", code, wrong, lifted)
			}
		}
	}
	if tried < 100 {
		t.Errorf("only %d games were regular", tried)
	}
}
