// Package genus computes the misère genus of a sum of heaps from the sum's own
// options. It never composes the symbols of the parts, and never sees a claim.
//
// The genus g^(x0 x1 x2 …) has the normal-play value g as its base, and xk is
// the misère value of the position plus k Nim heaps of size 2. Every
// superscript ends by alternating x, x XOR 2, x, …, as docs/proofs/misere.md proves, so a
// [Symbol] holds the whole of it.
package genus

import (
	"encoding/binary"
	"strconv"
)

// Symbol is a genus. Two symbols are == exactly when their bases and their
// infinite superscripts are equal. The zero Symbol is 0^02.
type Symbol struct {
	base uint64
	head string // the fewest terms after which the superscript alternates
	tail uint64 // the term after the head
}

const termBytes = 8

// newSymbol returns the symbol whose superscript starts with terms, of which
// there is at least one, and alternates from the last of them.
func newSymbol(base uint64, terms ...uint64) Symbol {
	last := len(terms) - 1
	for last > 0 && terms[last-1] == terms[last]^2 {
		last--
	}
	head := make([]byte, 0, 16*termBytes)
	for _, term := range terms[:last] {
		head = binary.BigEndian.AppendUint64(head, term)
	}
	return Symbol{base, string(head), terms[last]}
}

// nimHeap returns the genus of a Nim heap.
func nimHeap(size uint64) Symbol {
	if size < 2 {
		return newSymbol(size, size^1, size^2)
	}
	return newSymbol(size, size)
}

// Base is the value of the position in normal play.
func (s Symbol) Base() uint64 { return s.base }

// Term is the misère value of the position plus k ≥ 0 Nim heaps of size 2.
// The player to move loses in misère play exactly when Term(0) is 0.
func (s Symbol) Term(k int) uint64 {
	if k < s.settled() {
		return binary.BigEndian.Uint64([]byte(s.head[k*termBytes:][:termBytes]))
	}
	return s.tail ^ uint64(k-s.settled())&1<<1
}

// settled is the least index from which the superscript alternates.
func (s Symbol) settled() int { return len(s.head) / termBytes }

// IsTame reports whether some Nim position has this genus: whether it is
// 0^120, 1^031 or g^(g, g XOR 2).
func (s Symbol) IsTame() bool {
	return s == nimHeap(s.base) || s == newSymbol(s.base, s.base)
}

// FirstDifference returns the index of the first term at which the two
// superscripts differ. It ignores the bases.
func (s Symbol) FirstDifference(other Symbol) (k int, differ bool) {
	for k := range max(s.settled(), other.settled()) + 1 {
		if s.Term(k) != other.Term(k) {
			return k, true
		}
	}
	return 0, false
}

// String spells the terms before the alternation and the first two of it,
// with a term above 9 in brackets: 2^20, 1^031, 8^8(10).
func (s Symbol) String() string {
	text := strconv.FormatUint(s.base, 10) + "^"
	superscript := make([]byte, 0, s.settled()+2)
	for k := range s.settled() + 2 {
		if term := s.Term(k); term > 9 {
			superscript = append(strconv.AppendUint(append(superscript, '('), term, 10), ')')
		} else {
			superscript = append(superscript, '0'+byte(term))
		}
	}
	return text + string(superscript)
}

// MarshalText gives the text of [Symbol.String].
func (s Symbol) MarshalText() ([]byte, error) { return []byte(s.String()), nil }
