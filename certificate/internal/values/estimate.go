package values

import (
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/fast"
)

// smallWork is the time, by estimate, up to which auto keeps to the reference
// engine, as the smaller thing to trust.
const smallWork = 0.01

// route picks the engine for the values up to last, and says what they need. It
// depends on the request alone, never on the cache, so that results are reproducible.
func (s *Session) route(of engine.Sequence, last int64) (useFast bool, _ need) {
	if slow := s.estimate(false, of, last); !s.prefersFast(slow.seconds) {
		return false, slow
	}
	return true, s.estimate(true, of, last)
}

func (s *Session) prefersFast(referenceSeconds float64) bool {
	return s.OnlyFast || !s.OnlyReference && referenceSeconds > smallWork
}

func (s *Session) estimate(useFast bool, of engine.Sequence, last int64) need {
	if useFast {
		seconds, bytes := fast.Estimate(of.Game, of.WithPass, last)
		return need{heaps: last, seconds: seconds, bytes: bytes}
	}
	bytesAHeap := int64(16) // 8, and as many again while a slice grows
	if of.WithPass {
		bytesAHeap *= 2
	}
	return need{heaps: last, seconds: s.referenceSeconds(of, last), bytes: kernel.Times(bytesAHeap, last)}
}

// listing is what the reference engine's time depends on, in a code's digits before any block.
type listing struct {
	places int
	splits [4][]int // by the heaps left, from two on: the beans taken, rising
}

func listingOf(code engine.Code) listing {
	l := listing{places: code.K() + 1, splits: [4][]int{2: slices.Collect(code.Takes(2)), 3: slices.Collect(code.Takes(3))}}
	if l.places > engine.MaxPlaces+1 && code.IsFinite() { // a set's gaps cost nothing
		l.places = len(code.Members())
	}
	return l
}

// referenceSeconds is a lower bound on the reference engine's time, from the options that it lists.
func (s *Session) referenceSeconds(of engine.Sequence, last int64) float64 {
	const secondsAnOption = 0.25e-9
	code, listing, n := of.Game, &s.game(of).listing, float64(last)
	byParts := [...]float64{2: n * n / 4, 3: n * n * n / 36}
	if of.WithPass {
		byParts[2], byParts[3] = 4*byParts[2], 5*byParts[3]
	}
	options := 20 * n * float64(listing.places)
	for parts := 2; parts < len(byParts); parts++ {
		early, _ := slices.BinarySearch(listing.splits[parts], int(min(last/2, engine.MaxPlaces+1)))
		options += float64(early) * byParts[parts]
	}
	// A digit of a repeating block recurs n/block times, on heaps that are smaller on average.
	for u := code.K() + 1; u <= code.K()+code.Block(); u++ {
		recurrences := max(0, n-float64(code.K())) / float64(4*code.Block())
		for parts, each := range byParts {
			if code.Allows(u, parts) {
				options += recurrences * max(each, 4*n)
			}
		}
	}
	return options * secondsAnOption
}

// Seconds is a lower bound on the time for the values up to last.
func (s *Session) Seconds(of engine.Sequence, last int64) float64 {
	_, whole := s.route(of, last)
	return whole.seconds
}

// Afford returns a shortfall if [Session.Values] is plainly past a limit.
func (s *Session) Afford(of engine.Sequence, last int64) error {
	_, whole := s.route(of, last)
	return s.refuse(whole)
}

// QuickHeaps is as many heaps as take seconds at worst, for searches that may find nothing.
func (s *Session) QuickHeaps(of engine.Sequence) int64 {
	heaps := int64(1 << 16)
	switch code := of.Game; {
	case !code.IsFinite() && !code.IsOctal():
		heaps = 1 << 10
	case !code.IsOctal(), !code.IsFinite() && code.MaxParts() > 1:
		heaps = 1 << 12
	case of.WithPass:
		heaps = 1 << 14
	}
	return s.Within(of, heaps)
}

// Within halves a number of heaps until it is within the limits.
func (s *Session) Within(of engine.Sequence, heaps int64) int64 {
	for heaps = min(heaps, s.MaxHeaps); heaps > 1 && s.Afford(of, heaps) != nil; {
		heaps /= 2
	}
	return heaps
}
