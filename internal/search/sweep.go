package search

import (
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/fast"
)

// MaxSweepHeaps bounds the values that a sweep holds for each game.
const MaxSweepHeaps = 50_000_000

// Sweep searches many games for a regularity.
type Sweep struct {
	Patterns         []certificate.Pattern
	WithPass         bool
	Heaps, MaxPeriod int64
	Jobs             int
}

// Do calls emit for each game in order, with its relation or nil.
func (s Sweep) Do(ctx context.Context, emit func(engine.Code, *certificate.Relation) error) error {
	type proposal struct {
		game     engine.Code
		relation chan *certificate.Relation
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(s.Jobs + 1) // one emits
	inOrder := make(chan proposal, 4096)
	group.Go(func() error {
		for next := range inOrder {
			select {
			case relation := <-next.relation:
				if err := emit(next.game, relation); err != nil {
					return err
				}
			case <-ctx.Done():
			}
		}
		return ctx.Err()
	})
games:
	for _, pattern := range s.Patterns {
		for game := range pattern.Games() {
			next := proposal{game, make(chan *certificate.Relation, 1)}
			select {
			case inOrder <- next:
			case <-ctx.Done():
				break games
			}
			group.Go(func() error {
				relation, err := s.propose(ctx, game)
				if err == nil {
					next.relation <- relation
				}
				return err
			})
		}
	}
	close(inOrder)
	return group.Wait()
}

func (s Sweep) propose(ctx context.Context, game engine.Code) (*certificate.Relation, error) {
	v, err := fast.New(game, fast.Options{Workers: 1}).Values(ctx, s.WithPass, int(s.Heaps))
	if err != nil {
		return nil, err
	}
	relation, found, err := Regularity(ctx, v, game.K(), s.MaxPeriod)
	if !found {
		return nil, err
	}
	return &relation, nil
}
