// Package automaton decides whether a relation or a formula holds for every
// heap, for any saltus, any S, three-way splits, repeating codes and either
// pass. docs/proofs/automaton.md has the proof, in the same words and the same order: the
// function f (sequence.go), machines (machines.go), families and options
// (moves.go, options.go), states (state.go), sets of states (subset.go), and
// the search (search.go).
//
// A claim and the first values define a function f on all heaps. It is the
// game's sequence exactly when each f(n) is the mex of the options of n, valued
// by f; the least n where that fails is the least counterexample.
package automaton

import (
	"cmp"
	"context"
	"errors"
	"math/big"

	"github.com/mexcheck/mexcheck/engine"
)

// Counterexample is the least heap at which f is not the game's value.
type Counterexample struct {
	Heap, Expected, Actual *big.Int
}

// Outcome is the answer of a search that ran to its end.
type Outcome struct {
	Counterexample *Counterexample // nil if the claim holds for ever
	Nodes          int64
}

// Decide decides G's claim if H is nil. Otherwise it decides H's, and G's must
// be already proved, with the same e and p. The e must be at least [LeastE],
// and p a multiple of a repeating code's block. With an error, the outcome
// holds only the nodes visited.
func Decide(ctx context.Context, code engine.Code, G Sequence, H *Sequence, limits Limits) (Outcome, error) {
	target, rule := G, engine.Pass("")
	if H != nil {
		target, rule = *H, H.Pass
	}
	if err := cmp.Or(G.check(), target.check(), checkGame(code, rule, G.Relation.E, G.Relation.P)); err != nil {
		return Outcome{}, err
	}
	if target.Relation.E != G.Relation.E || target.Relation.P != G.Relation.P {
		return Outcome{}, errors.New("the automaton needs one e and one p for G and H")
	}
	s, err := newSearch(&budget{ctx: ctx, limits: limits}, code, G, H)
	if err != nil {
		return Outcome{}, err
	}
	counterexample, err := s.run()
	return Outcome{Counterexample: counterexample, Nodes: int64(len(s.visits))}, err
}
