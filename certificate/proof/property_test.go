package proof_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/testkit/bruteforce"
)

var exhaustive = flag.Bool("exhaustive", false, "test every small claim about every two-digit code, not a sample")

// agree demands the verdict, least heap and least form that the values v give.
func agree(t *testing.T, verifier *proof.Verifier, claim certificate.Regularity, v []uint64) proof.Status {
	t.Helper()
	result := verify(t, verifier, claim)
	heap, expected := bruteforce.Counterexample(claim.Relation, v)
	c := result.Counterexample()
	var ok bool
	switch {
	case heap >= 0:
		ok = result.Status == proof.Refuted && c.Heap.Int64() == heap && c.Expected.Uint64() == expected && c.Actual.Uint64() == v[heap]
	case result.Status == proof.Refuted:
		ok = c.Heap.Int64() >= int64(len(v)) && c.Confirmed
	case result.Status == proof.Proved:
		least, _ := bruteforce.Least(v, max(0, claim.Relation.E), claim.Relation.P)
		ok = least.Equal(*result.Least())
	default: // only a pass over a game that never settles is beyond every rule
		ok = result.Status == proof.Undecided && claim.WithPass()
	}
	if !ok {
		t.Fatalf("%s, %s, by %s: %s %v (%s), but brute force gives heap %d", claim.Subject(), claim.Relation, claim.Method, result.Status, c, result.Message, heap)
	}
	return result.Status
}

func TestAutoAgainstBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	verifier := proof.NewVerifier(proof.Options{})
	var tally proof.Tally
	for i := range 240 {
		claim := certificate.Regularity{Sequence: engine.Sequence{Game: bruteforce.RandomCode(t, random, 8<<(i%2), 3), Pass: bruteforce.PassIf(i%4 < 2)}, Method: certificate.Auto}
		v := bruteforce.Values(t, claim.Game, claim.WithPass(), 300)
		least, found := bruteforce.Least(v, 30, 24)
		if !found {
			continue
		}
		early, later := least, bruteforce.ReadOff(v, least.E+random.Int64N(5), least.P*(1+random.Int64N(3)))
		early.E--
		for _, claim.Relation = range append(bruteforce.Mistakes(later, random.Int64N(later.P)), least, early, later) {
			tally.Add(agree(t, verifier, claim, v))
		}
	}
	if tally.Proved < 150 || tally.Refuted < 150 {
		t.Errorf("too few cases: %+v", tally)
	}
}

// Here G's own (e, p) need not be the claim's, so this also tests finding it and lifting to it.
func TestAutomatonWithAPassAgainstBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 14))
	var tally proof.Tally
	for digits := range 4 * 256 {
		if !*exhaustive && random.IntN(32) > 0 {
			continue
		}
		verifier := proof.NewVerifier(proof.Options{})
		claim := certificate.Regularity{Sequence: engine.Sequence{Game: bruteforce.Code(t, fmt.Sprintf("%X.%02X", digits>>8*4, digits&0xFF)), Pass: engine.HeapPass}, Method: certificate.Automaton}
		v := bruteforce.Values(t, claim.Game, true, 300)
		for e := int64(-1); e <= 8; e++ {
			for p := int64(1); p <= 8; p++ {
				fits := bruteforce.ReadOff(v, e, p)
				for _, claim.Relation = range append(bruteforce.Mistakes(fits, (e+1)%p), fits) {
					tally.Add(agree(t, verifier, claim, v))
				}
			}
		}
	}
	if t.Logf("%+v", tally); tally.Proved < 50 {
		t.Error("too few claims were true")
	}
}

func TestEachFieldCorruptedInTurn(t *testing.T) {
	verifier := proof.NewVerifier(proof.Options{})
	example := fixture(t, "0.516.json")[0]
	example.Values = []uint64{2, 2, 2, 4, 4, 4, 6, 6, 8}
	climbing := fixture(t, "hexadecimal.jsonl")[4]
	for _, passing := range []certificate.Regularity{example, fixture(t, "kayles.json")[0], climbing, fixture(t, "tables/table1.jsonl")[3]} {
		if verify(t, verifier, passing).Status != proof.Proved {
			t.Fatalf("%s does not pass", passing.Subject())
		}
		for name, corrupt := range corruptions(t, passing) {
			claim := passing
			claim.Values = slices.Clone(claim.Values)
			if corrupt(&claim); verify(t, verifier, claim).Verdict != proof.Fail {
				t.Errorf("%s still passes with %s", passing.Subject(), name)
			}
		}
	}
}

// corruptions all spoil a certificate whose e is least.
func corruptions(t *testing.T, c certificate.Regularity) map[string]func(*certificate.Regularity) {
	type claim = certificate.Regularity
	all := map[string]func(*claim){
		"another game":      func(c *claim) { c.Game = bruteforce.Code(t, "0.07") },
		"the other heap":    func(c *claim) { c.Pass = bruteforce.PassIf(!c.WithPass()) },
		"e lowered":         func(c *claim) { c.Relation.E-- },
		"e huge":            func(c *claim) { c.Relation.E = math.MaxInt64 },
		"p lowered":         func(c *claim) { c.Relation.P-- },
		"p raised":          func(c *claim) { c.Relation.P++ },
		"p huge":            func(c *claim) { c.Relation.P = math.MaxInt64 },
		"s raised":          func(c *claim) { c.Relation.Saltus++ },
		"s raised by 2^8":   func(c *claim) { c.Relation.Saltus += 1 << 8 },
		"s past 2^32":       func(c *claim) { c.Relation.Saltus += 1 << 32 },
		"s huge":            func(c *claim) { c.Relation.Saltus = math.MaxInt64 },
		"an unknown method": func(c *claim) { c.Method = "sure" },
	}
	for residue := range c.Relation.P {
		all[fmt.Sprint("residue ", residue, " moved")] = func(c *claim) { c.Relation = bruteforce.Mistakes(c.Relation, residue)[1] }
	}
	for i := range c.Values {
		all[fmt.Sprint("value ", i, " changed")] = func(c *claim) { c.Values[i]++ }
		all["the values shifted"] = func(c *claim) { c.ValuesFrom++ }
		all["the values out of reach"] = func(c *claim) { c.ValuesFrom = 1e15 }
	}
	if c.H != nil {
		for _, h := range []int64{0, *c.H - 1, *c.H + 1, *c.H + 64, math.MaxInt64} {
			all[fmt.Sprint("h = ", h)] = func(c *claim) { c.H = &h }
		}
	}
	return all
}
