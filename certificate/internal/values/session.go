// Package values gives the kernel its values: it picks an engine, shares work
// between claims, and keeps each claim within its limits. The engines are told
// only how many heaps to compute.
package values

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/automaton"
	"github.com/mexcheck/mexcheck/engine/genus"
)

// Options are those of package proof, with every default filled in.
type Options struct {
	OnlyReference, OnlyFast bool

	MaxHeaps, MaxNodes, MaxMemory, TotalMemory, SearchHeaps int64
	MaxPositions, MaxOrder                                  int
	Timeout                                                 time.Duration

	Workers  int
	Progress func(s engine.Sequence, heap, last int64, fraction float64) // may be nil

	Long
}

// Store is what the claims of one run share. It is safe for concurrent use.
type Store struct {
	options    Options
	games      gameCache
	memory     ledger
	solver     *genus.Solver
	solverTurn *semaphore.Weighted
}

// NewStore returns a store that has computed nothing.
func NewStore(options Options) *Store {
	return &Store{
		options: options, memory: ledger{limit: options.TotalMemory},
		solver: genus.NewSolver(options.MaxPositions), solverTurn: semaphore.NewWeighted(1),
	}
}

// Session is the kernel's Source for one claim, on one goroutine.
type Session struct {
	*Options
	*tenancy
	usedFast bool
}

// tenancy is what a claim holds of the store, in all its sessions.
type tenancy struct {
	store *Store
	clock
	account account
	games   []*game

	isLastUse bool
	longTenancy
}

// Open starts the time for one claim. The session must be closed.
func (s *Store) Open(ctx context.Context) *Session {
	return &Session{Options: &s.options, tenancy: &tenancy{store: s, clock: startClock(ctx, s.options.Timeout)}}
}

// Close gives back all that the claim holds.
func (s *Session) Close() {
	s.stop()
	s.store.memory.close(&s.account)
	for _, g := range s.games {
		s.store.games.release(g, !s.isLastUse)
	}
}

// KeepNothing is for a search through games, which meets each once: their values are dropped with the session.
func (s *Session) KeepNothing() { s.isLastUse = true }

// Aside is for work on which the verdict does not rest, such as a repair.
func (s *Session) Aside() *Session { return &Session{Options: s.Options, tenancy: s.tenancy} }

// AsideWithin is Aside with a lower limit on the automaton's nodes.
func (s *Session) AsideWithin(maxNodes int64) *Session {
	return s.asideWith(func(o *Options) { o.MaxNodes = min(o.MaxNodes, maxNodes) })
}

// AsideUpTo is Aside with a lower limit on heaps.
func (s *Session) AsideUpTo(maxHeaps int64) *Session {
	return s.asideWith(func(o *Options) { o.MaxHeaps = min(o.MaxHeaps, maxHeaps) })
}

// AsideFast is Aside for a search, which has no reason to prefer the smaller engine.
func (s *Session) AsideFast() *Session {
	return s.asideWith(func(o *Options) { o.OnlyFast = !o.OnlyReference })
}

func (s *Session) asideWith(change func(*Options)) *Session {
	options := *s.Options
	change(&options)
	return &Session{Options: &options, tenancy: s.tenancy}
}

// UsedFast reports whether this session relies on the fast engine.
func (s *Session) UsedFast() bool { return s.usedFast || s.OnlyFast }

// RelyOn notes that this session takes a fact from one that did or did not use the fast engine.
func (s *Session) RelyOn(usedFast bool) { s.usedFast = s.usedFast || usedFast }

// Context ends when the claim's time is up, or the run is interrupted.
func (s *Session) Context() context.Context { return s.ctx }

// Budget implements the kernel's Source.
func (s *Session) Budget() (context.Context, automaton.Limits) {
	return s.ctx, automaton.Limits{Nodes: s.MaxNodes, Bytes: s.MaxMemory, Hold: func(bytes int64) error { return s.hold(forSearch, bytes) }}
}

// Genus implements the kernel's Source.
func (s *Session) Genus(position genus.Position) (genus.Symbol, error) {
	if err := s.takeTurn(s.store.solverTurn); err != nil {
		return genus.Symbol{}, err
	}
	defer s.store.solverTurn.Release(1)
	return s.store.solver.Genus(s.ctx, position)
}

// Memo is where strategies keep what they learn of a sequence, while its values are cached.
func (s *Session) Memo(of engine.Sequence) *sync.Map {
	if !s.mayShareFacts(of.Game) {
		return new(sync.Map)
	}
	return &s.game(of).memo
}

func (t *tenancy) game(of engine.Sequence) *game {
	key := gameKey{of.Game, of.PassRule}
	for _, g := range t.games {
		if g.key == key {
			return g
		}
	}
	t.games = append(t.games, t.store.games.acquire(key))
	return t.games[len(t.games)-1]
}
