// Package proof decides whether certificates are true.
//
// A result is [Proved] only if the kernel, in internal/kernel, made a fact that
// this very claim is true, and [Refuted] only if it made one that the claim is
// false. The searches that choose the rules and their numbers are not trusted.
// A kind of claim that nothing here judges is a fault, and never a result.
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
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/internal/values"
	"github.com/mexcheck/mexcheck/engine"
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

// DefaultTotalMemory is [Options.TotalMemory] where none is set.
const DefaultTotalMemory = 8 << 30

// Options says how certificates are judged. A zero field takes its default.
type Options struct {
	Engine       Engine
	RequireLeast bool // reject a true claim that is not in its least form

	MaxHeaps     int64 // the largest heap that an engine may compute
	MaxNodes     int64 // of the automaton
	MaxMemory    int64 // bytes, for the values and again for the automaton
	MaxPositions int   // of a genus search
	MaxOrder     int   // of a misère quotient, or of a guess at one; at most HighestMaxOrder
	Timeout      time.Duration

	// SearchHeaps deepens the search for the regularity of G that a claim with a pass needs.
	SearchHeaps int64

	// TotalMemory is the bytes that the claims in hand may hold between them before
	// all but the oldest wait. It changes no result, and a claim's time stands still while it waits.
	TotalMemory int64

	// For long claims, as SPEC.md describes. Waypoints change no verdict, but wrong ones give [ErrWaypoints].
	// With a Share, a claim that uses them is undecided until [JoinSegments] has the result of every share.
	Waypoints     *Waypoints
	Share         Share
	SaveWaypoints *Waypoints // gains those that long work leaves
	Notebook      Notebook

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
	store        *values.Store
	requireLeast bool
	saved        *Waypoints
}

// NewVerifier returns a verifier with the given options.
func NewVerifier(o Options) *Verifier {
	options := values.Options{
		OnlyReference: o.Engine == ReferenceEngine,
		OnlyFast:      o.Engine == FastEngine,
		MaxHeaps:      cmp.Or(o.MaxHeaps, DefaultMaxHeaps),
		MaxNodes:      cmp.Or(o.MaxNodes, DefaultMaxNodes),
		MaxMemory:     cmp.Or(o.MaxMemory, DefaultMaxMemory),
		TotalMemory:   cmp.Or(o.TotalMemory, DefaultTotalMemory),
		SearchHeaps:   o.SearchHeaps,
		MaxPositions:  cmp.Or(o.MaxPositions, genus.DefaultMaxPositions),
		MaxOrder:      min(cmp.Or(o.MaxOrder, DefaultMaxOrder), HighestMaxOrder),
		Timeout:       cmp.Or(o.Timeout, DefaultTimeout),
		Workers:       o.Workers,
		Long:          values.Long{Waypoints: o.Waypoints.byGame(), ShareIndex: o.Share.Index, ShareCount: o.Share.Count, Notebook: o.Notebook},
	}
	if o.Progress != nil {
		options.Progress = func(s engine.Sequence, heap, last int64, fraction float64) {
			o.Progress(Progress{s.String(), heap, last, fraction})
		}
	}
	return &Verifier{store: values.NewStore(options), requireLeast: o.RequireLeast, saved: o.SaveWaypoints}
}

// Verify judges one certificate. The error is the context's or the [Notebook]'s, or wraps [ErrFault] or [ErrWaypoints].
func (v *Verifier) Verify(ctx context.Context, c certificate.Certificate) (Result, error) {
	result, _, err := v.Prove(ctx, c)
	return result, err
}

// Prove is [Verifier.Verify] for package coq, which prints the plan that the
// kernel followed to the verdict. The plan is nil if no one plan gave it.
func (v *Verifier) Prove(ctx context.Context, c certificate.Certificate) (Result, plan.Plan, error) {
	return v.run(ctx, c, func(session *values.Session) (judgement, error) { return v.judge(session, c.Claim) })
}

// run gives a record its time and its limits, and completes its result.
func (v *Verifier) run(ctx context.Context, c certificate.Certificate, judge func(*values.Session) (judgement, error)) (Result, plan.Plan, error) {
	var j judgement
	var err error
	session := v.store.Open(ctx)
	defer session.Close()
	if invalid := validate(c); invalid != nil {
		j.Result = InvalidResult(invalid)
	} else {
		session.Name(c.Fingerprint)
		j, err = judge(session)
		err = cmp.Or(err, session.SaveLongWork(err))
		j.Certificate = &certificate.Certificate{ID: c.ID, Source: c.Source, Claim: j.claim}
	}
	switch halt, halted := errors.AsType[values.Halt](err); {
	case ctx.Err() != nil:
		return Result{}, nil, ctx.Err()
	case halted:
		return Result{}, nil, halt
	case err != nil:
		return Result{}, nil, fmt.Errorf("%w on %s: %w", ErrFault, c.Claim.Subject(), err)
	}
	result := j.Result
	result.Verdict, result.ID, result.Source = result.Status.Verdict(), c.ID, c.Source
	if s, ok := certificate.SequenceOf(j.claim); ok && s.WithPass {
		result.PassRule = cmp.Or(s.PassRule, engine.HeapPass)
	}
	if result.Repaired != nil {
		result.Repaired.ID, result.Repaired.Source = c.ID, c.Source
	}
	if result.Checks == nil {
		result.Checks = []Check{}
	}
	if result, err = v.completeLong(session, c, result); result.Status == Undecided {
		return result, nil, err
	}
	return result, cmp.Or(j.found, j.fact.Plan()), err
}

// judge has a case for each kind of claim.
func (v *Verifier) judge(session *values.Session, claim certificate.Claim) (judgement, error) {
	switch claim := claim.(type) {
	case certificate.Regularity:
		return v.judgeRegularity(session, claim)
	case certificate.Formula:
		return v.judgeFormula(session, claim)
	case certificate.Values:
		return judgeValues(session, claim)
	case certificate.Genus:
		return judgeGenus(session, claim)
	case certificate.Quotient:
		j, _, err := v.judgeQuotient(session, claim)
		return j, err
	case certificate.Unclaimed:
		return judgeUnclaimed(session, claim)
	}
	return judgement{}, fmt.Errorf("nothing judges a claim of type %T", claim)
}
