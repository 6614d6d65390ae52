package automaton

import (
	"errors"
	"math/big"

	"github.com/mexcheck/mexcheck/engine"
)

// order compares the bits of x read so far with the same bits of f(n).
type order uint8

const (
	less order = iota
	equal
	greater
)

// after is the order once one more bit of each has been read.
func (o order) after(xBit, fBit int) order {
	switch {
	case xBit < fBit:
		return less
	case xBit > fBit:
		return greater
	}
	return o
}

// isGood reports whether, if q ends here, every x < f(n) with the low bits read
// is an option's value, and f(n) itself is not. The high bits of those options'
// values form a set whose mex is given.
func (o order) isGood(target machineState, mex uint64) bool {
	switch {
	case target.rest == wrong:
		return !target.canEnd
	case o == less:
		return mex > uint64(target.rest)
	case o == equal:
		return mex == uint64(target.rest)
	}
	return mex >= uint64(target.rest)
}

// node is all that the future depends on, after some low bits of q, f(n) and x.
type node struct {
	target machineID
	set    setID
	order  order
}

// visit is a node with the least heap that reaches it, kept as a path so that no heap wraps.
type visit struct {
	node
	parent int // the index of the visit before; at the first level, -r for the target family r
	qBit   uint8
}

type search struct {
	*subsets
	target *function
	starts []setID // for the families e+1..e+p
	seen   map[node]struct{}
	visits []visit // level by level, and within a level in order of heap
}

func newSearch(b *budget, code engine.Code, G Sequence, H *Sequence) (*search, error) {
	s := &search{subsets: newSubsets(b), seen: map[node]struct{}{}}
	g, err := s.machines.load(G)
	var h *function
	if s.target = g; err == nil && H != nil {
		h, err = s.machines.load(*H)
		s.target = h
	}
	if err == nil {
		s.starts, err = startSets(s.subsets, code, g, h)
	}
	return s, err
}

func (s *search) run() (*Counterexample, error) {
	for i, set := range s.starts {
		start := visit{node: node{s.target.families[i], set, equal}, parent: -(int(s.target.Relation.E) + 1 + i)}
		if s.admit(start) {
			continue
		}
		if s.target.known() > 0 {
			return nil, errors.New("the automaton and the engine disagree on a heap up to e+p")
		}
		return s.counterexample(start)
	}
	for begin, end := 0, len(s.visits); begin < end; begin, end = end, len(s.visits) {
		// The new bit of q is its highest, so all heaps with a 0 come before all with a 1.
		for qBit := range uint8(2) {
			for parent := begin; parent < end; parent++ {
				if bad, found := s.follow(parent, qBit); found {
					return s.counterexample(bad)
				}
				if err := s.budget.check(len(s.visits)); err != nil {
					return nil, err
				}
			}
		}
	}
	return nil, nil
}

// follow admits the nodes after a visit on one bit of q, up to the first bad one.
func (s *search) follow(parent int, qBit uint8) (bad visit, found bool) {
	from := s.visits[parent].node
	for fBit, target := range s.machines.next(from.target)[qBit] {
		if target == dead {
			continue
		}
		for xBit, set := range s.successors(from.set)[qBit] {
			if next := (visit{node{target, set, from.order.after(xBit, fBit)}, parent, qBit}); !s.admit(next) {
				return next, true
			}
		}
	}
	return visit{}, false
}

// admit queues a node unless it was reached before, and reports whether it is good.
func (s *search) admit(v visit) bool {
	if _, again := s.seen[v.node]; !again {
		s.seen[v.node] = struct{}{}
		s.visits = append(s.visits, v)
		s.budget.take(nodeBytes)
	}
	return v.order.isGood(s.machines.states[v.target], s.sets[v.set].mex)
}

// counterexample follows the first bad visit back to its heap n = r + qp.
func (s *search) counterexample(bad visit) (*Counterexample, error) {
	q := new(big.Int)
	for ; bad.parent >= 0; bad = s.visits[bad.parent] {
		q.Lsh(q, 1).SetBit(q, 0, uint(bad.qBit))
	}
	r := int64(-bad.parent)
	actual, err := s.mexOfOptions(s.starts[r-s.target.Relation.E-1], q)
	if err != nil {
		return nil, err
	}
	heap, expected := s.target.at(r, q)
	if actual.Cmp(expected) == 0 {
		return nil, errors.New("the automaton's bad node is at a heap whose value is right")
	}
	return &Counterexample{Heap: heap, Expected: expected, Actual: actual}, nil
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

func lesser(soFar, x *big.Int) *big.Int {
	if soFar == nil || x.Cmp(soFar) < 0 {
		return x
	}
	return soFar
}
