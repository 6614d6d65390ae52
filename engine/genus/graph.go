package genus

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/mexcheck/mexcheck/engine"
)

// graph holds solved positions, and with each one all that play can reach
// from it. Its only simplification is to leave out heaps that have no move.
type graph struct {
	store      store
	recurrence recurrence
	games      []rules
	numbers    map[engine.Code]uint64 // indexes games

	maxPositions     uint64
	positions, moves uint64 // charged so far

	unsolved []unsolved
	kept     []node // the options of the first unsolved positions

	// Scratch space.
	heaps, others, added []packedHeap
	keys                 []byte
	batch                []lookup // of keys
	options              []node
	symbols              []uint32
}

type unsolved struct {
	rank     uint64 // falls with every move
	node     node
	from, to uint32 // its options are kept[from:to], unless that is empty
}

// maxKept bounds the memory spent to avoid listing a position's options twice.
const maxKept = 1 << 23

const batchBytes = 1024

func newGraph(maxPositions uint64) *graph {
	return &graph{
		store:        newStore(),
		recurrence:   recurrence{numbers: map[Symbol]uint32{}},
		numbers:      map[engine.Code]uint64{},
		maxPositions: maxPositions,
	}
}

// solve returns a position's genus. After an error the graph holds what it held before.
//
// It finds every new position before it evaluates any. That needs no stack,
// and meets a limit early, since a search by breadth finds positions fastest.
func (g *graph) solve(ctx context.Context, position Position) (_ Symbol, err error) {
	records, games, positions, moves := len(g.store.records), len(g.games), g.positions, g.moves
	defer func() {
		if err == nil {
			return
		}
		g.store.truncate(records)
		for _, heap := range position.heaps {
			if g.numbers[heap.Game] >= uint64(games) {
				delete(g.numbers, heap.Game)
			}
		}
		g.games, g.positions, g.moves = g.games[:games], positions, moves
		g.unsolved, g.kept, g.keys, g.batch = nil, nil, nil, nil
	}()

	heaps, err := g.pack(position)
	if err != nil {
		return Symbol{}, err
	}
	key := appendKey(nil, heaps, nil)
	root, err := g.intern(key, g.store.hash(key))
	if err != nil {
		return Symbol{}, err
	}
	if err := g.discover(ctx); err != nil {
		return Symbol{}, err
	}
	if err := g.evaluate(ctx); err != nil {
		return Symbol{}, err
	}
	return g.recurrence.symbols[g.store.symbol(root)], nil
}

func (g *graph) pack(position Position) (heaps []packedHeap, err error) {
	for _, heap := range position.heaps {
		game, known := g.numbers[heap.Game]
		if !known {
			rules := rulesOf(heap.Game)
			if !rules.canMove(heap.Size) {
				continue
			}
			game = uint64(len(g.games))
			g.numbers[heap.Game] = game
			g.games = append(g.games, rules)
		}
		if !g.games[game].canMove(heap.Size) {
			continue
		}
		if heap.Size > largestHeap {
			return nil, ErrHeap
		}
		heaps = append(heaps, pack(game, heap.Size))
	}
	slices.Sort(heaps)
	return heaps, nil
}

func (g *graph) discover(ctx context.Context) error {
	for i := 0; i < len(g.unsolved); i++ {
		options, err := g.listOptions(ctx, g.unsolved[i].node)
		if err != nil {
			return err
		}
		if from, to := len(g.kept), len(g.kept)+len(options); to <= maxKept {
			g.unsolved[i].from, g.unsolved[i].to = uint32(from), uint32(to)
			g.kept = append(g.kept, options...)
		}
	}
	return nil
}

func (g *graph) evaluate(ctx context.Context) error {
	slices.SortFunc(g.unsolved, func(a, b unsolved) int { return cmp.Compare(a.rank, b.rank) })
	for _, position := range g.unsolved {
		options, err := g.kept[position.from:position.to], ctx.Err()
		if len(options) == 0 {
			options, err = g.listOptions(ctx, position.node)
		}
		if err != nil {
			return err
		}
		g.symbols = g.symbols[:0]
		for _, option := range options {
			g.symbols = append(g.symbols, g.store.symbol(option))
		}
		g.store.setSymbol(position.node, g.recurrence.symbolOf(g.symbols))
	}
	g.unsolved, g.kept = g.unsolved[:0], g.kept[:0]
	return nil
}

// listOptions returns a position's options, which are valid until the next call.
func (g *graph) listOptions(ctx context.Context, position node) ([]node, error) {
	g.options = g.options[:0]
	g.heaps = appendHeaps(g.heaps[:0], g.store.key(position))
	err := ctx.Err()
	for i, heap := range g.heaps {
		if err != nil || i > 0 && heap == g.heaps[i-1] {
			continue
		}
		g.others = append(append(g.others[:0], g.heaps[:i]...), g.heaps[i+1:]...)
		rules := &g.games[heap.game()]
		rules.eachMove(heap.size(), func(a, b, c uint64) bool {
			left := make([]packedHeap, 0, 3)
			if a > 0 && rules.canMove(a) {
				left = append(left, pack(heap.game(), a))
			}
			if b > 0 && rules.canMove(b) {
				left = append(left, pack(heap.game(), b))
			}
			if rules.canMove(c) {
				left = append(left, pack(heap.game(), c))
			}
			start := len(g.keys)
			g.keys = appendKey(g.keys, g.others, left)
			g.batch = append(g.batch, lookup{start: start, end: len(g.keys)})
			if len(g.keys) >= batchBytes {
				err = cmp.Or(g.flush(), ctx.Err())
			}
			return err == nil
		})
	}
	if err == nil {
		err = g.flush()
	}
	return g.options, err
}

// flush appends the nodes of the batch to the options. Looking up many keys
// together lets their waits for memory overlap.
func (g *graph) flush() error {
	g.store.prepare(g.keys, g.batch)
	for _, l := range g.batch {
		option, err := g.intern(g.keys[l.start:l.end], l.hash)
		if err != nil {
			return err
		}
		g.options = append(g.options, option)
	}
	g.keys, g.batch = g.keys[:0], g.batch[:0]
	return nil
}

// intern returns the node of a key. A new position is charged at once for
// itself and for its moves, so that work past the limit is never begun.
func (g *graph) intern(key []byte, hash uint32) (node, error) {
	n, added := g.store.intern(key, hash)
	if !added {
		return n, nil
	}
	g.added = appendHeaps(g.added[:0], key)
	var rank, moves uint64
	for i, heap := range g.added {
		rank += 2*heap.size() - 1 // a move takes a bean, or else adds a heap
		if i == 0 || heap != g.added[i-1] {
			moves = min(moves+g.games[heap.game()].countMoves(heap.size()), manyMoves)
		}
	}
	weight := uint64(max(len(g.added)-1, 0)/heapsPerPosition + 1)
	if weight > g.maxPositions-g.positions || moves > (g.maxPositions*movesPerPosition-g.moves)/weight {
		return 0, g.limitError()
	}
	g.positions += weight
	g.moves += weight * moves
	g.unsolved = append(g.unsolved, unsolved{rank: rank, node: n})
	return n, nil
}

func (g *graph) limitError() error {
	return fmt.Errorf("%w of %d positions or %d moves between them", ErrLimit, g.maxPositions, g.maxPositions*movesPerPosition)
}
