// Package fast computes the same values as [engine.Reference], in less time.
// It never sees a claim. SPEC.md says why each shortcut is exact.
package fast

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/fast/internal/kernel"
)

var (
	// ErrMemory means that going on would take more than Options.MaxBytes.
	ErrMemory = errors.New("the values need more memory than is allowed")

	// ErrFault means that a heap recomputed from the definition had another
	// value. It is a bug or a hardware fault, and no value can be relied on.
	ErrFault = errors.New("internal fault in the fast engine")
)

// Options says which pass is meant, and sets limits, which never affect a value.
type Options struct {
	Workers  int   // goroutines that compute at once; 0 means one a core
	MaxBytes int64 // for what grows with the heaps; 0 means no limit

	PassRule engine.PassRule // of H
}

// Engine is the fast [engine.Engine], for every code, with or without a pass.
type Engine struct {
	setup
	fault error             // once set, the answer to every call
	plain *engine.Reference // for repeating codes and the one-time pass

	g, h     sequence
	stream   *Stream // of G, if the game is octal
	block    Block   // the stream's latest
	period   period  // of G, once proved
	nextLook int     // the heap at which to look for that period again

	options set     // of the heap in hand; wide enough for any XOR of values
	marks   []uint8 // scratch, with a byte for each bit of options
	triples triples
	lasting lasting
}

// sequence is the values so far of G or of H.
type sequence struct {
	values    []uint64
	nextCheck int // the next heap to recompute from the definition
}

// New returns the fast engine for a game. It takes almost no time or memory.
func New(code engine.Code, opts Options) *Engine {
	e := newEngine(newSetup(code, opts))
	if !code.IsFinite() || opts.PassRule != "" && opts.PassRule != engine.HeapPass {
		e.plain = engine.NewReferenceWithPass(code, opts.PassRule)
	}
	return e
}

func newEngine(s setup) *Engine {
	return &Engine{
		setup:    s,
		stream:   newStream(s),
		g:        sequence{[]uint64{0}, firstCheck},
		h:        sequence{[]uint64{0}, firstCheck},
		nextLook: firstLook,
		options:  make(set, 1),
	}
}

// Values implements [engine.Engine].
func (e *Engine) Values(ctx context.Context, withPass bool, last int) ([]uint64, error) {
	if last < 0 {
		return nil, fmt.Errorf("there is no heap %d", last)
	}
	if e.fault != nil {
		return nil, e.fault
	}
	if _, bytes := Estimate(e.code, withPass, int64(last)); !e.memory.allows(bytes) {
		return nil, fmt.Errorf("%w: at least %d bytes", ErrMemory, bytes)
	}
	if e.plain != nil {
		return e.plain.Values(ctx, withPass, last)
	}
	s := &e.g
	err := e.extend(ctx, s, last, e.nextG)
	if err == nil && withPass {
		s = &e.h
		err = e.extend(ctx, s, last, e.nextH)
	}
	if errors.Is(err, ErrFault) {
		e.fault = err
	}
	if err != nil {
		return nil, err
	}
	return slices.Clip(s.values[:last+1]), nil
}

// Bytes implements [engine.Engine].
func (e *Engine) Bytes() int64 { return e.memory.used + e.stream.run.scratchBytes() }

// extend appends to s up to heap last.
func (e *Engine) extend(ctx context.Context, s *sequence, last int, next func(context.Context, int) (uint64, error)) error {
	for n := len(s.values); n <= last; n++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := makeRoom(e.memory, &s.values, last+1); err != nil {
			return err
		}
		value, err := next(ctx, n)
		if err != nil {
			return err
		}
		if err := e.options.widen(e.memory, value); err != nil {
			return err
		}
		if n == s.nextCheck {
			if err := e.spotCheck(ctx, s, n, value); err != nil {
				return err
			}
		}
		s.values = append(s.values, value)
	}
	return nil
}

// nextG returns G(n), given G below n.
func (e *Engine) nextG(ctx context.Context, n int) (uint64, error) {
	if len(e.moves.three) == 0 {
		if int64(n) >= e.stream.next {
			block, err := e.stream.Next(ctx)
			if err != nil {
				return 0, err
			}
			e.block = block
		}
		return e.block.At(int(int64(n) - e.block.First)), nil
	}
	g := e.g.values
	clear(e.options)
	e.markUnsplit(g, n)
	for _, u := range e.moves.two {
		for a, m := 1, n-u; 2*a <= m; a++ {
			e.options.add(g[a] ^ g[m-a])
		}
	}
	err := e.markTriples(ctx, false, n)
	return e.options.mex(), err
}

// markUnsplit marks the moves from n beans that leave no heap, or one valued by v.
func (e *Engine) markUnsplit(v []uint64, n int) {
	if e.code.Allows(n, 0) {
		e.options.add(0)
	}
	for _, u := range e.moves.one {
		if u < n {
			e.options.add(v[n-u])
		}
	}
}

// setup is what the parts of one engine share.
type setup struct {
	code   engine.Code
	moves  moves
	memory *budget
	cores  int

	// Tests vary these.
	level   kernel.Level
	shallow int // the least reach: splits with a part this small are used without note
	hold    int // how many of the first and of the last values a stream keeps, at least
}

func newSetup(code engine.Code, opts Options) setup {
	cores := opts.Workers
	if cores <= 0 {
		cores = runtime.GOMAXPROCS(0)
	}
	return setup{code, movesOf(code), &budget{limit: opts.MaxBytes}, cores, kernel.Best(), 1 << 13, firstHeld}
}

// moves lists the numbers of beans that a move may take, in rising order, by
// how many heaps it leaves.
type moves struct{ one, two, three []int }

func movesOf(code engine.Code) moves {
	if !code.IsFinite() {
		return moves{}
	}
	return moves{slices.Collect(code.Takes(1)), slices.Collect(code.Takes(2)), slices.Collect(code.Takes(3))}
}

// Estimate gives lower bounds on the time and memory that a new engine's
// Values(withPass, last) takes. It depends on nothing but its arguments.
func Estimate(code engine.Code, withPass bool, last int64) (seconds float64, bytes int64) {
	heaps := float64(max(last, 0)) + 1
	nanoseconds, size := heaps, 8*heaps
	if withPass {
		nanoseconds, size = 5*heaps, 16*heaps
	}
	if !code.IsOctal() {
		nanoseconds += heaps * heaps / 8
		size += 8 * heaps
	}
	if size >= math.MaxInt64 {
		return nanoseconds / 1e9, math.MaxInt64
	}
	return nanoseconds / 1e9, int64(size)
}
