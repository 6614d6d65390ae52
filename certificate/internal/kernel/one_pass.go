package kernel

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/engine"
)

// Trail is the values of one sequence, which are computed in order and not
// kept. Reading earlier ones again costs a small share of what they first did.
type Trail interface {
	// Known returns the last heap computed, or -1, and the reach w of the heaps up to it.
	Known() (last, reach int64)

	// Advance computes one heap or more. The caller means to go on as far as heap until.
	Advance(until int64) error

	// Read returns some values from a known heap on. They last until the next call.
	Read(first int64) (engine.Block, error)
}

// onePass applies Guy–Smith, or the shorter window if that is allowed and ends
// sooner, to a trail. It also gives the least form, of a false claim too if its
// last exception is at most raiseTo. A limit that stops that search leaves the refutation.
func (k checker) onePass(c certificate.Regularity, raiseTo int64, mayShorten bool) (Outcome, error) {
	if c.WithPass() || !c.Game.IsFinite() || !c.Game.IsOctal() || !c.Relation.IsPeriodic() {
		return Outcome{}, needs("a periodic claim about a finite octal code without a pass")
	}
	e, p := c.Relation.E, c.Relation.P
	goal, _ := windowEnd(c.Game, e, p, 0, mayShorten)
	trail, err := k.Trail(c.Sequence, goal)
	if err != nil {
		return Outcome{Through: e}, err
	}
	t := &longRules{Trail: trail, code: c.Game}

	var out Outcome
	var by plan.Plan
	var broken *stretchBreak
	if out.Through, by, broken, err = t.throughWindow(e, p, mayShorten); err != nil {
		return out, err
	}
	if broken == nil {
		out.Fact = proved(c, by)
	} else {
		out.Through = broken.first
		out.Fact = refuted(c, plan.Scan{Last: broken.first + p}, computed(broken.first+p, broken.expected, broken.actual))
	}
	for broken != nil {
		if e = broken.last; e > raiseTo {
			return out, nil
		}
		if _, _, broken, err = t.throughWindow(e, p, true); err != nil {
			return out, err
		}
	}

	// Every period of a sequence has the same last exception.
	if e, err = t.leastE(e, p); err == nil {
		p, err = t.leastPeriod(e, p)
	}
	if err == nil {
		out.Least = leastFact(certificate.Bare(c.Sequence, certificate.Relation{E: e, P: p}))
	} else if out.Fact.IsTrue() {
		out.Fact = Fact{}
	}
	return out, err
}

// windowEnd returns the heap through which the relation must hold, given the reach w, and the rule that says so.
func windowEnd(code engine.Code, e, p, w int64, mayShorten bool) (int64, plan.Plan) {
	r := certificate.Relation{E: e, P: p}
	full, short := GuySmithHeaps(code, r), ShorterWindowHeaps(code, r, w)
	if mayShorten && short < full {
		return short, plan.ShorterWindow{}
	}
	return full, plan.GuySmith{OnePass: true}
}

// longRules reads a trail two stretches at a time.
type longRules struct {
	Trail
	code    engine.Code
	earlier [][]uint8 // scratch
}

// throughWindow compares G(n+p) with G(n) for e < n ≤ through. Unless it stops at
// a break or an error, that closes the window of the rule that it returns.
func (t *longRules) throughWindow(e, p int64, mayShorten bool) (through int64, by plan.Plan, broken *stretchBreak, err error) {
	for through = e; ; {
		last, w := t.Known()
		end, by := windowEnd(t.code, e, p, w, mayShorten)
		if last >= p {
			to := min(end, last) - p
			if broken, err = t.compare(through, to, p); broken != nil || err != nil {
				return through, nil, broken, err
			}
			through = max(through, to)
		}
		if last >= end {
			return through, by, nil, nil
		}
		if err = t.Advance(end); err != nil {
			return through, nil, nil, err
		}
	}
}
