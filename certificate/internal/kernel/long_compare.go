package kernel

import (
	"bytes"

	"github.com/mexcheck/mexcheck/engine"
)

// stretchBreak is the first n of a range with G(n+p) ≠ G(n), and one that is no earlier.
type stretchBreak struct {
	first, last      int64
	expected, actual uint64 // G(first) and G(first+p)
}

// compare returns nil if G(n+p) = G(n) for after < n ≤ through. Those heaps must be known.
func (t *longRules) compare(after, through, p int64) (*stretchBreak, error) {
	for after < through {
		low, err := t.Read(after + 1)
		if err != nil {
			return nil, err
		}
		low = low.Through(through).CopyTo(&t.earlier) // so that it outlasts the next read
		for i := 0; i < low.Len(); {
			high, err := t.Read(low.First + int64(i) + p)
			if err != nil {
				return nil, err
			}
			high = high.Through(low.Last() + p)
			if broken := differences(low, i, high); broken != nil {
				return broken, nil
			}
			i += high.Len()
		}
		after = low.Last()
	}
	return nil, nil
}

// differences compares high with the values of low from place from on.
func differences(low engine.Block, from int, high engine.Block) (broken *stretchBreak) {
	same := len(low.Bytes) == len(high.Bytes)
	for j := 0; same && j < len(high.Bytes); j++ {
		same = bytes.Equal(low.Bytes[j][from:][:high.Len()], high.Bytes[j])
	}
	if same {
		return nil
	}
	first, last := 0, high.Len()-1
	for ; low.At(from+first) == high.At(first); first++ {
		if first == last {
			return nil // a plane was all zeros
		}
	}
	for low.At(from+last) == high.At(last) {
		last--
	}
	n := low.First + int64(from)
	return &stretchBreak{n + int64(first), n + int64(last), low.At(from + first), high.At(first)}
}
