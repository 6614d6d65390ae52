package fast

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/mexcheck/mexcheck/engine"
)

// Stream gives the values of a finite octal game without a pass, in order. While the
// game has a sparse space or a period, its memory does not grow with the heaps.
// It is not safe for concurrent use.
//
// The blocks depend on the game alone: not on the options, the processor or timing.
type Stream struct {
	setup
	run   runner
	width int   // bytes a value
	next  int64 // the first heap not yet given
	fault error // once set, the answer to every call
	block Block

	origin  *origin // nil for heap 0
	started bool    // the run has been put at the origin
}

// Block is the values of some heaps in a row, from heap First on.
type Block struct {
	First int64

	// Bytes[j][i] is byte j, from the lowest, of the value of heap First+i.
	// There are as many planes as the values so far have needed: 1, 2 or 4.
	Bytes [][]uint8

	// Reach is a number w that describes every heap n, up to the block's last, with
	// n > w. There is one colouring, as docs/proofs/engine.md defines it, in which all of them are
	// common; and each value below G(n) is that of a move from n that leaves
	// fewer than two heaps, or a heap of at most w beans. Where the stream has no
	// sparse space, w is past the last heap, and so says nothing.
	Reach int64

	scanned bool // each heap took time in proportion to its size
}

// Fraction is roughly how much is done of the work up to heap goal.
func (b Block) Fraction(goal int64) float64 {
	fraction := float64(b.Last()) / float64(max(1, goal))
	if b.scanned {
		return fraction * fraction
	}
	return fraction
}

// Len is the number of heaps.
func (b Block) Len() int { return len(b.Bytes[0]) }

// Last is the last heap.
func (b Block) Last() int64 { return b.First + int64(b.Len()) - 1 }

// Through returns the block without any heaps past last, which is at least First.
func (b Block) Through(last int64) Block {
	if last < b.Last() {
		b.Bytes = slices.Clone(b.Bytes)
		for j, plane := range b.Bytes {
			b.Bytes[j] = plane[:last-b.First+1]
		}
	}
	return b
}

// At returns the value of heap First+i.
func (b Block) At(i int) (value uint64) {
	for j, plane := range b.Bytes {
		value |= uint64(plane[i]) << (8 * j)
	}
	return value
}

// runner is a run, whatever its type of value.
type runner interface {
	advance(ctx context.Context) error
	heaps() int64
	fill(b *Block, first int64)
	bytes() int64
	scratchBytes() int64

	law() law
	startAt(*origin) error
	held(first int64, most int) (Block, bool)    // some values from a heap on, if it still has them
	waypoint(last int64, span int) (Block, bool) // a copy of the state at a heap, likewise
}

// A run that cannot go on is replaced by a roomier one, which starts again.
var (
	errNarrow = errors.New("a value outgrew its type")
	errCut    = errors.New("a heap needs values that were dropped")
)

// NewStream returns the stream of a game. It takes almost no time or memory.
func NewStream(code engine.Code, opts Options) *Stream {
	return newStream(newSetup(code, opts))
}

func newStream(s setup) *Stream {
	return &Stream{setup: s, run: newRunner[uint8](s), width: 1}
}

// Next returns the next block, which is not empty, and is valid until the next
// call. After the context's error the stream is still usable.
func (s *Stream) Next(ctx context.Context) (Block, error) {
	if !s.code.IsOctal() || !s.code.IsFinite() {
		return Block{}, fmt.Errorf("%s is not a finite octal game", s.code)
	}
	for s.fault == nil && s.run.heaps() <= s.next {
		if err := ctx.Err(); err != nil {
			return Block{}, err
		}
		switch err := s.advance(ctx); {
		case err == errNarrow && s.width < 4:
			s.width *= 2
			s.restart()
		case err == errCut && s.origin != nil && s.origin.strict:
			if s.run.heaps() <= s.next {
				return Block{}, err
			}
		case err == errCut:
			s.origin = nil
			s.hold = min(s.hold, mostHeld/16) * 16
			s.restart()
		case errors.Is(err, ErrFault):
			s.fault = err
		case err != nil:
			return Block{}, err
		}
	}
	if s.fault != nil {
		return Block{}, s.fault
	}
	s.run.fill(&s.block, s.next)
	s.next = s.run.heaps()
	return s.block, nil
}

// Bytes is the memory that the stream now holds.
func (s *Stream) Bytes() int64 { return s.run.bytes() + s.run.scratchBytes() }

func (s *Stream) advance(ctx context.Context) error {
	if s.origin == nil || s.started {
		return s.run.advance(ctx)
	}
	err := s.run.startAt(s.origin)
	s.started = err == nil
	return err
}

func (s *Stream) restart() {
	s.memory.used -= s.run.bytes()
	s.started = false
	switch s.width {
	case 1:
		s.run = newRunner[uint8](s.setup)
	case 2:
		s.run = newRunner[uint16](s.setup)
	default:
		s.run = newRunner[uint32](s.setup)
	}
}
