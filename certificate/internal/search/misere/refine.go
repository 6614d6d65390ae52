package misere

import (
	"slices"

	"github.com/mexcheck/mexcheck/certificate/internal/kernel/monoid"
)

// letter is an element of the guess, with the state of each counter.
type letter struct {
	element element
	counts  int
}

// class is a set of sums with the same element and counts.
type class struct {
	letter

	// Its least sum is that of the parent, and this heap, which is the largest.
	parent int32
	heap   int64
}

// refinement is a guess with some counters beside it.
type refinement struct {
	letters  []letter
	letterOf []int // by heap

	classes []class   // in the order of their least sums
	action  [][]int32 // by letter and class
	inP     []bool
}

// refine returns a guess that is right for a misjudged sum, and for all below it.
// It counts no more than it must, since the classes that it leaves whole are what it learns from.
func (s *search) refine(wrong monoid.Sum) (candidate, error) {
	var cs counters
	for {
		r, err := s.count(cs)
		if err != nil {
			return candidate{}, err
		}
		least := r.least(r.add(0, wrong))
		if slices.Equal(least, wrong) {
			r.label(s)
			return r.merge(s)
		}
		cs = s.separate(cs, least, wrong)
	}
}

func (r *refinement) least(c int32) (sum monoid.Sum) {
	for ; c > 0; c = r.classes[c].parent {
		sum = append(sum, r.classes[c].heap)
	}
	return sum
}

func (s *search) count(cs counters) (*refinement, error) {
	combinations := 1
	for _, c := range cs {
		if combinations *= c.states(); int64(combinations)*int64(s.Order()) > min(s.limits.Bytes/4, 1<<30) {
			return nil, monoid.ErrMemory
		}
	}
	r := &refinement{classes: []class{{}}}
	number := make([]int32, combinations*s.Order()) // one more than each class's index
	number[0] = 1
	next := func(from class, l letter) (class, *int32) {
		to := class{letter: letter{s.Times[l.element][from.element], cs.add(from.counts, l.counts)}}
		return to, &number[to.counts*s.Order()+int(to.element)]
	}
	for heap, x := range s.phi {
		l := letter{x, s.countsOf(cs, int64(heap))}
		if known := slices.Index(r.letters, l); known >= 0 {
			r.letterOf = append(r.letterOf, known)
			continue
		}
		r.letterOf, r.letters = append(r.letterOf, len(r.letters)), append(r.letters, l)
		for i := 0; i < len(r.classes); i++ {
			if to, n := next(r.classes[i], l); *n == 0 {
				to.parent, to.heap = int32(i), int64(heap)
				r.classes = append(r.classes, to)
				*n = int32(len(r.classes))
			}
		}
		if err := s.allow(int64(len(r.classes))*int64(96+4*len(r.letters)) + 4*int64(len(number))); err != nil {
			return nil, err
		}
	}
	for _, l := range r.letters {
		row := make([]int32, len(r.classes))
		for i, from := range r.classes {
			_, n := next(from, l)
			row[i] = *n - 1
		}
		r.action = append(r.action, row)
	}
	return r, nil
}

func (r *refinement) add(c int32, heaps []int64) int32 {
	for _, heap := range heaps {
		c = r.action[r.letterOf[heap]][c]
	}
	return c
}

// label gives each class the outcome of its least sum, whose options are in earlier classes.
func (r *refinement) label(s *search) {
	moves := make([][]monoid.Sum, len(s.phi))
	for _, heap := range r.generators() {
		seen := map[int32]bool{}
		for leaves := range (monoid.Sum{heap}).Options(s.game) {
			if c := r.add(0, leaves); !seen[c] {
				seen[c], moves[heap] = true, append(moves[heap], leaves)
			}
		}
	}
	r.inP = make([]bool, len(r.classes))
	var larger []int64
	for i, c := range r.classes {
		canMove, movesToP := false, false
		for larger = larger[:0]; c.heap > 0 && !movesToP; larger, c = append(larger, c.heap), r.classes[c.parent] {
			if len(larger) > 0 && larger[len(larger)-1] == c.heap {
				continue
			}
			rest := r.add(c.parent, larger)
			canMove = canMove || len(moves[c.heap]) > 0
			movesToP = slices.ContainsFunc(moves[c.heap], func(leaves monoid.Sum) bool { return r.inP[r.add(rest, leaves)] })
		}
		r.inP[i] = canMove && !movesToP
	}
}

// generators are the heaps in the classes' least sums.
func (r *refinement) generators() (heaps []int64) {
	for _, c := range r.classes[1:] {
		if c.parent == 0 {
			heaps = append(heaps, c.heap)
		}
	}
	return heaps
}
