package proof

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/internal/presentation"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/explain"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/kernel/quotient"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/strategy/misere"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/values"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/genus"
)

// The default and the highest value of [Options.MaxOrder].
const (
	DefaultMaxOrder = 4096
	HighestMaxOrder = quotient.HighestOrder
)

// TransitionTest is the method of a result about a misère quotient.
const TransitionTest certificate.Method = "transitions"

// QuotientSize describes a misère quotient that was proved.
type QuotientSize struct {
	Order int `json:"order"`
	PSize int `json:"p_size"`
}

// Misjudged is a sum whose misère outcome is not the one that a quotient claims.
// The claim is right about each of its options.
type Misjudged struct {
	Heaps     []int64 `json:"heaps"`   // rising
	Claimed   string  `json:"claimed"` // P if the second player wins, and N if the first
	Actual    string  `json:"actual"`
	Confirmed bool    `json:"confirmed"` // the genus solver played it out

	// MaybeNotLeast says that the monoid had no table, so that only small sums were tried.
	MaybeNotLeast bool `json:"maybe_not_least,omitzero"`
}

// judgeQuotient also returns what the kernel found, which is nil if a limit stopped it.
func (v *Verifier) judgeQuotient(session *values.Session, c certificate.Quotient) (judgement, *quotient.Finding, error) {
	out, err := kernel.Check(session, c, plan.Quotient{})
	open, stoppedShort := session.AsShortfall(err)
	if err != nil && !stoppedShort {
		return judgement{}, nil, err
	}
	solution, err := presentation.ParseSolution(c.Presentation, c.PSet, c.Pretending, c.E, c.P)
	checks, found := explain.Quotient(c, solution.Presentation, out), out.Quotient
	var repaired *certificate.Certificate
	if found != nil && found.Misjudged == nil {
		if !found.Holds() {
			repaired = reduced(session, c.Game, solution, *found)
		} else if v.requireLeast && c.P > 0 {
			least := c
			least.E, least.P = misere.LeastPeriod(found.Phi, c.E, c.P)
			checks = append(checks, Check{Name: "least", OK: least.E == c.E && least.P == c.P,
				Detail: fmt.Sprintf("the least form has e = %d and p = %d", least.E, least.P)})
			repaired = &certificate.Certificate{Claim: least}
		}
	}
	shifted := found != nil && found.Misjudged != nil && fitsFromHeapZero(session, c)
	if shifted {
		checks[0].Detail += "; the words fit the game shifted by one heap: if the first is that of heap 0, as MisereSolver prints them, give values_from 0"
	}
	j := decide(c, out.Fact, checks, open)
	if shifted {
		j.Shift = -1
	}
	switch j.Method = TransitionTest; j.Status {
	case Proved:
		j.Quotient = &QuotientSize{Order: found.Monoid.Order()}
		for _, inP := range found.Monoid.InP {
			if inP {
				j.Quotient.PSize++
			}
		}
	case Rejected:
		j.Repaired = repaired
	case Refuted:
		j.Misjudged, err = confirm(session, c.Game, *found)
	}
	return j, found, err
}

// fitsFromHeapZero reports whether a claim would judge every sum rightly if its first word were that of heap 0.
func fitsFromHeapZero(session *values.Session, c certificate.Quotient) bool {
	first := c.Pretending[0]
	if c.Pretending = c.Pretending[1:]; first != "1" || (certificate.Certificate{Claim: c}).Validate() != nil {
		return false
	}
	out, err := kernel.Check(session, c, plan.Quotient{})
	return err == nil && out.Quotient != nil && out.Quotient.Misjudged == nil
}

// reduced returns the quotient behind a claim whose outcomes are right, if the kernel proves it.
func reduced(session *values.Session, game engine.Code, claim presentation.Solution, found quotient.Finding) *certificate.Certificate {
	c := quotientClaim(game, misere.Reduce(claim, found))
	if out, _ := kernel.Check(session, c, plan.Quotient{}); !out.Fact.Proves(c) {
		return nil
	}
	return &certificate.Certificate{Claim: c}
}

func quotientClaim(game engine.Code, s presentation.Solution) certificate.Quotient {
	return certificate.Quotient{
		Game: game, Presentation: s.String(), PSet: s.SpellAll(s.PSet), Pretending: s.SpellAll(s.Pretending), E: s.E, P: s.P,
	}
}

// confirmingPositions keeps a second opinion from costing much more than the refutation.
const confirmingPositions = 200_000

// confirm has the genus solver, which shares no code with the transition test, play out a misjudged sum.
func confirm(session *values.Session, game engine.Code, found quotient.Finding) (*Misjudged, error) {
	wrong := found.Misjudged
	m := &Misjudged{Heaps: append([]int64{}, wrong.Sum...), Claimed: "N", Actual: "P", MaybeNotLeast: found.Monoid.Order() == 0}
	if slices.Reverse(m.Heaps); wrong.ClaimedP {
		m.Claimed, m.Actual = "P", "N"
	}
	var heaps []genus.Heap
	for _, heap := range m.Heaps {
		heaps = append(heaps, genus.Heap{Game: game, Size: uint64(heap)})
	}
	symbol, err := genus.NewSolver(min(session.MaxPositions, confirmingPositions)).Genus(session.Context(), genus.Sum(heaps...))
	if m.Confirmed = err == nil; m.Confirmed && (symbol.Term(0) == 0) == wrong.ClaimedP {
		return nil, errors.New("the genus solver and the transition test disagree about " + genus.Sum(heaps...).String())
	}
	return m, nil
}
