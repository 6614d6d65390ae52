package search

import (
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/engine"
)

// deepenInStream looks for a long period without storing the values. Past the
// last exception a stretch of values comes again after one period, so it keeps
// the hashes of a few stretches and watches for their return.
func (v *solver) deepenInStream() error {
	stream := v.Stream(v.Survey.Of)
	if hint, ok := stream.Hint(); ok && kernel.Sum(hint.E, hint.P) < v.most {
		if err := v.prove(hint); err != nil || v.Claim != nil {
			return err
		}
	}
	watch := newWatcher(stretchHeaps + v.Survey.Of.Game.K())
	if err := v.resume(stream, watch); err != nil {
		return err
	}
	for watch.next <= v.most {
		b, err := stream.Read(watch.next, v.most)
		if err != nil {
			return err
		}
		var candidate certificate.Relation
		for folded := v.survey(b); len(folded) > 0 && candidate.P == 0; {
			if candidate, folded = watch.feed(folded); watch.next <= v.refutedAt {
				candidate.P = 0
			}
		}
		if candidate.P > 0 {
			if err := v.prove(candidate); err != nil || v.Claim != nil {
				return err
			}
		}
	}
	return errDeepEnough
}

// searchState is what a search needs, beside the trail, to go on after it was stopped.
type searchState struct {
	Next, NextMark, Heaps, LargestAt int64
	Largest                          uint64
	Marks                            map[uint64]int64
}

// resume goes on from a saved search, and has this one saved with the trail.
func (v *solver) resume(stream Stream, w *watcher) error {
	var saved []byte
	var err error
	isCaughtUp := false
	saved, err = stream.Resume(func() []byte {
		if isCaughtUp { // the last heap fed may have suggested a period that is not yet proved, so it is to be fed again.
			saved, _ = json.Marshal(searchState{w.next - 1, w.nextMark, v.Survey.Heaps, v.Survey.LargestAt, v.Survey.Largest, w.marks})
		}
		return saved
	})
	var state searchState
	if json.Unmarshal(saved, &state) == nil && state.Next >= int64(w.length) {
		for w.next, w.nextMark = state.Next-int64(w.length), state.NextMark; w.next < state.Next; {
			b, err := stream.Read(w.next, state.Next)
			if err != nil {
				return err
			}
			w.feed(v.survey(b.Through(state.Next - 1)))
		}
		for hash, mark := range state.Marks {
			if mark <= w.next {
				w.marks[hash], w.mayMark[hash>>50] = mark, true
			}
		}
		v.Survey.Heaps, v.Survey.Largest, v.Survey.LargestAt = state.Heaps, state.Largest, state.LargestAt
	}
	isCaughtUp = true
	return err
}

// survey notes a block's largest value, and returns a byte for each of its heaps.
func (v *solver) survey(b engine.Block) []uint8 {
	v.Survey.Heaps = max(v.Survey.Heaps, b.Last())
	folded := b.Bytes[0]
	if len(b.Bytes) == 1 {
		if most := slices.Max(folded); uint64(most) > v.Survey.Largest {
			v.Survey.note(b.First+int64(slices.Index(folded, most)), uint64(most))
		}
		return folded
	}
	folded = make([]uint8, b.Len())
	for i := range folded {
		v.Survey.note(b.First+int64(i), b.At(i))
		folded[i] = uint8(b.At(i) % 251)
	}
	return folded
}

const (
	// stretchHeaps is above the reach of every known sparse space, so by the
	// shorter window a stretch that returns is all but sure to be a period.
	stretchHeaps = 1 << 14

	// A stretch is marked each time that the heaps grow by this fraction, which bounds how far the search overshoots.
	marksADoubling = 32

	hashBase = 0x9E3779B97F4A7C15
)

// watcher keeps a rolling hash of the last values, and what it was at a few heaps.
type watcher struct {
	length   int
	recent   []uint8 // the value of heap n is at n mod length
	hash     uint64
	leaving  uint64 // the weight of a value as it leaves the stretch
	next     int64  // the heap to be fed
	nextMark int64
	marks    map[uint64]int64 // by hash, the heap after each marked stretch
	mayMark  [1 << 14]bool    // by a hash's top bits, to spare most look-ups
}

func newWatcher(length int) *watcher {
	w := &watcher{length: length, leaving: 1, nextMark: int64(length), marks: map[uint64]int64{}}
	for range length {
		w.leaving *= hashBase
	}
	return w
}

// feed takes in some of the values, and returns the rest. It stops where a
// marked stretch comes again, with the relation that this suggests.
func (w *watcher) feed(values []uint8) (suggested certificate.Relation, rest []uint8) {
	if w.recent == nil {
		w.recent = make([]uint8, w.length)
	}
	recent := w.recent[w.next%int64(w.length):]
	run := values[:min(int64(len(values)), int64(len(recent)), w.nextMark-w.next)]
	hash, leaving := w.hash, w.leaving
	for i, value := range run {
		hash = hash*hashBase + (uint64(value)-uint64(recent[i])*leaving)*hashBase
		if recent[i] = value; !w.mayMark[hash>>50] {
			continue
		}
		if mark, returned := w.marks[hash]; returned {
			run = run[:i+1]
			suggested = certificate.Relation{E: max(0, mark-int64(w.length)-1), P: w.next + int64(len(run)) - mark}
			break
		}
	}
	w.hash, w.next = hash, w.next+int64(len(run))
	if w.next == w.nextMark {
		w.marks[hash], w.mayMark[hash>>50] = w.next, true
		w.nextMark += 1 + w.next/marksADoubling
	}
	return suggested, values[len(run):]
}
