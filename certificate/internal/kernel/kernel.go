// Package kernel is the only code that can make a [Fact].
//
// It promises that if its [Source] gives true values, then every Fact is true,
// whatever plans it is given. A plan with zeros, negatives or overflowing
// numbers, or one meant for another game, ends in an error or in no Fact. It
// cannot prove a false claim or refute a true one. The counterexample in a Fact
// about a relation, or about printed values, is the least.
//
// Each file holds one rule, which SPEC.md states and proves. A rule tests its
// preconditions, reads its window of values, and returns an [Outcome]: a Fact,
// or the conditions that failed. A rule that builds on another takes that one's
// Fact. Nothing here searches, words a finding, or touches a file or a clock.
//
// A new rule is a type in package plan, a file here, and a line in [Check].
// A new kind of claim also needs a case in package proof, which has a strategy
// propose plans and package explain word the outcome.
package kernel

import (
	"context"
	"errors"
	"fmt"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/formula"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/automaton"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/monoid"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/genus"
)

// Source is the engines, within the limits on one certificate. It is trusted,
// and is never told a claim. Past a limit it returns an error, and never less
// than it was asked for.
type Source interface {
	// Values returns v(0..last), and Span v(first..last). Neither may be changed.
	Values(s engine.Sequence, last int64) ([]uint64, error)
	Span(s engine.Sequence, first, last int64) ([]uint64, error)

	// Trail serves a finite octal code without a pass. The caller means to go to about heap goal.
	Trail(s engine.Sequence, goal int64) (Trail, error)

	Genus(genus.Position) (genus.Symbol, error)

	// Parse reads the text of a formula. It is trusted as the readers are.
	Parse(text string) (*formula.Expr, error)

	// Budget bounds the work of a rule that does more than read values.
	Budget() (context.Context, automaton.Limits)
	QuotientBudget(engine.Code) (context.Context, monoid.Limits)
}

// ErrPlan is wrapped by the error for a plan whose rule does not cover the claim.
var ErrPlan = errors.New("the plan does not meet its rule's preconditions")

func needs(precondition string) error { return fmt.Errorf("%w: it needs %s", ErrPlan, precondition) }

// Check follows a plan. A rule for relations judges a regularity's [Bare]
// relation only; [Conjoin] judges the whole. A lemma that a known fact proves
// is not proved again. With an error there is no Fact, but the outcome may say
// what was done.
func Check(source Source, claim certificate.Claim, p plan.Plan, known ...Fact) (Outcome, error) {
	return checker{source, known}.check(claim, p)
}

// checker's methods are the rules.
type checker struct {
	Source
	known []Fact
}

func (k checker) check(claim certificate.Claim, p plan.Plan) (Outcome, error) {
	if c, ok := claim.(certificate.Regularity); ok {
		if c.AnyPreperiod {
			return Outcome{}, needs("an e")
		}
		claim = Bare(c.Sequence(), c.Relation)
	}
	if err := (certificate.Certificate{Claim: claim}).Validate(); err != nil {
		return Outcome{}, needs("a valid claim: " + err.Error())
	}
	if c, ok := claim.(certificate.Formula); ok {
		return k.formula(c, p)
	}
	switch p := p.(type) {
	case plan.Scan:
		return apply(k.scan, claim, p)
	case plan.GuySmith:
		return apply(k.guySmith, claim, p)
	case plan.ShorterWindow:
		return apply(k.shorterWindow, claim, p)
	case plan.AllButWindow:
		return apply(k.allButWindow, claim, p)
	case plan.OneTimeWindow:
		return apply(k.oneTimeWindow, claim, p)
	case plan.Corollary1:
		return apply(k.corollary1, claim, p)
	case plan.Theorem1:
		return apply(k.theorem1, claim, p)
	case plan.Lifting:
		return apply(k.lifting, claim, p)
	case plan.Automaton:
		return apply(k.automaton, claim, p)
	case plan.Compare:
		return apply(k.compare, claim, p)
	case plan.Quotient:
		return apply(k.quotient, claim, p)
	case plan.Genus:
		return apply(k.genus, claim, p)
	}
	return Outcome{}, needs("a rule")
}

func apply[C certificate.Claim, P plan.Plan](rule func(C, P) (Outcome, error), claim certificate.Claim, p P) (Outcome, error) {
	if c, ok := claim.(C); ok {
		return rule(c, p)
	}
	return Outcome{}, needs("another kind of claim")
}

// lemma returns nil only if the lemma's relation is proved of the sequence.
func (k checker) lemma(s engine.Sequence, l *plan.Lemma) error {
	if l == nil {
		return needs("a lemma")
	}
	claim := Bare(s, l.Relation)
	for _, fact := range k.known {
		if fact.Proves(claim) {
			return nil
		}
	}
	out, err := k.check(claim, l.Plan)
	if err == nil && !out.Fact.Proves(claim) {
		return needs("its lemma to be proved")
	}
	return err
}
