package kernel

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/engine/fast"
)

// onePass applies Guy–Smith, or the shorter window if that is allowed and ends
// sooner, to a stream. It also gives the least form, of a false claim too if its
// last exception is at most raiseTo. A limit that stops that search leaves the refutation.
func (k checker) onePass(c certificate.Regularity, raiseTo int64, mayShorten bool) (Outcome, error) {
	if c.WithPass || !c.Game.IsFinite() || !c.Game.IsOctal() || !c.Relation.IsPeriodic() {
		return Outcome{}, needs("a periodic claim about a finite octal code without a pass")
	}
	s := streamed{claim: c, raiseTo: raiseTo, mayShorten: mayShorten, exception: -1}
	s.Through = c.Relation.E
	err := k.Stream(c.Sequence(), c.Relation.P, s.visit)
	if err != nil && !s.Fact.IsFalse() {
		return Outcome{Through: s.Through}, err
	}
	return s.Outcome, err
}

// streamed compares each value of a stream with the one p heaps before.
type streamed struct {
	Outcome
	ring
	claim      certificate.Regularity
	raiseTo    int64
	mayShorten bool
	exception  int64 // the last n so far with G(n+p) ≠ G(n), or -1
}

func (s *streamed) visit(b fast.Block) (until int64) {
	e, p := s.claim.Relation.E, s.claim.Relation.P
	s.widen(int(p), len(b.Bytes))
	if b.Last() >= p {
		s.compare(b)
	}
	s.push(b)

	if s.Fact.IsFalse() {
		if s.exception > s.raiseTo {
			return 0
		}
		until, _ = s.windowEnd(s.exception, b.Reach, true)
	} else {
		var by plan.Plan
		until, by = s.windowEnd(e, b.Reach, s.mayShorten)
		s.Through = max(s.Through, min(until, b.Last())-p)
		if b.Last() >= until {
			s.Fact = proved(s.claim, by)
		}
	}
	if b.Last() >= until { // every period of a sequence has the same last exception
		s.Least = leastFact(s.claim.Sequence(), certificate.Relation{E: s.exception, P: s.leastPeriod()})
	}
	return until
}

// windowEnd returns the heap through which the relation with this e must hold,
// given the stream's reach w, and the rule that says so.
func (s *streamed) windowEnd(e, w int64, mayShorten bool) (int64, plan.Plan) {
	r := certificate.Relation{E: e, P: s.claim.Relation.P}
	full, short := GuySmithHeaps(s.claim.Game, r), ShorterWindowHeaps(s.claim.Game, r, w)
	if mayShorten && short < full {
		return short, plan.ShorterWindow{}
	}
	return full, plan.GuySmith{OnePass: true}
}

// compare notes the block's last exception, and the claim's first counterexample.
func (s *streamed) compare(b fast.Block) {
	e, p := s.claim.Relation.E, s.claim.Relation.P
	first := b.First - p // the n whose n+p is the block's first heap
	change := s.lastChange(b)
	if change < 0 {
		return
	}
	last := first + int64(change)
	s.exception = max(s.exception, last)
	if last <= e {
		return
	}
	for n := max(first, e+1); n <= last && !s.Fact.IsFalse(); n++ {
		if i := int(n - first); b.At(i) != s.before(b, i) {
			s.Through, s.Fact = n, refuted(s.claim, plan.Scan{Last: n + p}, computed(n+p, s.before(b, i), b.At(i)))
		}
	}
}
