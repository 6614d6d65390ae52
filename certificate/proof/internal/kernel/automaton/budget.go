package automaton

import (
	"context"
	"errors"
)

// Limits bound one search.
type Limits struct {
	Nodes, Bytes int64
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
	shapeBytes = 400
	entryBytes = 24
)

type budget struct {
	ctx    context.Context
	limits Limits
	bytes  int64
}

func (b *budget) take(bytes int) { b.bytes += int64(bytes) }

func (b *budget) check(nodes int) error {
	switch {
	case int64(nodes) > b.limits.Nodes:
		return ErrNodes
	case b.bytes > b.limits.Bytes:
		return ErrMemory
	}
	return b.ctx.Err()
}
