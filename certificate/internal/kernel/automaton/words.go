package automaton

import (
	"math/bits"
	"slices"
)

// Options that differ only in the low six bits of their constant share one
// word: bit i of the word stands for the one whose constant ends in i.

// entry is a word under a key: a total size in options.go, a state in subset.go.
type entry struct {
	key  int
	word uint64
}

var lowHalves = [6]uint64{
	0x5555555555555555, 0x3333333333333333, 0x0F0F0F0F0F0F0F0F,
	0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF, 0x00000000FFFFFFFF,
}

// xorMembers is {i XOR (x mod 64) : i in word}.
func xorMembers(word, x uint64) uint64 {
	for place, low := range &lowHalves {
		if x>>place&1 == 1 {
			width := uint(1) << place & 63
			word = word&low<<width | word>>width&low
		}
	}
	return word
}

// halveEven is {i/2 : i in word, i even}.
func halveEven(word uint64) uint64 {
	word &= lowHalves[0]
	word = (word | word>>1) & lowHalves[1]
	word = (word | word>>2) & lowHalves[2]
	word = (word | word>>4) & lowHalves[3]
	word = (word | word>>8) & lowHalves[4]
	return (word | word>>16) & lowHalves[5]
}

// union gathers entries, merging the words of equal keys.
type union struct {
	words  []uint64 // by key
	keys   []int32  // the first count are those whose word is not 0
	count  int
	buffer packed
}

// reserve makes room for the keys below limit.
func (u *union) reserve(limit int) {
	for len(u.words) <= limit { // one to spare, for the write that add may not keep
		u.words, u.keys = append(u.words, 0), append(u.keys, 0)
	}
}

// add takes a reserved key and a word that is not 0. It is the innermost step
// of the search, and written so that it compiles without a branch.
func (u *union) add(key int, word uint64) {
	old, count := u.words[key], u.count
	u.words[key], u.keys[count] = old|word, int32(key)
	if old == 0 {
		count++
	}
	u.count = count
}

func (u *union) members() []int32 { return u.keys[:u.count] }

// equals reports whether the union holds just these entries, whose keys are distinct and reserved.
func (u *union) equals(entries packed) bool {
	count := 0
	for e := range entries.all {
		if count++; u.words[e.key] != e.word {
			return false
		}
	}
	return count == u.count
}

// hash does not depend on the order of adding.
func (u *union) hash() (sum uint64) {
	for _, key := range u.members() {
		high, low := bits.Mul64(uint64(key)^0x9E3779B97F4A7C15, u.words[key]^0xD6E8FEB86659FD93)
		sum += high ^ low
	}
	return sum
}

func (u *union) entries() []entry {
	entries := make([]entry, u.count)
	for i, key := range u.members() {
		entries[i] = entry{int(key), u.words[key]}
	}
	return entries
}

func (u *union) reset() {
	for _, key := range u.members() {
		u.words[key] = 0
	}
	u.count = 0
}

// packed is a list of entries. Sets are most of a search's memory, and most of
// their words are 1: such an entry is its key alone. Any other is the
// complement of its key, then the two halves of its word.
type packed []int32

func (u *union) pack() packed {
	buffer := u.buffer[:0]
	for _, key := range u.members() {
		if word := u.words[key]; word == 1 {
			buffer = append(buffer, key)
		} else {
			buffer = append(buffer, ^key, int32(word), int32(word>>32))
		}
	}
	u.buffer = buffer
	return slices.Clone(buffer)
}

func (p packed) all(yield func(entry) bool) {
	for i := 0; i < len(p); i++ {
		e := entry{int(p[i]), 1}
		if e.key < 0 {
			e, i = entry{^e.key, uint64(uint32(p[i+1])) | uint64(p[i+2])<<32}, i+2
		}
		if !yield(e) {
			return
		}
	}
}
