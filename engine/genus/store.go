package genus

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
)

// store is a hash table from a position's key to the number of its symbol.
// It holds no pointer and under half the bytes of a map of strings. Keys are
// compared in full, so no result depends on the hash.
type store struct {
	seed    maphash.Seed
	slots   []slot // open addressing; a power of two long, at most 3/4 full
	count   int
	records []byte // each: the symbol's number, the key's length, the key, padding
	sink    uint32 // keeps the reads of prepare from being optimised away
}

// node names a position by where its record starts, in words. It is never 0.
// HighestMaxPositions records of heapsPerPosition heaps stay below 2^32 words.
type node uint32

const wordBytes = 4

type slot struct {
	hash uint32
	node node
}

func newStore() store {
	return store{seed: maphash.MakeSeed(), slots: make([]slot, 16), records: make([]byte, wordBytes)}
}

func (s *store) hash(key []byte) uint32 { return uint32(maphash.Bytes(s.seed, key)) }

// lookup is a key within a buffer, and its hash.
type lookup struct {
	start, end int
	hash       uint32
}

// prepare sets the hashes, and reads the memory that intern will most likely
// want, since Go has no instruction to prefetch it.
func (s *store) prepare(keys []byte, batch []lookup) {
	for i, l := range batch {
		batch[i].hash = s.hash(keys[l.start:l.end])
	}
	mask := uint32(len(s.slots) - 1)
	for _, l := range batch {
		s.sink += uint32(s.slots[l.hash&mask].node)
	}
	for _, l := range batch {
		i := l.hash & mask
		for s.slots[i].hash != l.hash && s.slots[i].node != 0 {
			i = (i + 1) & mask
		}
		s.sink += uint32(s.record(s.slots[i].node)[0])
	}
}

// intern returns the node of a key, and whether it had to be added.
func (s *store) intern(key []byte, hash uint32) (n node, added bool) {
	mask := uint32(len(s.slots) - 1)
	i := hash & mask
	for ; s.slots[i].node != 0; i = (i + 1) & mask {
		if s.slots[i].hash == hash && bytes.Equal(s.key(s.slots[i].node), key) {
			return s.slots[i].node, false
		}
	}
	n = node(len(s.records) / wordBytes)
	s.records = binary.LittleEndian.AppendUint32(s.records, 0)
	s.records = binary.AppendUvarint(s.records, uint64(len(key)))
	s.records = append(s.records, key...)
	s.records = append(s.records, make([]byte, -len(s.records)&(wordBytes-1))...)
	s.slots[i] = slot{hash, n}
	if s.count++; s.count > len(s.slots)/4*3 {
		s.grow()
	}
	return n, true
}

// truncate forgets the keys that were added since the records had this length.
func (s *store) truncate(length int) {
	mask := uint32(len(s.slots) - 1)
	for at := length; at < len(s.records); s.count-- {
		n := node(at / wordBytes)
		key := s.key(n)
		hole := s.hash(key) & mask
		for s.slots[hole].node != n {
			hole = (hole + 1) & mask
		}
		// A later entry of the run fills the hole, if a search for it passes there.
		for i := (hole + 1) & mask; s.slots[i].node != 0; i = (i + 1) & mask {
			if (i-s.slots[i].hash)&mask >= (i-hole)&mask {
				s.slots[hole], hole = s.slots[i], i
			}
		}
		s.slots[hole] = slot{}
		_, width := binary.Uvarint(s.record(n)[wordBytes:])
		at += wordBytes + width + len(key)
		at += -at & (wordBytes - 1)
	}
	s.records = s.records[:length]
}

func (s *store) grow() {
	old := s.slots
	s.slots = make([]slot, 2*len(old))
	mask := uint32(len(s.slots) - 1)
	for _, entry := range old {
		if entry.node == 0 {
			continue
		}
		i := entry.hash & mask
		for s.slots[i].node != 0 {
			i = (i + 1) & mask
		}
		s.slots[i] = entry
	}
}

func (s *store) record(n node) []byte { return s.records[int(n)*wordBytes:] }

func (s *store) key(n node) []byte {
	record := s.record(n)[wordBytes:]
	length, width := binary.Uvarint(record)
	return record[width:][:length]
}

func (s *store) symbol(n node) uint32 { return binary.LittleEndian.Uint32(s.record(n)) }

func (s *store) setSymbol(n node, number uint32) { binary.LittleEndian.PutUint32(s.record(n), number) }
