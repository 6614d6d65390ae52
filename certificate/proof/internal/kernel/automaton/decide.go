// Package automaton decides whether a relation holds for every heap, for any
// saltus, any S, three-way splits, repeating codes and either pass. SPEC.md has the proof, in the
// same words and the same order: families and options (options.go), states
// (state.go), sets of states (subset.go), and the search (this file).
//
// A relation and the values up to e+p define a function f on all heaps. It is
// the game's sequence exactly when each f(n) is the mex of the options of n,
// valued by f; the least n where that fails is the least counterexample.
package automaton

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
)

// Sequence is the function f: true values for the heaps 0..e+p, then the relation.
type Sequence struct {
	Relation certificate.Relation // with e ≥ 0
	Values   []uint64
	PassRule engine.PassRule // read on H
}

// check refuses a sequence that the proof does not cover, or on which a carry could wrap.
func (f Sequence) check() error {
	r := f.Relation
	switch {
	case r.E < 0 || r.P < 1 || r.Saltus < 0 || !slices.IsSorted(r.Residues):
		return errors.New("the automaton needs e ≥ 0, p ≥ 1, s ≥ 0 and S in order")
	case r.E >= int64(len(f.Values))-r.P:
		return errors.New("the automaton needs the values up to e+p")
	case slices.Max(f.Values[:r.E+r.P+1]) > math.MaxInt64:
		return errors.New("the automaton needs values below 2^63")
	}
	return nil
}

// checkGame refuses an e and p with which the heaps of a family differ in their moves.
func checkGame(code engine.Code, rule engine.PassRule, e, p int64) error {
	switch {
	case e < LeastE(code, rule):
		return fmt.Errorf("for this game the automaton needs e ≥ %d", LeastE(code, rule))
	case !code.IsFinite() && p%int64(code.Block()) != 0:
		return fmt.Errorf("for this game the automaton needs p to be a multiple of %d", code.Block())
	}
	return rule.Check(code)
}

// Counterexample is the least heap at which f is not the game's value.
type Counterexample struct {
	Heap, Expected, Actual *big.Int
}

// Outcome is the answer of a search that ran to its end.
type Outcome struct {
	Counterexample *Counterexample // nil if the relation holds for ever
	Nodes          int64
}

// Decide decides G's relation if H is nil. Otherwise it decides H's, and G's
// must be already proved, with the same e and p. The e must be at least
// [LeastE], and p a multiple of a repeating code's block. With an error, the outcome
// holds only the nodes visited.
func Decide(ctx context.Context, code engine.Code, G Sequence, H *Sequence, limits Limits) (Outcome, error) {
	target, rule := G, engine.PassRule("")
	if H != nil {
		target, rule = *H, H.PassRule
	}
	if err := cmp.Or(G.check(), target.check(), checkGame(code, rule, G.Relation.E, G.Relation.P)); err != nil {
		return Outcome{}, err
	}
	if target.Relation.E != G.Relation.E || target.Relation.P != G.Relation.P {
		return Outcome{}, errors.New("the automaton needs one e and one p for G and H")
	}
	s := search{subsets: newSubsets(&budget{ctx: ctx, limits: limits}), target: target, seen: map[node]struct{}{}}
	counterexample, err := s.run(code, G, H)
	return Outcome{Counterexample: counterexample, Nodes: int64(len(s.visits))}, err
}

// order compares the bits of x read so far with the same bits of f(n).
type order uint8

const (
	less order = iota
	equal
	greater
)

// node is all that the future depends on, after some low bits of q and x.
type node struct {
	carry uint64 // the bits of f(n) not yet read, if q ends here
	slope uint64 // the target family's
	set   setID
	order order
}

// isGood reports whether, if q ends here, every x < f(n) with the low bits
// read is an option's value, and f(n) itself is not. The high bits of those
// options' values form a set whose mex is given.
func (n node) isGood(mex uint64) bool {
	switch n.order {
	case less:
		return mex > n.carry
	case equal:
		return mex == n.carry
	default:
		return mex >= n.carry
	}
}

// after is the node that reading one more bit of q and of x leads to.
func (n node) after(qBit, xBit uint64, set setID) node {
	sum := n.carry + qBit*n.slope
	next := node{carry: sum >> 1, slope: n.slope, set: set, order: n.order}
	switch {
	case xBit < sum&1:
		next.order = less
	case xBit > sum&1:
		next.order = greater
	}
	return next
}

// visit is a node with the least heap that reaches it, kept as a path so that no heap wraps.
type visit struct {
	node
	parent int // the index of the visit before; at the first level, -r for the target family r
	qBit   uint8
}

type search struct {
	*subsets
	target Sequence
	starts []setID // for the families e+1..e+p
	seen   map[node]struct{}
	visits []visit // level by level, and within a level in order of heap
}

func (s *search) run(code engine.Code, G Sequence, H *Sequence) (*Counterexample, error) {
	var err error
	if s.starts, err = startSets(s.subsets, code, G, H); err != nil {
		return nil, err
	}
	for i, set := range s.starts {
		r := s.target.Relation.E + 1 + int64(i)
		start := node{carry: s.target.Values[r], slope: s.target.Relation.Step(r), set: set, order: equal}
		if !s.admit(visit{node: start, parent: -int(r)}) {
			return nil, errors.New("the automaton and the engine disagree on a heap up to e+p")
		}
	}
	for begin, end := 0, len(s.visits); begin < end; begin, end = end, len(s.visits) {
		// The new bit of q is its highest, so all heaps with a 0 come before all with a 1.
		for qBit := range uint64(2) {
			for parent := begin; parent < end; parent++ {
				from := s.visits[parent].node
				sets := s.successors(from.set)
				for xBit := range uint64(2) {
					next := visit{node: from.after(qBit, xBit, sets[qBit][xBit]), parent: parent, qBit: uint8(qBit)}
					if !s.admit(next) {
						return s.counterexample(next)
					}
				}
				if err := s.budget.check(len(s.visits)); err != nil {
					return nil, err
				}
			}
		}
	}
	return nil, nil
}

// admit queues a node unless it was reached before, and reports whether it is good.
func (s *search) admit(v visit) bool {
	if _, again := s.seen[v.node]; !again {
		s.seen[v.node] = struct{}{}
		s.visits = append(s.visits, v)
		s.budget.take(nodeBytes)
	}
	return v.isGood(s.sets[v.set].mex)
}

// counterexample follows the first bad visit back to its heap n = r + qp.
func (s *search) counterexample(bad visit) (*Counterexample, error) {
	q := new(big.Int)
	for ; bad.parent >= 0; bad = s.visits[bad.parent] {
		q.Lsh(q, 1).SetBit(q, 0, uint(bad.qBit))
	}
	r, relation := int64(-bad.parent), s.target.Relation
	actual, err := s.mexOfOptions(s.starts[r-relation.E-1], q)
	if err != nil {
		return nil, err
	}
	expected := affine(s.target.Values[r], q, relation.Step(r))
	if actual.Cmp(expected) == 0 {
		return nil, errors.New("the automaton's bad node is at a heap whose value is right")
	}
	return &Counterexample{Heap: affine(uint64(r), q, uint64(relation.P)), Expected: expected, Actual: actual}, nil
}

// mexOfOptions is the least x that the automaton does not accept beside q.
// Below the least counterexample f is right, so there this is the true value.
func (s *search) mexOfOptions(start setID, q *big.Int) (*big.Int, error) {
	lowBits := map[setID]*big.Int{start: new(big.Int)} // the least that lead to each set
	for place := range q.BitLen() {
		next := map[setID]*big.Int{}
		for set, low := range lowBits {
			for xBit, to := range s.successors(set)[q.Bit(place)] {
				next[to] = lesser(next[to], new(big.Int).SetBit(low, place, uint(xBit)))
			}
			if err := s.budget.ctx.Err(); err != nil {
				return nil, err
			}
		}
		lowBits = next
	}
	var mex *big.Int
	for set, low := range lowBits {
		x := new(big.Int).SetUint64(s.sets[set].mex)
		mex = lesser(mex, x.Lsh(x, uint(q.BitLen())).Or(x, low))
	}
	return mex, nil
}

// affine is base + q·step.
func affine(base uint64, q *big.Int, step uint64) *big.Int {
	x := new(big.Int).SetUint64(step)
	return x.Mul(x, q).Add(x, new(big.Int).SetUint64(base))
}

func lesser(soFar, x *big.Int) *big.Int {
	if soFar == nil || x.Cmp(soFar) < 0 {
		return x
	}
	return soFar
}
