// Package proof decides whether certificates are true.
//
// Three outcomes are kept apart. Bad input and a failed proof are results. An
// interrupt or an internal fault is an error, and comes with no result.
package proof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine/genus"
)

// Engine names what computes the values.
type Engine string

// The engines. AutoEngine is the reference engine for small work, and the fast one otherwise.
const (
	AutoEngine      Engine = "auto"
	ReferenceEngine Engine = "reference"
	FastEngine      Engine = "fast"
	GenusEngine     Engine = "genus" // only in results
)

// The limits on one certificate, where [Options] sets none.
const (
	DefaultMaxHeaps  = 1_000_000_000
	DefaultMaxNodes  = 10_000_000
	DefaultMaxMemory = 2 << 30
	DefaultTimeout   = 10 * time.Minute
)

// Options says how certificates are judged. A zero field takes its default.
type Options struct {
	Engine       Engine
	RequireLeast bool // reject a true claim that is not in its least form

	MaxHeaps     int64 // the largest heap that an engine may compute
	MaxNodes     int64 // of the automaton
	MaxMemory    int64 // bytes, for the values and again for the automaton
	MaxPositions int   // of a genus search
	Timeout      time.Duration

	Workers  int            // goroutines that the fast engine may use; one a core by default
	Progress func(Progress) // called now and then during long work, from any goroutine
}

// Progress says how far a long computation of values has come.
type Progress struct {
	Subject    string // the sequence
	Heap, Last int64
	Fraction   float64 // of the work, which need not grow in step with the heaps
}

// ErrFault marks a disagreement between two parts of the verifier.
var ErrFault = errors.New("internal fault")

// Verifier judges certificates. It is safe for concurrent use, and computes a
// game's values once for all claims about it. A result never depends on what
// else was verified, time-outs aside.
type Verifier struct {
	options Options
	games   gameCache
	solver  *genus.Solver
}

// NewVerifier returns a verifier with the given options.
func NewVerifier(options Options) *Verifier {
	options.Engine = cmp.Or(options.Engine, AutoEngine)
	options.MaxHeaps = cmp.Or(options.MaxHeaps, DefaultMaxHeaps)
	options.MaxNodes = cmp.Or(options.MaxNodes, DefaultMaxNodes)
	options.MaxMemory = cmp.Or(options.MaxMemory, DefaultMaxMemory)
	options.MaxPositions = cmp.Or(options.MaxPositions, genus.DefaultMaxPositions)
	options.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
	return &Verifier{options: options, solver: genus.NewSolver(options.MaxPositions)}
}

// Verify judges one certificate. The error is the context's, or wraps [ErrFault].
func (v *Verifier) Verify(ctx context.Context, c certificate.Certificate) (Result, error) {
	limited, cancel := context.WithTimeout(ctx, v.options.Timeout)
	defer cancel()
	result, err := v.judge(limited, c)
	if ctx.Err() != nil {
		return Result{}, ctx.Err()
	}
	if err != nil {
		return Result{}, fmt.Errorf("%w on %s: %w", ErrFault, c.Claim.Subject(), err)
	}
	result.Verdict, result.ID, result.Source = result.Status.Verdict(), c.ID, c.Source
	if result.Status != Invalid {
		result.Certificate = &c
	}
	if result.Repaired != nil {
		result.Repaired.ID, result.Repaired.Source = c.ID, c.Source
	}
	if result.Checks == nil {
		result.Checks = []Check{}
	}
	return result, nil
}

func (v *Verifier) judge(ctx context.Context, c certificate.Certificate) (Result, error) {
	if err := c.Validate(); err != nil {
		return InvalidResult(err), nil
	}
	switch claim := c.Claim.(type) {
	case certificate.Regularity:
		game := v.games.acquire(claim.Game)
		defer v.games.release(game)
		return newTrial(&sequences{ctx: ctx, options: &v.options, game: game}, claim).judge()
	case certificate.Genus:
		return v.judgeGenus(ctx, claim)
	}
	return Result{Status: Unclaimed, Message: "the row claims nothing, so nothing in it was checked"}, nil
}
