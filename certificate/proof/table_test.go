package proof_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/testkit/bruteforce"
)

// The limit on heaps is below those asked for, so that they come from the regularity.
func TestFarValuesAndMovesAgainstTheEngine(t *testing.T) {
	const solving, last = 200, 300
	random := rand.New(rand.NewPCG(21, 22))
	verifier := proof.NewVerifier(proof.Options{MaxHeaps: solving})
	for _, game := range []string{"kayles", "0.137", "0.3F", "0.338", "0.205200C", "nim", "laskers-nim", "0.7(4)", "4.77(46)", "0.04(52)", "0.(1)", "allbut(2,7,9)", "{2,5,7}", "0.1"} {
		code := bruteforce.Code(t, game)
		table, err := verifier.Tabulate(t.Context(), engine.Sequence{Game: code}, math.MaxInt64)
		if err != nil || table.Proved == nil {
			t.Fatalf("%s: %v", game, err)
		}
		v := bruteforce.Values(t, code, false, last)
		for heap, want := range v {
			if got := table.Value(int64(heap)); got.Uint64() != want {
				t.Fatalf("%s: heap %d has the value %s, want %d", game, heap, got, want)
			}
			for value := uint64(0); value < want; value += 1 + want/5 {
				move, err := table.MoveTo(t.Context(), int64(heap), new(big.Int).SetUint64(value))
				takes, leaves := move.Takes, move.Leaves
				left, sum := int64(heap)-takes, uint64(0)
				for _, size := range leaves {
					left, sum = left-size, sum^v[size]
				}
				if err != nil || left != 0 || sum != value || !code.Allows(int(takes), len(leaves)) {
					t.Fatalf("%s: from %d to the value %d it takes %d and leaves %v (%v)", game, heap, value, takes, leaves, err)
				}
			}
		}
		// Every lower value is an option, however large the heap; the search checks its own move.
		for _, heap := range []int64{math.MaxInt64, random.Int64(), random.Int64()} {
			if own := table.Value(heap); own.Sign() > 0 {
				lower := new(big.Int).Mod(new(big.Int).SetUint64(random.Uint64()), own)
				if _, err := table.MoveTo(t.Context(), heap, lower); err != nil {
					t.Errorf("%s: %v", game, err)
				}
			}
		}
		if _, err := table.MoveTo(t.Context(), last, table.Value(last)); err == nil {
			t.Errorf("%s has a move to its own value", game)
		}
	}
}

func TestAValuePast64Bits(t *testing.T) {
	// G(n+1) = G(n) + 2 from heap 13 on.
	code := bruteforce.Code(t, "4.77(46)")
	table, err := proof.NewVerifier(proof.Options{}).Tabulate(t.Context(), engine.Sequence{Game: code}, math.MaxInt64)
	if err != nil {
		t.Fatal(err)
	}
	want := big.NewInt(math.MaxInt64 - 13)
	want.Lsh(want, 1).Add(want, new(big.Int).SetUint64(bruteforce.Values(t, code, false, 13)[13]))
	if got := table.Value(math.MaxInt64); got.Cmp(want) != 0 {
		t.Errorf("got %s, want %s", got, want)
	}
}
