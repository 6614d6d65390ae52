package proof_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/testkit/bruteforce"
)

// As Winning Ways lists them, but for heap 0.
var kaylesExceptions = []int64{3, 6, 9, 11, 15, 18, 21, 22, 28, 34, 39, 57, 70}

func periodic(t *testing.T, game string, e, p int64) certificate.Regularity {
	return certificate.Regularity{Sequence: engine.Sequence{Game: bruteforce.Code(t, game)}, Relation: certificate.Relation{E: e, P: p}}
}

func TestAZeroMethodMeansAuto(t *testing.T) {
	if result := verify(t, proof.NewVerifier(proof.Options{}), periodic(t, "kayles", 70, 12)); result.Status != proof.Proved || result.Method != certificate.GuySmith {
		t.Errorf("%s by %s: %s", result.Status, result.Method, result.Message)
	}
}

func TestTheLeastPreperiodAndItsExceptions(t *testing.T) {
	for _, c := range []struct {
		claim      certificate.Regularity
		preperiod  int64
		exceptions []int64
	}{
		{periodic(t, "kayles", 100, 24), 71, kaylesExceptions},
		{periodic(t, "kayles", 100000, 12), 71, kaylesExceptions},
		{periodic(t, "0.33", 5, 6), 0, []int64{}},
		{periodic(t, "0.33", 100000, 6), 0, []int64{}},
		{periodic(t, "0.2", 5, 2), 1, []int64{}}, // 0, 0, 1, 0, 1, …
		{periodic(t, "0.127", 46577, 4), 46578, nil},
	} {
		result := verify(t, proof.NewVerifier(proof.Options{Engine: proof.FastEngine}), c.claim)
		if got := proof.Found[proof.LeastForm](result).Exceptions; *proof.Found[proof.LeastForm](result).Preperiod != c.preperiod || !slices.Equal(got, c.exceptions) || (got == nil) != (c.exceptions == nil) {
			t.Errorf("%s, %s: the preperiod is %d, with the exceptions %v", c.claim.Game, c.claim.Relation, *proof.Found[proof.LeastForm](result).Preperiod, got)
		}
	}
}

func TestAListOfExceptions(t *testing.T) {
	verifier := proof.NewVerifier(proof.Options{})
	claim := periodic(t, "kayles", 70, 12)
	if claim.Exceptions = kaylesExceptions; verify(t, verifier, claim).Status != proof.Proved {
		t.Error("the true list fails")
	}
	for says, list := range map[string][]int64{
		"heap 3 is an exception": {}, "heap 70 is an exception": kaylesExceptions[:12], "heap 82 is listed": append(slices.Clone(kaylesExceptions), 82),
	} {
		claim.Exceptions = list
		result := verify(t, verifier, claim)
		if result.Status != proof.Refuted || !strings.Contains(result.Message, says) || !slices.Equal(failedChecks(result), []string{"exceptions"}) ||
			!slices.Equal(result.Repaired.Claim.(certificate.Regularity).Exceptions, kaylesExceptions) {
			t.Errorf("%v is %s: %s", list, result.Status, result.Message)
		}
	}
}

func TestAPeriodWithNoPreperiod(t *testing.T) {
	verifier := proof.NewVerifier(proof.Options{MaxHeaps: 5000})
	for _, c := range []struct {
		game string
		p, s int64
		want proof.Status
	}{
		{"kayles", 12, 0, proof.Proved}, {"kayles", 36, 0, proof.Proved}, {"kayles", 6, 0, proof.Refuted}, {"kayles", 12, 1, proof.Refuted},
		{"0.3F", 12, 6, proof.Proved}, {"0.3F", 12, 3, proof.Refuted}, {"officers", 12, 0, proof.Undecided},
	} {
		claim := periodic(t, c.game, 0, c.p)
		claim.Relation.Saltus, claim.AnyPreperiod = c.s, true
		result := verify(t, verifier, claim)
		if result.Status != c.want || c.want == proof.Refuted && verify(t, verifier, result.Repaired.Claim).Status != proof.Proved {
			t.Errorf("%+v is %s: %s", c, result.Status, result.Message)
		}
	}
}

func TestAValuesClaimAndItsShift(t *testing.T) {
	verifier := proof.NewVerifier(proof.Options{MaxHeaps: 1000})
	chess := bruteforce.Values(t, bruteforce.Code(t, "0.137"), false, 60)
	for _, c := range []struct {
		game        string
		from, shift int64
		want        proof.Status
		says        string
	}{
		{"0.137", 0, 0, proof.Proved, "only the heaps from 0 to 60"},
		{"0.07", 0, 1, proof.Refuted, "those of 0.137"},
		{"0.137", 1, -1, proof.Refuted, "G(n-1)"},
		{"0.137", 2, -2, proof.Refuted, "two heaps"},
		{"0.137", 3, 0, proof.Refuted, "the values given have"},
		{"0.137", 2000, 0, proof.Undecided, "--max-heaps"},
	} {
		result := verify(t, verifier, certificate.Values{Sequence: engine.Sequence{Game: bruteforce.Code(t, c.game)}, Values: chess, ValuesFrom: c.from})
		if result.Status != c.want || cmp.Or(result.Counterexample(), &proof.Counterexample{}).Shift != c.shift || !strings.Contains(result.Message, c.says) {
			t.Errorf("%+v is %s with the shift %d: %s", c, result.Status, cmp.Or(result.Counterexample(), &proof.Counterexample{}).Shift, result.Message)
		}
	}
}

func TestARowThatClaimsNoRelationFailsOnItsValues(t *testing.T) {
	verifier := proof.NewVerifier(proof.Options{MaxHeaps: 1000})
	game := bruteforce.Code(t, "0.33")
	for from, want := range map[int64]proof.Status{1: proof.Unclaimed, 2: proof.Refuted, 2000: proof.Undecided} {
		row := certificate.Mention{Sequence: engine.Sequence{Game: game}, Values: []uint64{1, 2, 0}, ValuesFrom: from}
		if result := verify(t, verifier, row); result.Status != want {
			t.Errorf("from heap %d the row is %s: %s", from, result.Status, result.Message)
		}
	}
}

// A stream holds G of an octal game, so far values of any other sequence must not come from it.
func TestFarPrintedValuesAreOfTheirOwnSequence(t *testing.T) {
	verifier := proof.NewVerifier(proof.Options{Engine: proof.FastEngine})
	// These are G(70001..70003) = n mod 3, and H is at least 3.
	if result := verify(t, verifier, parse(t, `{"game":"0.33","with_pass":true,"e":1,"p":3,"values":[2,0,1],"values_from":70001}`)); result.Status != proof.Refuted {
		t.Errorf("the values of G pass as those of H: %s", result.Status)
	}
	hexadecimal := certificate.Values{Sequence: engine.Sequence{Game: bruteforce.Code(t, "0.3F")}, Values: []uint64{0, 0}, ValuesFrom: 70001}
	if result := verify(t, proof.NewVerifier(proof.Options{Engine: proof.FastEngine, MaxMemory: 1 << 20}), hexadecimal); result.Status != proof.Undecided {
		t.Errorf("far values of a hexadecimal game, in too little memory, are %s", result.Status)
	}
}

func TestTheLeastCounterexampleInLittleMemory(t *testing.T) {
	claim := `{"game":"0.77","with_pass":false,"e":1000000,"p":12,"s":1,"values":[0,0],"values_from":2000000}`
	found := verify(t, proof.NewVerifier(proof.Options{MaxMemory: 6 << 20}), parse(t, claim)).Counterexample()
	if found == nil || found.Heap.Int64() != 1000013 || found.MaybeNotLeast {
		t.Errorf("the counterexample is %+v", found)
	}
	// Here one period does not fit, so the misprint is all that is known, and the result says so.
	claim = `{"game":"0.77","with_pass":false,"e":0,"p":1200000,"s":1,"values":[0,0],"values_from":2000000}`
	found = verify(t, proof.NewVerifier(proof.Options{MaxMemory: 6 << 20}), parse(t, claim)).Counterexample()
	if found == nil || found.Heap.Int64() != 2000000 || !found.MaybeNotLeast {
		t.Errorf("the counterexample is %+v", found)
	}
}
