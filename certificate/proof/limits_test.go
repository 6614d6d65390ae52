package proof_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
)

func parse(t testing.TB, text string) certificate.Claim {
	t.Helper()
	record := records(t, "claim.json", []byte(text))[0]
	if record.Err != nil {
		t.Fatal(record.Err)
	}
	return record.Certificate.Claim
}

func TestALimitIsNeverAPassAndNamesItsFlag(t *testing.T) {
	const (
		kayles = `{"game":"0.77","with_pass":false,"e":70,"p":12}`
		three  = `{"game":"0.3F","with_pass":false,"e":0,"p":6,"s":3}`
	)
	for _, c := range []struct {
		claim   string
		options proof.Options
		says    string
	}{
		{kayles, proof.Options{MaxHeaps: 165}, "166 heaps; the limit is 165 heaps; raise --max-heaps"},
		{kayles, proof.Options{Timeout: time.Nanosecond}, "--timeout"},
		{kayles, proof.Options{MaxMemory: 100}, "--max-memory"},
		{three, proof.Options{MaxNodes: 100}, "--max-nodes"},
		{three, proof.Options{MaxMemory: 100_000}, "--max-memory"},
		{three, proof.Options{MaxHeaps: 5}, "--max-heaps"},
		{`{"game":"0.77","with_pass":false,"e":1000000000000000,"p":12}`, proof.Options{}, "--max-heaps"},
		{`{"game":"0.77","with_pass":false,"e":100000000,"p":12}`, proof.Options{Engine: proof.ReferenceEngine}, "--timeout"},
		{`{"game":"0.3F","with_pass":true,"e":1000000000000000,"p":6,"s":3}`, proof.Options{}, "--max-heaps"},
		{`{"game":"0.26","e":9223372036854775807,"p":9223372036854775807,"s":8,"h":3}`, proof.Options{MaxHeaps: math.MaxInt64}, "--max-heaps"},
		{`{"game":"0.77","with_pass":false,"e":70,"p":12,"values":[1,2],"values_from":5000}`, proof.Options{MaxHeaps: 1000}, "values given"},
		{`{"game":"0.26","e":3,"p":4,"h":3}`, proof.Options{MaxHeaps: 19}, "--max-heaps"},
		{`{"game":"0.007","with_pass":true,"e":5000,"p":1}`, proof.Options{MaxHeaps: 5001}, "--max-heaps"},
		{`{"position":"0.77:30","genus":"4^46"}`, proof.Options{MaxPositions: 10}, "--max-positions"},
	} {
		result := verify(t, proof.NewVerifier(c.options), parse(t, c.claim))
		if result.Status != proof.Undecided || !strings.Contains(result.Message, c.says) || len(failedChecks(result)) > 0 {
			t.Errorf("%s with %+v is %s: %s", c.claim, c.options, result.Status, result.Message)
		}
	}
}

func TestAnUnsettledClaimIsScannedTo2000HeapsOrFourWindows(t *testing.T) {
	const p, k = 6, 2
	for e, heaps := range map[string]int64{"0": 2000, "200": 4 * (3*(200+p) + k)} {
		claim := parse(t, `{"game":"0.3F","with_pass":false,"p":6,"s":3,"e":`+e+`}`)
		result := verify(t, proof.NewVerifier(proof.Options{MaxNodes: 1}), claim)
		if through := *result.Checks[0].Through; result.Status != proof.Undecided || through+p != heaps {
			t.Errorf("e = %s is %s after %d heaps, want %d", e, result.Status, through+p, heaps)
		}
	}
}

func TestAConditionThatNeedsNoValueStillRejects(t *testing.T) {
	result := verify(t, proof.NewVerifier(proof.Options{}), parse(t, `{"game":"0.516","e":1000000000000000,"p":2,"s":16,"h":4}`))
	if result.Status != proof.Rejected || !slices.Equal(failedChecks(result), []string{"p>=k"}) {
		t.Errorf("%s, failing %v", result.Status, failedChecks(result))
	}
}

func TestTheAutomatonRefutesPastTheEnginesReach(t *testing.T) {
	claims := fixture(t, "false-claims.jsonl")
	for _, c := range []struct {
		claim          certificate.Regularity
		maxHeaps, heap int64
	}{{claims[3], 400, 518}, {claims[4], 800, 1929}} {
		unaided := verify(t, proof.NewVerifier(proof.Options{MaxHeaps: c.maxHeaps}), c.claim)
		scanned := verify(t, proof.NewVerifier(proof.Options{}), c.claim)
		found := unaided.Counterexample()
		if unaided.Method != certificate.Automaton || found == nil || found.Heap.Int64() != c.heap || found.Confirmed {
			t.Fatalf("%s: %s by %s, %v", c.claim.Game, unaided.Status, unaided.Method, found)
		}
		if found.Confirmed = true; fmt.Sprint(found) != fmt.Sprint(scanned.Finding) {
			t.Errorf("%s: the engine gives %v, and the automaton %v", c.claim.Game, scanned.Counterexample(), found)
		}
	}
}

func TestTheAutomatonNeedsOnlyTheHeapsUpToEPlusP(t *testing.T) {
	for _, claim := range fixture(t, "hexadecimal.jsonl")[:5] {
		verifier := proof.NewVerifier(proof.Options{MaxHeaps: claim.Relation.E + claim.Relation.P})
		if result := verify(t, verifier, claim); result.Status != proof.Proved || !result.Least().Equal(claim.Relation) {
			t.Errorf("%s is %s: %s", claim.Game, result.Status, result.Message)
		}
	}
}

func TestAnInterruptGivesNoResult(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	verifier := proof.NewVerifier(proof.Options{Engine: proof.ReferenceEngine, Progress: func(proof.Progress) { cancel() }})
	claim := parse(t, `{"game":"0.77","with_pass":false,"e":20000,"p":12}`)
	if result, err := verifier.Verify(ctx, certificate.Certificate{Claim: claim}); !errors.Is(err, context.Canceled) || result.Status != "" {
		t.Errorf("got %q, %v", result.Status, err)
	}
}

func TestValuesAreComputedOnceForAGame(t *testing.T) {
	steps := 0
	verifier := proof.NewVerifier(proof.Options{Engine: proof.ReferenceEngine, Progress: func(proof.Progress) { steps++ }})
	verify(t, verifier, parse(t, `{"game":"0.77","with_pass":false,"e":3000,"p":12}`))
	first := steps
	verify(t, verifier, parse(t, `{"game":".770","with_pass":false,"e":2000,"p":24}`))
	if first == 0 || steps != first {
		t.Errorf("%d steps of computing for the first claim, and %d for the second", first, steps-first)
	}
}

func TestAResultDoesNotDependOnEarlierOnes(t *testing.T) {
	claims := slices.Concat(fixture(t, "tables/table1.jsonl"), fixture(t, "false-claims.jsonl")[:4])
	for _, claim := range slices.Clone(claims) {
		claim.Relation.E += 3000
		if claim.Relation.Saltus == 0 {
			claims = append(claims, claim)
		}
	}
	shared := proof.NewVerifier(proof.Options{})
	for _, claim := range slices.Backward(claims) {
		together, _ := json.Marshal(verify(t, shared, claim))
		alone, _ := json.Marshal(verify(t, proof.NewVerifier(proof.Options{}), claim))
		if string(together) != string(alone) {
			t.Errorf("alone:    %s\ntogether: %s", alone, together)
		}
	}
}

func TestAnEarlierClaimsMemoryIsNotHeldAgainstTheNext(t *testing.T) {
	verifier := proof.NewVerifier(proof.Options{MaxMemory: 1 << 20})
	verify(t, verifier, parse(t, `{"game":"0.77","with_pass":true,"e":20000,"p":12}`))
	if result := verify(t, verifier, parse(t, `{"game":"0.77","with_pass":false,"e":32000,"p":12}`)); result.Status != proof.Proved {
		t.Error(result.Message)
	}
}

func TestARepairIsReadBackAndPasses(t *testing.T) {
	verifier := proof.NewVerifier(proof.Options{})
	result := verify(t, verifier, parse(t, `{"game":"0.3F","with_pass":false,"e":0,"p":6,"s":3,"values":[99],"values_from":300}`))
	if again := verify(t, verifier, parse(t, result.Repaired.Fingerprint())); again.Status != proof.Proved {
		t.Error(again.Message)
	}
}

func TestRequireLeast(t *testing.T) {
	verifier := proof.NewVerifier(proof.Options{RequireLeast: true})
	for claim, isLeast := range map[string]bool{
		`{"game":"0.77","with_pass":false,"e":70,"p":12}`:             true,
		`{"game":"0.77","with_pass":false,"e":71,"p":12}`:             false,
		`{"game":"0.77","with_pass":false,"e":70,"p":24}`:             false,
		`{"game":"0.33","with_pass":false,"e":-1,"p":3}`:              true,
		`{"game":"0.33","with_pass":false,"e":0,"p":3,"S":[0,1,2]}`:   true,
		`{"game":"0.26","e":3,"p":4,"s":8,"h":3,"S":[0,1,2,3]}`:       false,
		`{"game":"0.3F","with_pass":false,"e":0,"p":12,"s":6}`:        false,
		`{"game":"4.7","with_pass":true,"e":1,"p":3,"s":4}`:           true,
		`{"game":"4.7","with_pass":true,"e":1,"p":6,"s":8,"h":2}`:     false,
		`{"game":"0.26","with_pass":true,"e":3,"p":4,"values":[1,2]}`: true,
	} {
		switch result := verify(t, verifier, parse(t, claim)); {
		case isLeast && result.Status == proof.Proved:
		case isLeast || result.Status != proof.Rejected || !slices.Equal(failedChecks(result), []string{"least"}):
			t.Errorf("%s is %s, failing %v", claim, result.Status, failedChecks(result))
		case verify(t, verifier, result.Repaired.Claim).Status != proof.Proved:
			t.Errorf("the repair of %s does not pass", claim)
		}
	}
}

func TestOneVerifierServesManyGoroutines(t *testing.T) {
	verifier := proof.NewVerifier(proof.Options{})
	var group sync.WaitGroup
	for i := range int64(8) {
		claim := fixture(t, "tables/table1.jsonl")[0]
		claim.Relation.E += 400 * i
		group.Go(func() {
			result, err := verifier.Verify(t.Context(), certificate.Certificate{Claim: claim})
			if err != nil || result.Status != proof.Proved || result.Least().E != 124 {
				t.Errorf("e = %d: %s, %v, %v", claim.Relation.E, result.Status, result.Least(), err)
			}
		})
	}
	group.Wait()
}
