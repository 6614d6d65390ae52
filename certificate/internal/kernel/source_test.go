package kernel

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/formula/formulatest"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/automaton"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/monoid"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/genus"
	"github.com/mexcheck/mexcheck/internal/testkit/bruteforce"
)

var errPastLimit = errors.New("past the values that the test holds")

// listed is a Source whose values are given, true or not.
type listed struct {
	G, H  []uint64
	reach int64
	basis Basis
	read  int64 // the last heap that was asked for
}

func (l *listed) Values(s engine.Sequence, last int64) ([]uint64, error) {
	v := l.G
	if s.WithPass() {
		v = l.H
	}
	if last >= int64(len(v)) {
		return nil, errPastLimit
	}
	l.read = max(l.read, last)
	return v[: last+1 : last+1], nil
}

func (l *listed) Span(s engine.Sequence, first, last int64) ([]uint64, error) {
	v, err := l.Values(s, last)
	if err != nil {
		return nil, err
	}
	return v[first:], nil
}

func (*listed) Genus(position genus.Position) (genus.Symbol, error) {
	return genus.NewSolver(10000).Genus(context.Background(), position)
}

func (l *listed) Lookup(s engine.Sequence, last int64) (func(int64) uint64, error) {
	v, err := l.Values(s, last)
	return func(heap int64) uint64 { return v[heap] }, err
}

func (l *listed) Basis() Basis { return l.basis }

func (*listed) QuotientLimits(engine.Code) (context.Context, monoid.Limits) {
	return context.Background(), monoid.Limits{Order: 100, Heaps: 1000, Bytes: 1 << 20}
}

func (*listed) AutomatonLimits() (context.Context, automaton.Limits) {
	return context.Background(), automaton.Limits{Nodes: 3000, Bytes: 1 << 22}
}

// trueValues holds a sequence's values, and those of its G, from the reference engine.
func trueValues(t testing.TB, s engine.Sequence, last int) *listed {
	t.Helper()
	reference := engine.NewReference(s.Game, s.Pass)
	G, errG := reference.Values(t.Context(), false, last)
	H, errH := reference.Values(t.Context(), s.WithPass(), last)
	if err := errors.Join(errG, errH); err != nil {
		t.Fatal(err)
	}
	return &listed{G: slices.Clone(G), H: slices.Clone(H), reach: int64(last)}
}

func plain(t testing.TB, game string) engine.Sequence {
	return engine.Sequence{Game: bruteforce.Code(t, game)}
}

func withPass(t testing.TB, game string, rule engine.Pass) engine.Sequence {
	return engine.Sequence{Game: bruteforce.Code(t, game), Pass: rule}
}

var testKernel Kernel

func check(source Source, claim certificate.Claim, p plan.Plan, known ...Fact) (Outcome, error) {
	return testKernel.Over(source).Check(claim, p, known...)
}

func mustDecide(t testing.TB, goal Goal, facts ...Fact) Verdict {
	t.Helper()
	verdict, err := testKernel.Over(nil).Decide(goal, facts...)
	if err != nil {
		t.Fatal(err)
	}
	return verdict
}

func formulaOf(t testing.TB, s engine.Sequence, e int64, text string) certificate.Formula {
	return certificate.Formula{Sequence: s, E: e, Expression: formulatest.Parse(t, text)}
}

func mustCheck(t testing.TB, source Source, claim certificate.Claim, p plan.Plan, known ...Fact) Outcome {
	t.Helper()
	out, err := check(source, claim, p, known...)
	if err != nil {
		t.Fatalf("%s, %+v: %v", claim.Subject(), p, err)
	}
	return out
}

func failedNames(conditions []Condition) (names []string) {
	for _, c := range conditions {
		if !c.OK {
			names = append(names, c.Name)
		}
	}
	return names
}

func isTrue(r certificate.Relation, v []uint64) bool {
	heap, _ := bruteforce.Counterexample(r, v)
	return heap < 0
}

// spike returns so many zeros, but for one value at some heaps.
func spike(length int, value uint64, heaps ...int64) []uint64 {
	v := make([]uint64, length)
	for _, heap := range heaps {
		v[heap] = value
	}
	return v
}
