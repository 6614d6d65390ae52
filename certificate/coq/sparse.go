package coq

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/fast"
)

const (
	sparseLibrarySeconds = 8       // to compile library/Sparse*.v, which a claim must win back
	surveyedHeaps        = 1 << 16 // from which the hints and the estimate are made
	largestSparseValue   = 400     // library/SparseSets.v ends at 511, and later heaps may be larger than those surveyed
)

// sparseWindow proves a period in a sparse space, if that costs less than the rival proof.
func sparseWindow(s engine.Sequence, r certificate.Relation, rival cost) (script, bool) {
	if !r.IsPeriodic() {
		return script{}, false
	}
	heaps := lastHeap(s.Game, float64(max(0, r.E)), float64(r.P), plan.GuySmith{})
	space, ok := survey(s, heaps, rival)
	if !ok {
		return script{}, false
	}
	if space.rareAbove(space.heaps/2) == 0 { // otherwise the reach may rise until Guy–Smith ends first
		heaps = min(heaps, span(r)+float64(space.reach()+s.Game.K()+1))
	}
	c := space.cost(heaps)
	c.seconds += (heaps - span(r)) * 2 * secondsALookUp
	return by(c, "Sparse.by_window %s", space.hints()), c.beats(rival)
}

// sparseReader reads so many heaps in a sparse space, if that costs less than the rival reader.
func sparseReader(s engine.Sequence, heaps float64, rival cost) (reader, bool) {
	space, ok := survey(s, heaps, rival)
	if !ok {
		return reader{}, false
	}
	c := space.cost(heaps)
	return reader{fmt.Sprintf("(Sparse.reader %s _)", space.hints()), c}, c.beats(rival)
}

func (c cost) beats(rival cost) bool { return c.seconds+sparseLibrarySeconds < rival.seconds }

// sparseSpace is the best colouring of a game's first heaps. It decides only how long Coq takes.
type sparseSpace struct {
	game  engine.Code
	heaps int
	mask  uint
	swaps bool
	rare  []int
}

func survey(s engine.Sequence, heaps float64, rival cost) (space sparseSpace, ok bool) {
	game := s.Game
	if s.WithPass() || s.IsOutcomes() || game.IsGrundys() || !game.IsFinite() || game.MaxParts() != 2 || !(cost{}).beats(rival) {
		return space, false
	}
	space = sparseSpace{game: game, heaps: int(min(heaps, surveyedHeaps))}
	values, err := fast.New(game, fast.Options{Workers: 1}).Values(context.Background(), false, space.heaps)
	if err != nil || slices.Max(values) > largestSparseValue {
		return space, false
	}
	space.mask, space.swaps, space.rare = fast.RareHeaps(game, values)
	return space, true
}

// hints is the record of that name in library/Sparse.v.
func (s sparseSpace) hints() string {
	swaps := "None"
	if s.swaps {
		swaps = fmt.Sprintf("(Some %t)", slices.Collect(s.game.Takes(2))[0]%2 == 1)
	}
	return fmt.Sprintf("(Sparse.Hints %d %s %d %d)", s.mask, swaps, s.shallow(), s.reach())
}

// shallow is about as deep as a typical heap must look for its rare values.
func (s sparseSpace) shallow() int { return min(16+len(s.rare)/2, 256) }

// reach is generous, since a heap that needs more may double the window.
func (s sparseSpace) reach() int { return 2*slices.Max(append([]int{0}, s.rare...)) + 8192 }

func (s sparseSpace) rareAbove(heap int) float64 {
	lower, _ := slices.BinarySearch(s.rare, heap+1)
	return float64(len(s.rare) - lower)
}

const secondsALookUp = 3e-6

// cost is that of computing so many heaps. The constants are fitted to BenchmarkLongPeriods.
func (s sparseSpace) cost(heaps float64) cost {
	const (
		secondsAHeap, secondsATake, secondsAHop = 10e-6, 6e-6, 0.05e-6
		secondsAMark                            = 0.45e-6 // with the hops to it
		bytesAHeap                              = 130
	)
	k, splits := float64(s.game.K()), float64(len(slices.Collect(s.game.Takes(2))))
	seconds := heaps * (secondsAHeap + splits*(secondsATake+k*secondsAHop) + float64(s.shallow())*secondsAMark)
	// A rare heap tries all of its own splits, and is marked for each later heap.
	ofRare := func(heap float64) float64 { return (heap*(2+splits) + heaps - heap) * secondsAMark }
	for _, heap := range s.rare {
		seconds += ofRare(float64(heap))
	}
	// Past the survey, their number changes with each doubling of the heaps as it did over the last four.
	count, lately := s.rareAbove(s.heaps/2), s.rareAbove(s.heaps/4)
	growth := min(2, math.Sqrt(lately/max(1, s.rareAbove(s.heaps/16)-lately)))
	for from := float64(s.heaps); from < heaps; from *= 2 {
		count *= growth
		to := min(2*from, heaps)
		seconds += count * (to - from) / from * ofRare((from+to)/2)
	}
	return cost{heaps, seconds, heaps * bytesAHeap}
}
