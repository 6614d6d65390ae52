package fast

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/mexcheck/mexcheck/engine"
)

// The order in which near moves are tried affects only speed. It is learnt from
// a sample of heaps, since the options of a heap are far from independent.
const (
	sampleWords = 1 << 10 // of 64 heaps
	mostRivals  = 192     // moves that compete for the first places
	mostPlaced  = 48
	scoredWords = 96
	mostPicks   = 1024 // tried in all lanes at once, for one rare class
)

// nearSplit is the splits that leave a part beside a heap of some class.
type nearSplit struct{ part, class int }

// sample has, for each class, a bit for each of some heaps in a row. They start at an even heap.
type sample struct {
	is, spread [][]uint64
	lead       int // the words before those whose heaps are judged
}

func (p *lanePlan) newSample(b engine.Block, deepest int) sample {
	s := sample{make([][]uint64, mostClasses), make([][]uint64, mostClasses), (deepest+p.code.K())/64 + 1}
	words := b.Len() / 64
	for i := range 64 * words {
		class := p.law.class(uint(b.At(i))) % mostClasses
		if s.is[class] == nil {
			s.is[class], s.spread[class] = make([]uint64, words+1), make([]uint64, words+p.code.K()/64+2)
		}
		s.is[class][i/64] |= 1 << (i % 64)
		for _, u := range p.moves.two {
			s.spread[class][(i+u)/64] |= 1 << ((i + u) % 64)
		}
	}
	return s
}

// gives shows which heaps of a word have the split.
func (s *sample) gives(m nearSplit, word int) uint64 {
	at := uint(64*word - m.part)
	pair := s.spread[m.class][at/64:][:2]
	return pair[0]>>(at%64) | pair[1]<<1<<(63-at%64)
}

// order lists the splits with a part of at most deepest that may have the rare value of a class.
func (p *lanePlan) order(s *sample, rare, deepest int) []nearSplit {
	var moves []nearSplit
	for class, count := range p.counts {
		for _, a := range p.parts[class^rare] {
			if count > 0 && a <= deepest && s.spread[class] != nil {
				moves = append(moves, nearSplit{a, class})
			}
		}
	}
	// A small part finds its other heap in a nearer cache.
	worth := func(m nearSplit) int { return p.counts[m.class] << 10 / (512 + m.part) }
	slices.SortStableFunc(moves, func(m, n nearSplit) int { return cmp.Compare(worth(n), worth(m)) })
	moves = moves[:min(len(moves), mostPicks)]

	type wanting struct {
		word  int
		heaps uint64
	}
	wanted := make([]wanting, sampleWords)
	for class, heaps := range s.is {
		var parities uint64
		for parity := range 2 {
			if heaps != nil && p.law.valueOf(class, parity, true) > p.law.valueOf(rare, parity, false) {
				parities |= 0x5555555555555555 << parity
			}
		}
		for i := 0; parities != 0 && i < len(wanted) && s.lead+i < len(heaps); i++ {
			wanted[i] = wanting{s.lead + i, wanted[i].heaps | heaps[s.lead+i]&parities}
		}
	}
	for place := range min(len(moves), mostPlaced) {
		wanted = slices.DeleteFunc(wanted, func(w wanting) bool { return w.heaps == 0 })
		best, most := place, 1
		for i := place; i < min(len(moves), mostRivals); i++ {
			served := 0
			for _, w := range wanted[:min(len(wanted), scoredWords)] {
				served += bits.OnesCount64(w.heaps & s.gives(moves[i], w.word))
			}
			if served > most {
				best, most = i, served
			}
		}
		chosen := moves[best]
		copy(moves[place+1:], moves[place:best])
		moves[place] = chosen
		for i, w := range wanted {
			wanted[i].heaps &^= s.gives(chosen, w.word)
		}
	}
	return moves
}
