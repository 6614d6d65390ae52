// Package nimsum plays a sum of heaps in normal play, by their nim-values, or in misère play.
package nimsum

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
	"github.com/mexcheck/mexcheck/internal/run/census"
)

// Sum is a position with its value, and how to play it.
type Sum struct {
	Position genus.Position `json:"position"`
	Value    *big.Int       `json:"value"`
	Winner   census.Player  `json:"winner"`
	Move     *Move          `json:"move"` // nil if the second player wins
	Heaps    []Heap         `json:"heaps"`

	Proved []certificate.Claim `json:"-"` // the claims from which far values came
}

// Heap is a summand with its value.
type Heap struct {
	Heap  genus.Heap `json:"heap"`
	Value *big.Int   `json:"value"`
}

// Move is a winning move.
type Move struct {
	From   genus.Heap     `json:"from"`
	Takes  uint64         `json:"takes"`
	Leaves []uint64       `json:"leaves"`
	To     genus.Position `json:"to"`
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

// Analyse values a position that [CheckSizes] accepts. If a limit stops it, the error is a [proof.LimitError].
func Analyse(ctx context.Context, verifier *proof.Verifier, position genus.Position) (Sum, error) {
	heaps := position.Heaps()
	sum := Sum{Position: position, Value: new(big.Int), Winner: census.Second, Heaps: make([]Heap, len(heaps))}
	tables := map[engine.Code]*proof.Table{}
	for i, heap := range slices.Backward(heaps) { // a game's largest heap comes last
		if tables[heap.Game] == nil {
			var err error
			tables[heap.Game], err = verifier.Tabulate(ctx, certificate.Sequence{Game: heap.Game}, int64(heap.Size))
			if err != nil {
				return Sum{}, err
			}
			if proved := tables[heap.Game].Proved; proved != nil {
				sum.Proved = slices.Insert(sum.Proved, 0, proved)
			}
		}
		sum.Heaps[i] = Heap{heap, tables[heap.Game].Value(int64(heap.Size))}
		sum.Value.Xor(sum.Value, sum.Heaps[i].Value)
	}
	for i, from := range sum.Heaps {
		// Unless the sum's value is 0, some heap has its highest bit, and so can move to cancel it.
		if needed := new(big.Int).Xor(from.Value, sum.Value); needed.Cmp(from.Value) < 0 {
			takes, leaves, err := tables[from.Heap.Game].MoveTo(ctx, int64(from.Heap.Size), needed)
			sum.Winner, sum.Move = census.First, moveIn(heaps, i, takes, leaves)
			return sum, err
		}
	}
	return sum, nil
}

func moveIn(heaps []genus.Heap, i int, takes int64, leaves []int64) *Move {
	move := &Move{From: heaps[i], Takes: uint64(takes), Leaves: []uint64{}}
	heaps = slices.Delete(heaps, i, i+1)
	for _, size := range leaves {
		move.Leaves, heaps = append(move.Leaves, uint64(size)), append(heaps, genus.Heap{Game: move.From.Game, Size: uint64(size)})
	}
	move.To = genus.Sum(heaps...)
	return move
}
