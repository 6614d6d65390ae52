package kernel

import (
	"math/big"
	"reflect"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/monoid"
	"github.com/mexcheck/mexcheck/engine/genus"
)

// Fact says that one claim is true, or that it is false. The zero Fact says nothing.
type Fact struct {
	claim          any // a certificate.Claim, or a part of one that is no claim by itself
	holds          bool
	counterexample *Counterexample
	plan           plan.Plan
	isLeast        bool // the claim is its sequence's least form
}

func proved(claim any, p plan.Plan) Fact { return Fact{claim: claim, holds: true, plan: p} }

func refuted(claim any, p plan.Plan, at *Counterexample) Fact {
	return Fact{claim: claim, counterexample: at, plan: p}
}

// IsTrue reports whether the fact says that its claim is true.
func (f Fact) IsTrue() bool { return f.holds }

// IsFalse reports whether the fact says that its claim is false.
func (f Fact) IsFalse() bool { return f.claim != nil && !f.holds }

// Proves reports whether the fact is that this very claim is true.
func (f Fact) Proves(claim certificate.Claim) bool { return f.IsTrue() && f.isAbout(claim) }

// Refutes reports whether the fact is that this very claim is false.
func (f Fact) Refutes(claim certificate.Claim) bool { return f.IsFalse() && f.isAbout(claim) }

func (f Fact) isAbout(claim any) bool { return reflect.DeepEqual(f.claim, claim) }

// Counterexample is where a false claim fails, if that is at a heap's value.
func (f Fact) Counterexample() *Counterexample { return f.counterexample }

// Plan is the plan that gave the fact, or the part of its claim that decided
// it. It is nil for a fact that was drawn from other facts alone.
func (f Fact) Plan() plan.Plan { return f.plan }

// Relation is that of a fact about a regularity.
func (f Fact) Relation() certificate.Relation {
	c, _ := f.claim.(certificate.Regularity)
	return c.Relation
}

// Counterexample is a heap whose value is not the claim's.
type Counterexample struct {
	Heap, Expected, Actual *big.Int
	Computed               bool // by an engine, and not only by the automaton
}

func computed(heap int64, expected, actual uint64) *Counterexample {
	return &Counterexample{big.NewInt(heap), new(big.Int).SetUint64(expected), new(big.Int).SetUint64(actual), true}
}

// Outcome is what a rule found. Only its facts decide anything; the rest is to be shown.
type Outcome struct {
	Fact  Fact // about the claim
	Least Fact // the sequence's least form, if the rule came by it

	Conditions []Condition
	Through    int64        // a relation was compared with the values for e < n ≤ Through
	Nodes      int64        // that the automaton visited
	Genus      genus.Symbol // the true one
	Quotient   *monoid.Finding
}

// Condition is one hypothesis of a rule.
type Condition struct {
	Name    string
	OK      bool
	Through *int64   // the end of the window of n, if it scans one
	Heap    *int64   // where it fails, if it fails at a heap
	Found   []uint64 // the values that decided it
}

func allHold(conditions []Condition) bool {
	return !slices.ContainsFunc(conditions, func(c Condition) bool { return !c.OK })
}

// provedIf adds a rule's conditions to a scan, and proves the claim if nothing fails.
func (scanned Outcome) provedIf(c certificate.Regularity, p plan.Plan, conditions ...Condition) Outcome {
	scanned.Conditions = conditions
	if !scanned.Fact.IsFalse() && allHold(conditions) {
		scanned.Fact = proved(c, p)
	}
	return scanned
}

// Bare is the claim that a sequence satisfies a relation, and nothing more.
func Bare(s engine.Sequence, r certificate.Relation) certificate.Regularity {
	if r.Residues == nil {
		r.Residues = []int64{}
	}
	return certificate.Regularity{Game: s.Game, WithPass: s.WithPass, PassRule: s.PassRule, Relation: r, Method: certificate.Auto}
}

// Plain is the sequence G of the same game.
func Plain(s engine.Sequence) engine.Sequence { return engine.Sequence{Game: s.Game} }
