package monoid

import (
	"iter"
	"slices"

	"github.com/mexcheck/mexcheck/certificate/internal/presentation"
	"github.com/mexcheck/mexcheck/engine"
)

// Where the monoid has no table, so many sums are tried, of at most so many beans.
const smallSums, mostBeans = 20_000, 100

// trySmallSums tests sums one by one, by their beans and then in their order,
// so that a sum comes after its options and the first to fail is misjudged.
func (s *system) trySmallSums(game engine.Code, claim presentation.Solution) (f Decision) {
	pSet, inP := map[string]bool{}, map[string]bool{}
	for _, w := range claim.PSet {
		pSet[key(s.reduce(s.vector(w)))] = true
	}
	f.InP = func(sum Sum) bool { return inP[key(sum)] }
	listed := int64(len(claim.Pretending))
	try := func(sum Sum) bool {
		var product presentation.Word
		for _, heap := range sum {
			if heap > listed {
				heap = claim.E + 1 + (heap-claim.E-1)%claim.P
			}
			product = append(product, claim.Pretending[heap-1]...)
		}
		canMove, movesToP := false, false
		for option := range sum.Options(game) {
			canMove, movesToP = true, movesToP || f.InP(option)
		}
		claimedP := pSet[key(s.reduce(s.vector(product)))]
		if inP[key(sum)] = claimedP; s.err == nil && claimedP != (canMove && !movesToP) {
			f.Misjudged = &Misjudged{slices.Clone(sum), claimedP}
		}
		return f.Misjudged == nil && s.err == nil && len(inP) < smallSums
	}
	largest := listed
	if claim.P > 0 {
		largest = mostBeans
	}
	for beans := range int64(mostBeans + 1) {
		if !partitions(Sum{}, beans, largest, mostBeans, try) {
			break
		}
	}
	return f
}

// Options yields the sum that each move leaves.
func (s Sum) Options(game engine.Code) iter.Seq[Sum] {
	return func(yield func(Sum) bool) {
		for i, heap := range s {
			if i > 0 && heap == s[i-1] {
				continue
			}
			for j := range game.MaxParts() + 1 {
				leave := func(parts Sum) bool {
					option := slices.Concat(s[:i], s[i+1:], parts)
					slices.Sort(option)
					slices.Reverse(option)
					return len(parts) != j || yield(option)
				}
				for u := range heap + 1 {
					if game.Allows(int(u), j) && !partitions(nil, heap-u, heap, j, leave) {
						return
					}
				}
			}
		}
	}
}

// partitions visits, in order, each way to add so many beans to a sum in at
// most so many heaps, none above the largest. It stops when visit returns false.
func partitions(sum Sum, beans, largest int64, heaps int, visit func(Sum) bool) bool {
	if beans == 0 {
		return visit(sum)
	}
	if heaps == 0 {
		return true
	}
	for heap := (beans-1)/int64(heaps) + 1; heap <= min(beans, largest); heap++ {
		if !partitions(append(sum, heap), beans-heap, heap, heaps-1, visit) {
			return false
		}
	}
	return true
}
