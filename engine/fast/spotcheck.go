package fast

import (
	"context"
	"fmt"
	"slices"
)

// firstCheck is the first heap that is recomputed from the definition.
const firstCheck = 29

// spotCheck recomputes heap n of s from the definition, and picks the next heap
// to check. The gaps grow, so that checking stays a small share of the work.
func (e *Engine) spotCheck(ctx context.Context, s *sequence, n int, value uint64) error {
	g, withPass := e.g.values, s == &e.h
	isOption := make([]bool, 64*len(e.options)+1)
	firsts := [][]uint64{g} // the ways to value the first heap left
	if withPass {
		isOption[g[n]] = true
		firsts = append(firsts, s.values)
	}
	for u := 0; u <= min(n, e.code.K()); u++ {
		m := n - u
		if m == 0 && e.code.Allows(u, 0) {
			isOption[0] = true
		}
		two, three := e.code.Allows(u, 2), e.code.Allows(u, 3)
		for i, first := range firsts {
			if m > 0 && e.code.Allows(u, 1) {
				isOption[first[m]] = true
			}
			for a := 1; two && a < m; a++ {
				isOption[first[a]^g[m-a]] = true
			}
			for a := 1; three && a < m && ctx.Err() == nil; a++ {
				least := a // plain heaps may be taken in rising order
				if i > 0 {
					least = 1
				}
				for b := least; a+2*b <= m; b++ {
					isOption[first[a]^g[b]^g[m-a-b]] = true
				}
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	if mex := uint64(slices.Index(isOption, false)); mex != value {
		return fault(e.code.String(), int64(n), value, mex)
	}
	s.nextCheck = n + n/2 + 1
	if !e.code.IsOctal() {
		s.nextCheck = 2*n + 1
	}
	return nil
}

// spotCheck recomputes a sample of the new heaps from the
// definition. After a cut it can list only the splits with a part that is held.
func (r *run[V]) spotCheck() error {
	for r.nextCheck < r.heaps() {
		n, deepest := int(r.nextCheck-r.cut), r.done
		gap := r.nextCheck / 2
		if r.cut > 0 {
			deepest = max(r.reach, r.period.e+r.period.p)
			gap = 16 * int64(deepest+r.shallow) * int64(1+len(r.moves.two))
		}
		isOption := make([]bool, r.top+1)
		for u := 0; u <= min(n, r.code.K()); u++ {
			m := n - u
			if m == 0 && r.code.Allows(u, 0) {
				isOption[0] = true
			}
			if m > 0 && r.code.Allows(u, 1) {
				isOption[r.g[m]] = true
			}
			if r.code.Allows(u, 2) {
				for a := 1; a <= min(m/2, deepest); a++ {
					isOption[r.g[a]^r.g[m-a]] = true
				}
			}
		}
		if mex := slices.Index(isOption, false); mex != int(r.g[n]) {
			return fault(r.code.String(), r.nextCheck, uint64(r.g[n]), uint64(mex))
		}
		r.nextCheck += gap + 1
	}
	return nil
}

func fault(game string, n int64, got, want uint64) error {
	return fmt.Errorf("%w: it gave heap %d of %s the value %d, and the definition gives %d", ErrFault, n, game, got, want)
}
