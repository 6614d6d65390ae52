package engine

import "context"

// Engine computes the values of one game and remembers them, so that asking
// for more heaps costs only the new ones. It is not safe for concurrent use.
type Engine interface {
	// Values returns G(0..last), or H(0..last) if withPass. The slice is
	// shared: the caller must not change it, and the engine never will.
	// After the context's error the engine is still usable.
	Values(ctx context.Context, withPass bool, last int) ([]uint64, error)

	// Bytes is the memory that the engine now holds.
	Bytes() int64
}
