package proof

import (
	"sync"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/budget"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/long"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/internal/search"
	"github.com/mexcheck/mexcheck/certificate/internal/values"
	"github.com/mexcheck/mexcheck/engine"
)

// lab is the wall between a search and what is trusted. A search could reach any
// exported method of it, so it has only those of [search.Lab], and embeds nothing.
type lab struct {
	checker *kernel.Checker
	session *values.Session
	budget  sealedBudget
}

func (l *lab) Check(claim certificate.Claim, p plan.Plan, known ...kernel.Fact) (kernel.Outcome, error) {
	return l.checker.Check(claim, p, known...)
}

func (l *lab) Peek(s engine.Sequence, first, last int64) (engine.Values, error) {
	return l.session.Peek(s, first, last)
}

func (l *lab) Stream(s engine.Sequence) search.Stream {
	return &stream{work: &l.session.Long, sequence: s}
}
func (l *lab) Cost(s engine.Sequence) budget.Cost { return l.session.Cost(s) }
func (l *lab) Budget() search.Budget              { return &l.budget }
func (l *lab) Memo(s engine.Sequence) *sync.Map   { return l.session.Memo(s) }

// sealedBudget keeps a search from the budget itself, which the engines obey.
type sealedBudget struct{ search.Budget }

// stream shares the trail that the kernel reads, so it gives out only copies.
type stream struct {
	work     *long.Work
	sequence engine.Sequence
	copied   [][]uint8
}

func (s *stream) Hint() (certificate.Relation, bool)         { return s.work.Hint(s.sequence) }
func (s *stream) Resume(state func() []byte) ([]byte, error) { return s.work.Resume(s.sequence, state) }

func (s *stream) Read(first, until int64) (engine.Block, error) {
	trail, err := s.work.Trail(s.sequence, 0)
	if err != nil {
		return engine.Block{}, err
	}
	b, err := long.ReadOn(trail, first, until)
	return b.CopyTo(&s.copied), err
}
