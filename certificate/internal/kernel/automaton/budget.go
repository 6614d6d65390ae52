package automaton

import (
	"context"
	"errors"
)

// Limits bound one search.
type Limits struct {
	Nodes, Bytes int64

	// Hold, if set, is told of the memory in use, and may make the search wait.
	Hold func(bytes int64) error
}

// The errors of a search that reached one of its [Limits].
var (
	ErrNodes  = errors.New("the automaton reached its limit on nodes")
	ErrMemory = errors.New("the automaton reached its limit on memory")
)

// What each thing costs, with its share of the maps and slices that hold it.
// Memory is counted, not measured, so that a limit is reached reproducibly.
const (
	nodeBytes  = 160
	setBytes   = 160
	shapeBytes = 320
	edgeBytes  = 8
	entryBytes = 24

	machineStateBytes  = 120
	compiledStateBytes = 400 // of the compiler's, with its numbers
)

type budget struct {
	ctx      context.Context
	limits   Limits
	bytes    int64
	compiled int64 // states that the compiler has made, which count as nodes too
}

func (b *budget) take(bytes int) { b.bytes += int64(bytes) }

// takeCompiled is the compiler's budget. What it frees is not given back, so this bounds its time too.
func (b *budget) takeCompiled(states int64) error {
	if states > min(b.limits.Nodes, maxStates)-b.compiled {
		return ErrNodes
	}
	b.compiled += states
	b.bytes += states * compiledStateBytes
	return b.check(0)
}

func (b *budget) check(nodes int) error {
	switch {
	case int64(nodes) > b.limits.Nodes:
		return ErrNodes
	case b.bytes > b.limits.Bytes:
		return ErrMemory
	case b.limits.Hold != nil:
		if err := b.limits.Hold(b.bytes); err != nil {
			return err
		}
	}
	return b.ctx.Err()
}
