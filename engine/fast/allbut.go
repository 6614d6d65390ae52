package fast

import "github.com/mexcheck/mexcheck/engine"

// tally counts the values that a heap of an all-but game could move to if no
// number were barred.
type tally struct {
	counts []uint32 // by value
	heaps  int      // those below this are counted
	unused int      // the least value with a count of 0
}

// nextAllBut returns the value of heap n of s in an all-but game. Its time
// depends only on how many numbers are barred.
//
// With the barred moves taken off the tally, a value that is not an option is
// either that of a barred move, or was never counted.
func (e *Engine) nextAllBut(s *sequence, n int) (uint64, error) {
	t, g, drops := &s.tally, e.g.values, e.drops(s)
	if top := 64*len(e.options) + 1; len(t.counts) < top {
		if err := lengthen(e.memory, &t.counts, top); err != nil {
			return 0, err
		}
	}
	for ; t.heaps < n; t.heaps++ {
		if t.counts[s.values[t.heaps]]++; drops {
			t.counts[g[t.heaps]]++
		}
	}
	for t.counts[t.unused] > 0 {
		t.unused++
	}

	barred, moves := e.fleeting[:0], n
	for _, u := range e.barred {
		if u > n {
			break
		}
		if barred, moves = append(barred, s.values[n-u]), moves-1; drops {
			barred = append(barred, g[n-u])
		}
	}
	e.fleeting = barred
	spends := s.withPass && (e.rule != engine.OneTimePass || moves > 0)
	if spends {
		t.counts[g[n]]++
	}
	mex := uint64(t.unused)
	for t.counts[mex] > 0 {
		mex++
	}
	for _, x := range barred {
		if t.counts[x]--; t.counts[x] == 0 {
			mex = min(mex, x)
		}
	}
	for _, x := range barred {
		t.counts[x]++
	}
	if spends {
		t.counts[g[n]]--
	}
	return mex, nil
}
