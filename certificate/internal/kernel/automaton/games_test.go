package automaton

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/testkit/bruteforce"
)

// randomRules is a repeating code with digits below base, an all-but set or a subtraction set.
func randomRules(t *testing.T, random *rand.Rand, base int) engine.Code {
	digits := func(count int) (text string) {
		for range count {
			text += fmt.Sprintf("%X", random.IntN(base))
		}
		return text
	}
	set := fmt.Sprintf("(%d,%d)", 1+random.IntN(3), 4+random.IntN(4))
	spellings := []string{"allbut" + set, "subtraction" + set, "0." + digits(4)}
	if i := random.IntN(8); i < len(spellings) {
		return bruteforce.Code(t, spellings[i])
	}
	return bruteforce.Code(t, "0."+digits(random.IntN(3))+"("+digits(1+random.IntN(3))+")")
}

func TestRulesetsAgainstBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, kind := range []struct {
		rule        engine.Pass
		base, games int
	}{{engine.HeapPass, 4, 20}, {engine.HeapPass, 8, 20}, {engine.OneTimePass, 2, 15}, {engine.OneTimePass, 4, 40}} {
		var proved, refuted int
		for range kind.games {
			code := randomRules(t, random, kind.base)
			c := comparison{t: t, code: code, rule: kind.rule, reference: engine.NewReference(code, kind.rule)}
			block := int64(max(1, code.Block()))
			for _, above := range []int64{0, 1, 9} {
				for p := block; p <= 12; p += block {
					c.checkAll(LeastE(code, kind.rule)+above, p)
				}
			}
			proved, refuted = proved+c.proved, refuted+c.refuted
		}
		if proved < 100 || refuted < 100 {
			t.Errorf("%v: %d proved and %d refuted is too one-sided", kind, proved, refuted)
		}
	}
}

func TestRepeatingCodesThatSplitInThree(t *testing.T) {
	for _, game := range []string{"0.(F)", "0.(B)", "0.3(8)", "8.(3)", "0.1(A0)"} {
		code := bruteforce.Code(t, game)
		c := comparison{t: t, code: code, reference: engine.NewReference(code, engine.HeapPass)}
		c.checkAll(LeastE(code, ""), 4)
		c.checkAll(9, 2)
	}
}

// With 1 and an odd member the values alternate. An even member breaks that at its own heap.
func TestALargeMemberCostsOnlyItsBits(t *testing.T) {
	G := Sequence{Relation: certificate.Relation{P: 2}, Values: []uint64{0, 1, 0}}
	few := Limits{Nodes: 1000, Bytes: 1 << 20}
	if got, err := Decide(t.Context(), bruteforce.Code(t, "subtraction(1,9999999)"), G, nil, few); err != nil || got.Counterexample != nil {
		t.Errorf("an odd member: %v, %v", got.Counterexample, err)
	}
	got, err := Decide(t.Context(), bruteforce.Code(t, "subtraction(1,10000000)"), G, nil, few)
	if err != nil || fmt.Sprint(got.Counterexample) != "&{10000000 0 2}" {
		t.Errorf("an even member: %v, %v", got.Counterexample, err)
	}
}

func TestPreconditions(t *testing.T) {
	type relation = certificate.Relation
	zeros := func(count int, r relation) Sequence { return Sequence{Relation: r, Values: make([]uint64, count)} }
	withRule := func(rule engine.Pass, f Sequence) *Sequence { f.Pass = rule; return &f }
	unit := zeros(9, relation{E: 2, P: 1})
	for _, c := range []struct {
		game string
		G    Sequence
		H    *Sequence
		want string
	}{
		{"0.0", zeros(9, relation{E: -1, P: 1}), nil, "e ≥ 0"},
		{"0.0", zeros(9, relation{}), nil, "p ≥ 1"},
		{"0.0", zeros(9, relation{P: 1, Saltus: -1}), nil, "s ≥ 0"},
		{"0.0", zeros(9, relation{P: 2, Residues: []int64{1, 0}}), nil, "in order"},
		{"0.0", zeros(5, relation{E: 2, P: 3}), nil, "up to e+p"},
		{"0.0", zeros(5, relation{E: 1 << 62, P: 1 << 62}), nil, "up to e+p"},
		{"0.0", Sequence{Relation: relation{P: 1}, Values: []uint64{0, 1 << 63}}, nil, "below 2^63"},
		{"0.0", unit, withRule("", zeros(3, unit.Relation)), "up to e+p"},
		{"0.0", unit, withRule("", zeros(9, relation{E: 3, P: 1})), "one e"},
		{"0.0", unit, withRule("", zeros(9, relation{E: 2, P: 2})), "one p"},
		{"0.0", unit, withRule("twice", unit), "twice"},
		{"0.07", unit, withRule(engine.OneTimePass, unit), "split"},
		{"0.002", unit, withRule(engine.OneTimePass, unit), "e ≥ 3"},
		{"0.001", unit, withRule(engine.OneTimePass, unit), "e ≥ 3"},
		{"0.001(3)", unit, nil, "e ≥ 3"},
		{"0.(03)", unit, nil, "multiple of 2"},
	} {
		if _, err := Decide(t.Context(), bruteforce.Code(t, c.game), c.G, c.H, roomy); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s, %v: got %v, want %q", c.game, c.G.Relation, err, c.want)
		}
	}
}
