package search

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/budget"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/internal/search/misere"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/genus"
)

// quotientLab is a lab for misère outcomes where moves split. The genus solver follows those only
// for a few dozen heaps, so this seeks the game's quotient, and shows it to the kernel with every plan.
type quotientLab struct {
	Lab
	quotients []kernel.Fact
	stopped   map[sought]error // searches that were made, and why each fell short
}

type sought struct {
	game    engine.Code
	isBrief bool
}

// briefOrder keeps a first search for a quotient to a fraction of a second.
const briefOrder = 128

// searcherOf suits a searcher to the sequence that it will ask about.
func searcherOf(lab Lab, of engine.Sequence) searcher {
	if _, isWrapped := lab.(*quotientLab); of.IsMisere() && !isWrapped {
		lab = &quotientLab{Lab: lab, stopped: map[sought]error{}}
	}
	return searcher{Lab: lab}
}

// Check tries a small quotient before the genus solver, and a large one after it.
func (l *quotientLab) Check(claim certificate.Claim, p plan.Plan, known ...kernel.Fact) (kernel.Outcome, error) {
	check := func() (kernel.Outcome, error) { return l.Lab.Check(claim, p, slices.Concat(known, l.quotients)...) }
	scan, isScan := p.(plan.Scan)
	if !isScan {
		return check()
	}
	attempt := func(isBrief bool) (kernel.Outcome, error) {
		var seeking Attempts
		seek := func(s engine.Sequence, last int64) {
			seeking.Try(l, func() error { _, err := l.reach(s, last, isBrief); return err })
		}
		s, _ := certificate.SequenceOf(claim)
		seek(s, scan.Last)
		if same, isSame := claim.(certificate.Same); isSame {
			seek(same.Other(), same.Counterpart(scan.Last))
		}
		out, err := check()
		return out, cmp.Or(seeking.Fault, err)
	}
	if out, err := attempt(true); !errors.Is(err, genus.ErrLimit) {
		return out, err
	}
	return attempt(false)
}

// Memo keeps nothing that may rest on a quotient, since another claim might not have found it.
func (l *quotientLab) Memo(s engine.Sequence) *sync.Map {
	if kernel.NeedsQuotient(s) {
		return new(sync.Map)
	}
	return l.Lab.Memo(s)
}

func (l *quotientLab) Peek(s engine.Sequence, first, last int64) (engine.Values, error) {
	outcome := l.covering(s, last).Outcomes(s, last)
	if outcome == nil || first < 0 || last-first >= deepestPeek {
		return l.Lab.Peek(s, first, last)
	}
	var v []uint64
	for heap := first; heap <= last; heap++ {
		v = append(v, outcome(heap))
	}
	return engine.ReadOnly(first, v), nil
}

const deepestPeek = 1 << 24

func (l *quotientLab) covering(s engine.Sequence, last int64) kernel.Fact {
	for _, fact := range l.quotients {
		if fact.Outcomes(s, last) != nil {
			return fact
		}
	}
	return kernel.Fact{}
}

// reach seeks a quotient that covers the heaps up to last, unless the genus solver soon gives them.
func (l *quotientLab) reach(s engine.Sequence, last int64, isBrief bool) (kernel.Fact, error) {
	key := sought{s.Game, isBrief}
	if fact := l.covering(s, last); fact.IsTrue() || !kernel.NeedsQuotient(s) || isBrief && last <= l.Cost(s).Quick() {
		return fact, nil
	} else if l.stopped[key] != nil {
		return fact, l.stopped[key]
	}
	order := l.Budget().Limits().MaxOrder
	if isBrief {
		order = min(order, briefOrder)
	}
	solution, err := solveMisere(l.Lab, s.Game, misere.Goal{LastHeap: last, Period: true}, order)
	if ev := solution.Evidence; ev != nil {
		l.quotients, err = append(l.quotients, ev.Core.Fact), cmp.Or(ev.Fault, err)
	}
	fact := l.covering(s, last)
	if err == nil && !fact.IsTrue() {
		err = budget.Shortfall(fmt.Sprintf("the quotient that was found is not proved: %s", solution.Evidence.Open))
	}
	l.stopped[key] = err
	return fact, err
}

// Quotients lists those that were proved on the way.
func (ev *Evidence) Quotients() (proved []plan.Premise) {
	if l, ok := ev.lab.(*quotientLab); ok {
		for _, fact := range l.quotients {
			if fact.IsTrue() {
				proved = append(proved, premise{Fact: fact}.inPlan())
			}
		}
	}
	return proved
}

// wholeQuotient proves the quotient of all a game's heaps.
func (s searcher) wholeQuotient(game engine.Code) (kernel.Fact, error) {
	return s.Lab.(*quotientLab).reach(engine.Sequence{Game: game, Measure: engine.MisereOutcomes}, MaxMisereHeaps+1, s.isBrief)
}

// Quotient proves a quotient that gives a game's misère outcomes up to heap last. It finds
// none where the genus solver will do, and a brief search gives up at a small order.
func Quotient(lab Lab, of engine.Sequence, last int64, isBrief bool) (kernel.Fact, error) {
	return searcherOf(lab, of).Lab.(*quotientLab).reach(of, last, isBrief)
}
