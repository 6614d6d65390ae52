package kernel

import (
	"math/big"
	"reflect"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
)

// Fact says that one claim is true, or that it is false. The zero Fact says
// nothing. Its methods give out copies, so nothing can change what it says.
type Fact struct {
	origin  *Kernel
	claim   any // a certificate.Claim, or something of its exceptions
	holds   bool
	isLeast bool // the claim is in its least form
	found   any  // what else the rule learnt, such as a *Counterexample or the true genus
	plan    plan.Plan
	basis   Basis
}

func proved(claim any, p plan.Plan) Fact { return Fact{claim: claim, holds: true, plan: p} }

func refuted(claim any, p plan.Plan, found any) Fact {
	return Fact{claim: claim, found: found, plan: p}
}

// IsTrue reports whether the fact says that its claim is true.
func (f Fact) IsTrue() bool { return f.holds }

// IsFalse reports whether the fact says that its claim is false.
func (f Fact) IsFalse() bool { return f.claim != nil && !f.holds }

// IsSettled reports whether the fact says anything.
func (f Fact) IsSettled() bool { return f.claim != nil }

// Plan is the plan that gave the fact. It is only a hint of how to prove it again.
func (f Fact) Plan() plan.Plan { return f.plan }

// Claim is what the fact is about, or nil.
func (f Fact) Claim() certificate.Claim {
	if claim, ok := f.claim.(certificate.Claim); ok {
		return certificate.Clone(claim)
	}
	return nil
}

// Relation is that of a fact about a regularity.
func (f Fact) Relation() certificate.Relation {
	c, _ := f.claim.(certificate.Regularity)
	c.Relation.Residues = slices.Clone(c.Relation.Residues)
	return c.Relation
}

// Counterexample is where a false claim fails, if that is at a heap's value.
func (f Fact) Counterexample() *Counterexample {
	at, ok := f.found.(*Counterexample)
	if !ok {
		return nil
	}
	return &Counterexample{new(big.Int).Set(at.Heap), new(big.Int).Set(at.Expected), new(big.Int).Set(at.Actual), at.Computed}
}

// isAbout takes a part of a claim, as [certificate.Claim.Parts] gives it.
func (f *Fact) isAbout(part certificate.Claim) bool {
	if ours, ok := f.claim.(certificate.Regularity); ok { // the usual case is spared reflection
		theirs, ok := part.(certificate.Regularity)
		return ok && ours.Sequence == theirs.Sequence && ours.AnyPreperiod == theirs.AnyPreperiod && ours.Relation.Equal(theirs.Relation)
	}
	return f.claim != nil && reflect.DeepEqual(f.claim, part)
}

// about returns the first of the facts that is about a part of a claim.
func about(part certificate.Claim, facts []Fact) (found Fact, err error) {
	for i := range facts {
		switch fact := &facts[i]; {
		case found.claim != nil && found.holds == fact.holds || !fact.isAbout(part):
		case found.claim == nil:
			found = *fact
		default:
			return Fact{}, ErrContradiction
		}
	}
	return found, nil
}

// Counterexample is a heap whose value is not the claim's.
type Counterexample struct {
	Heap, Expected, Actual *big.Int
	Computed               bool // by an engine, and not only by the automaton
}

func computed(heap int64, expected, actual uint64) *Counterexample {
	return &Counterexample{big.NewInt(heap), new(big.Int).SetUint64(expected), new(big.Int).SetUint64(actual), true}
}

// Basis is what a fact rests on, beside the rules and the reference engine.
type Basis struct {
	Fast    bool // the fast engine
	Resumed bool // work that was read back from a checkpoint
	// Assumed is the segments that a shard takes for granted. Only [Verdict.Discharge] takes it away.
	Assumed Link
}

func (b Basis) with(other Basis) Basis {
	b.Fast, b.Resumed = b.Fast || other.Fast, b.Resumed || other.Resumed
	switch {
	case b.Assumed == Link{}:
		b.Assumed = other.Assumed
	case other.Assumed != Link{} && other.Assumed != b.Assumed:
		b.Assumed = Link{From: 1} // no links chain to this
	}
	return b
}
