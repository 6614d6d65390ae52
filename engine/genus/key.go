package genus

import "encoding/binary"

// packedHeap is a heap within one graph: its game's number, then its size.
type packedHeap uint64

// In a code, a larger heap that can shrink at all can do so by at most
// engine.MaxPlaces + 2 beans a move, so it reaches more than HighestMaxPositions
// positions. Each game of a graph has a position to itself, so their numbers fit
// the other bits.
const (
	sizeBits    = 37
	largestHeap = 1<<sizeBits - 1
)

func pack(game, size uint64) packedHeap { return packedHeap(game<<sizeBits | size) }

func (h packedHeap) game() uint64 { return uint64(h >> sizeBits) }
func (h packedHeap) size() uint64 { return uint64(h & largestHeap) }

// appendKey appends the key of the sum of two rising lists of non-empty heaps.
// It is the sizes in order, as varints, with a 0 and the game's number wherever
// the game changes; the first game is number 0 unless it says otherwise.
func appendKey(key []byte, a, b []packedHeap) []byte {
	var game packedHeap // its heap of size 0
	for i, j := 0, 0; i+j < len(a)+len(b); {
		var heap packedHeap
		if j >= len(b) || i < len(a) && a[i] <= b[j] {
			heap, i = a[i], i+1
		} else {
			heap, j = b[j], j+1
		}
		if heap-game < 0x80 { // the same game, and a varint of one byte
			key = append(key, byte(heap))
			continue
		}
		if heap.game() != game.game() {
			game = pack(heap.game(), 0)
			key = binary.AppendUvarint(append(key, 0), heap.game())
		}
		key = binary.AppendUvarint(key, heap.size())
	}
	return key
}

// appendHeaps appends the heaps of a key.
func appendHeaps(heaps []packedHeap, key []byte) []packedHeap {
	var game uint64
	for len(key) > 0 {
		size, width := binary.Uvarint(key)
		if key = key[width:]; size == 0 {
			game, width = binary.Uvarint(key)
			key = key[width:]
		} else {
			heaps = append(heaps, pack(game, size))
		}
	}
	return heaps
}
