package sums

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/genus"
)

// NormalSum is a position with its value, and how to play it.
type NormalSum struct {
	Position genus.Position `json:"position"`
	Value    *big.Int       `json:"value"`
	Outcome[genus.Position]
	Heaps []Heap `json:"heaps"`

	Proved []certificate.Claim `json:"-"` // the claims from which far values came
}

// Heap is a summand with its value.
type Heap struct {
	Heap  genus.Heap `json:"heap"`
	Value *big.Int   `json:"value"`
}

// CheckSizes refuses a heap that is too large to play.
func CheckSizes(position genus.Position) error {
	for _, heap := range position.Heaps() {
		if heap.Size > math.MaxInt64 {
			return fmt.Errorf("the heap %v is past 2^63 - 1, which is the limit", heap)
		}
	}
	return nil
}

// PlayNormal values a position that [CheckSizes] accepts. If a limit stops it, the error is a [proof.LimitError].
func PlayNormal(ctx context.Context, verifier *proof.Verifier, position genus.Position) (NormalSum, error) {
	heaps := position.Heaps()
	sum := NormalSum{Position: position, Value: new(big.Int), Outcome: Outcome[genus.Position]{Winner: Second}, Heaps: make([]Heap, len(heaps))}
	tables := map[engine.Code]*proof.Table{}
	for i, heap := range slices.Backward(heaps) { // a game's largest heap comes last
		if tables[heap.Game] == nil {
			var err error
			tables[heap.Game], err = verifier.Tabulate(ctx, engine.Sequence{Game: heap.Game}, int64(heap.Size))
			if err != nil {
				return NormalSum{}, err
			}
			if proved := tables[heap.Game].Proved; proved != nil {
				sum.Proved = slices.Insert(sum.Proved, 0, proved)
			}
		}
		sum.Heaps[i] = Heap{heap, tables[heap.Game].Value(int64(heap.Size))}
		sum.Value.Xor(sum.Value, sum.Heaps[i].Value)
	}
	for _, from := range sum.Heaps {
		// Unless the sum's value is 0, some heap has its highest bit, and so can move to cancel it.
		if needed := new(big.Int).Xor(from.Value, sum.Value); needed.Cmp(from.Value) < 0 {
			game := from.Heap.Game
			move, err := tables[game].MoveTo(ctx, int64(from.Heap.Size), needed)
			if err == nil {
				sum.Outcome = wonBy(game, move, position.After(game, move))
			}
			return sum, err
		}
	}
	return sum, nil
}
