package automaton

import (
	"encoding/binary"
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
	keys   []int    // those whose word is not 0
	buffer []byte
}

func (u *union) add(key int, word uint64) {
	if word == 0 {
		return
	}
	for key >= len(u.words) {
		u.words = append(u.words, 0)
	}
	if u.words[key] == 0 {
		u.keys = append(u.keys, key)
	}
	u.words[key] |= word
}

// equals reports whether the union holds just these entries, whose keys are distinct.
func (u *union) equals(entries packed) bool {
	count := 0
	for e := range entries.all {
		if count++; e.key >= len(u.words) || u.words[e.key] != e.word {
			return false
		}
	}
	return count == len(u.keys)
}

// hash does not depend on the order of adding.
func (u *union) hash() (sum uint64) {
	for _, key := range u.keys {
		x := (uint64(key)+1)*0x9E3779B97F4A7C15 ^ u.words[key]
		x = (x ^ x>>32) * 0xD6E8FEB86659FD93
		sum += (x ^ x>>32) * 0xD6E8FEB86659FD93
	}
	return sum
}

func (u *union) entries() []entry {
	entries := make([]entry, len(u.keys))
	for i, key := range u.keys {
		entries[i] = entry{key, u.words[key]}
	}
	return entries
}

func (u *union) reset() {
	for _, key := range u.keys {
		u.words[key] = 0
	}
	u.keys = u.keys[:0]
}

// packed is a list of entries as varints. Sets are most of a search's memory,
// and most of their words are small.
type packed []byte

func (u *union) pack() packed {
	buffer := u.buffer[:0]
	for _, key := range u.keys {
		buffer = binary.AppendUvarint(binary.AppendUvarint(buffer, uint64(key)), u.words[key])
	}
	u.buffer = buffer
	return slices.Clone(buffer)
}

func (p packed) all(yield func(entry) bool) {
	for len(p) > 0 {
		key, keyBytes := binary.Uvarint(p)
		word, wordBytes := binary.Uvarint(p[keyBytes:])
		if p = p[keyBytes+wordBytes:]; !yield(entry{int(key), word}) {
			return
		}
	}
}
