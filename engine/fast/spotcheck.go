package fast

import (
	"fmt"
	"slices"
)

// firstCheck is the first heap that is recomputed from the definition.
const firstCheck = 29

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
