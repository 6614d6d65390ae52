package values

import (
	"container/list"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/mexcheck/mexcheck/certificate/internal/budget"
	"github.com/mexcheck/mexcheck/engine"
)

// Games that no claim is using are dropped, oldest first, past either bound.
const (
	cachedBytes = 64 << 20
	cachedGames = 8192
)

// game is what all claims about one game share: G, and H under one rule for the pass.
type game struct {
	key             engine.Sequence
	listing         budget.Listing
	reference, fast sharedEngine
	memo            sync.Map

	// Guarded by the cache's mutex.
	users int
	idle  *list.Element
	bytes int64
}

// sharedEngine lets one claim compute while others read what is already known.
type sharedEngine struct {
	turn   *semaphore.Weighted // held while engine is used
	engine engine.Engine
	g, h   atomic.Pointer[[]uint64]
	bytes  atomic.Int64
}

func (s *sharedEngine) list(of engine.Sequence) *atomic.Pointer[[]uint64] {
	if of.WithPass() {
		return &s.h
	}
	return &s.g
}

func (s *sharedEngine) known(of engine.Sequence) []uint64 {
	if list := s.list(of).Load(); list != nil {
		return *list
	}
	return nil
}

type gameCache struct {
	mutex     sync.Mutex
	games     map[engine.Sequence]*game
	idle      list.List // of *game, oldest first
	idleBytes int64
}

func (c *gameCache) acquire(key engine.Sequence) *game {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	g := c.games[key]
	if g == nil {
		g = &game{key: key, listing: budget.ListingOf(key.Game)}
		g.reference.turn, g.fast.turn = semaphore.NewWeighted(1), semaphore.NewWeighted(1)
		if c.games == nil {
			c.games = map[engine.Sequence]*game{}
		}
		c.games[key] = g
	} else if g.users == 0 {
		c.wake(g)
	}
	g.users++
	return g
}

func (c *gameCache) release(g *game, keep bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if g.users--; g.users > 0 {
		return
	}
	if !keep {
		delete(c.games, g.key)
		return
	}
	g.bytes, g.idle = g.reference.bytes.Load()+g.fast.bytes.Load(), c.idle.PushBack(g)
	c.idleBytes += g.bytes
	// The newest stays whatever its size, since the next claim is likely to be about it.
	for c.idle.Len() > cachedGames || c.idleBytes > cachedBytes && c.idle.Len() > 1 {
		oldest := c.idle.Front().Value.(*game)
		c.wake(oldest)
		delete(c.games, oldest.key)
	}
}

func (c *gameCache) wake(g *game) {
	c.idle.Remove(g.idle)
	c.idleBytes -= g.bytes
}
