package kernel

import (
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/testkit/bruteforce"
)

func TestGuySmithAgainstBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	accepted := 0
	for i := range 300 {
		code := bruteforce.RandomCode(t, random, []int{4, 8, 16}[i%3], 5)
		G := bruteforce.Values(t, code, false, 300)
		for e := range int64(15) {
			for p := int64(1); p <= 15; p++ {
				r := certificate.Relation{E: e, P: p}
				ok := mustCheck(t, &listed{G: G}, certificate.Bare(engine.Sequence{Game: code}, r), plan.GuySmith{}).Fact.IsTrue()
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
		source, s := &listed{G: G, H: H}, engine.Sequence{Game: code, Pass: engine.HeapPass}
		for _, e := range []int64{0, 1, 2, 3, 6, 16} {
			for p := int64(1); p <= 36; p++ {
				periodic := certificate.Relation{E: e, P: p}
				ok := mustCheck(t, source, certificate.Bare(s, periodic), plan.Corollary1{}).Fact.IsTrue()
				if ok != (isTrue(periodic, G) && isTrue(periodic, H)) {
					t.Fatalf("%s, %s: Corollary 1 says %v", code, periodic, ok)
				}
				if ok {
					byCorollary++
				}

				r := bruteforce.ReadOff(H, e, p)
				for h := range int64(bits.Len64(uint64(r.Saltus))) {
					failed := failedNames(mustCheck(t, source, certificate.Bare(s, r), plan.Theorem1{H: h}).Conditions)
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
	later := example
	later.E = 17
	type relation = certificate.Relation
	for _, c := range []struct {
		sequence engine.Sequence
		relation relation
		rule     plan.Plan
		lastHeap int64
		fails    []string
	}{
		{plain(t, "0.33"), relation{E: 4, P: 3}, plan.GuySmith{}, 1*(4+3) + 2, nil},
		{plain(t, "0.77"), relation{E: 70, P: 12}, plan.GuySmith{}, 2*(70+12) + 2, nil},
		{plain(t, "4.F135"), relation{E: 1, P: 2}, plan.GuySmith{}, 3*(1+2) + 4, nil},
		{plain(t, "allbut(7)"), relation{E: 3, P: 14, Saltus: 7}, plan.AllButWindow{}, 3 + 14 + 2*7 + 1, nil},
		{withPass(t, "{1,2}", engine.OneTimePass), relation{E: 3, P: 3}, plan.OneTimeWindow{}, 3 + 3 + 2, []string{"condition 2"}},
		{withPass(t, "0.26", engine.HeapPass), relation{E: 3, P: 4}, plan.Corollary1{}, 2*(3+4) + 2 + 4, []string{"condition 2"}},
		{withPass(t, "0.516", engine.HeapPass), example, plan.Theorem1{H: 4}, 2*16 + 7*36, []string{"condition 5"}},
		{withPass(t, "0.516", engine.HeapPass), later, plan.Theorem1{H: 4}, 2*17 + 7*36, []string{"condition 4"}},
	} {
		for past, want := range [][]string{c.fails, nil} {
			source := trueValues(t, c.sequence, 300)
			map[bool][]uint64{false: source.G, true: source.H}[c.sequence.WithPass()][c.lastHeap+int64(past)] ^= 1
			out := mustCheck(t, source, certificate.Bare(c.sequence, c.relation), c.rule)
			if diff := cmp.Diff(want, failedNames(out.Conditions)); diff != "" || out.Fact.IsTrue() != (past == 1) || source.read != c.lastHeap {
				t.Errorf("%s with heap %d spoiled: proved is %t, after heap %d %s", c.sequence, c.lastHeap+int64(past), out.Fact.IsTrue(), source.read, diff)
			}
		}
	}
}

func TestARuleForAPassReadsTheWholeWindowOfG(t *testing.T) {
	for _, c := range []struct {
		sequence engine.Sequence
		relation certificate.Relation
		rule     plan.Plan
		lastHeap int64
	}{
		{withPass(t, "{1,2}", engine.OneTimePass), certificate.Relation{E: 3, P: 3}, plan.OneTimeWindow{}, 3 + 3 + 2},
		{withPass(t, "0.26", engine.HeapPass), certificate.Relation{E: 3, P: 4}, plan.Corollary1{}, 2*(3+4) + 2},
	} {
		for past, want := range [][]string{{"condition 1"}, nil} {
			source := trueValues(t, c.sequence, 100)
			source.G[c.lastHeap+int64(past)] ^= 1
			out := mustCheck(t, source, certificate.Bare(c.sequence, c.relation), c.rule)
			if !slices.Equal(want, failedNames(out.Conditions)) || out.Fact.IsTrue() != (past == 1) {
				t.Errorf("%s with G(%d) spoiled fails %v", c.sequence, c.lastHeap+int64(past), failedNames(out.Conditions))
			}
		}
	}
}

// randomSet writes up to four numbers from 1 to most.
func randomSet(random *rand.Rand, most int) string {
	set := fmt.Sprint(1 + random.IntN(most))
	for _, member := range random.Perm(most)[:random.IntN(4)] {
		if text := fmt.Sprint(member + 1); !slices.Contains(strings.Split(set, ","), text) {
			set += "," + text
		}
	}
	return set
}

func TestTheWindowsForSetsAgainstBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(17, 18))
	accepted := map[plan.Plan]int{}
	for range 150 {
		set := randomSet(random, 9)
		for rule, s := range map[plan.Plan]engine.Sequence{
			plan.AllButWindow{}:  plain(t, "allbut("+set+")"),
			plan.OneTimeWindow{}: withPass(t, "{"+set+"}", engine.OneTimePass),
		} {
			source := trueValues(t, s, 500)
			for e := int64(-1); e < 30; e++ {
				for p := int64(1); p <= 30; p++ {
					r := certificate.Relation{E: e, P: p}
					if !s.WithPass() {
						r.Saltus = max(0, int64(source.G[e+1+p])-int64(source.G[e+1]))
					}
					want := isTrue(r, source.H) && (!s.WithPass() || isTrue(r.FromZero(), source.G))
					if got := mustCheck(t, source, certificate.Bare(s, r), rule).Fact.IsTrue(); got != want {
						t.Fatalf("%s, %s: %T says %t", s, r, rule, got)
					} else if got {
						accepted[rule]++
					}
				}
			}
		}
	}
	if accepted[plan.AllButWindow{}] < 1000 || accepted[plan.OneTimeWindow{}] < 1000 {
		t.Errorf("too few claims were true: %v", accepted)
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
}
