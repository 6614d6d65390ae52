package genus

import (
	"context"
	"errors"
	"fmt"
)

const (
	// DefaultMaxPositions is enough for a Kayles heap of 69.
	DefaultMaxPositions = 5_000_000

	// HighestMaxPositions is the most positions that a [Solver] can hold.
	HighestMaxPositions = 100_000_000
)

const (
	// movesPerPosition bounds the time, as the limit on positions bounds the
	// memory: a Nim heap of n has only n positions below it, but n²/2 moves.
	movesPerPosition = 200

	// A position and its moves count once for each heapsPerPosition heaps in
	// it, or part of that, since a wide one costs that much more.
	heapsPerPosition = 16
)

// ErrLimit is wrapped by the error for a position that is too large to solve.
var ErrLimit = errors.New("the position is past the limit")

// ErrHeap is the [ErrLimit] that no limit on positions can lift.
var ErrHeap = fmt.Errorf("%w of %d beans in a heap that can move", ErrLimit, uint64(largestHeap))

// Solver computes genera, and shares the positions that it has solved between
// calls. It is safe for concurrent use; calls take turns.
type Solver struct {
	maxPositions uint64
	turn         chan *graph // holds the graph, or nil, while no call has it
}

// NewSolver returns a solver that holds at most maxPositions positions, and at
// most [HighestMaxPositions], with 200 moves for each on average.
func NewSolver(maxPositions int) *Solver {
	s := &Solver{uint64(min(max(maxPositions, 0), HighestMaxPositions)), make(chan *graph, 1)}
	s.turn <- nil
	return s
}

// Genus returns the genus of a position. Its error is the context's, or wraps
// [ErrLimit]. Whether a position is past the limit never depends on other calls,
// and a call that fails leaves the solved positions as they were.
func (s *Solver) Genus(ctx context.Context, position Position) (Symbol, error) {
	if err := ctx.Err(); err != nil {
		return Symbol{}, err
	}
	var shared *graph
	select {
	case shared = <-s.turn:
	case <-ctx.Done():
		return Symbol{}, ctx.Err()
	}
	var kept *graph // stays nil after a panic, which may leave a graph half solved
	defer func() { s.turn <- kept }()
	if shared == nil {
		shared = newGraph(s.maxPositions)
	}

	// A graph is charged for all that it holds, so what fits beside other
	// positions fits alone. What does not fit is given a graph to itself.
	symbol, err := shared.solve(ctx, position)
	if errors.Is(err, ErrLimit) && shared.positions > 0 {
		alone := newGraph(s.maxPositions)
		if symbol, err = alone.solve(ctx, position); err == nil {
			shared = alone
		}
	}
	if shared.positions > 0 { // an empty one may still hold much memory
		kept = shared
	}
	return symbol, err
}
