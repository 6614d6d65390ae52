// Package plan holds plans: plain data that says which rules to apply to a
// claim, and with which numbers. Anyone may write one, and nobody trusts it.
// The kernel follows a plan to a fact, and the Coq export prints it.
package plan

import "github.com/mexcheck/mexcheck/certificate"

// Plan is one of this package's types. Each is named for the kernel's rule.
type Plan interface{ isPlan() }

// Scan compares a relation with the values up to heap Last. It can only refute.
type Scan struct{ Last int64 }

// GuySmith decides a periodic claim about a finite code without a pass.
type GuySmith struct {
	OnePass bool  // read the values once, from a stream; only for an octal game
	RaiseTo int64 // in one pass: after a counterexample, try again with each e up to this
}

// ShorterWindow is GuySmith in one pass, which stops sooner if the engine's reach allows.
type ShorterWindow struct{ RaiseTo int64 }

// AllButWindow decides a claim about an all-but game without a pass, with S empty.
type AllButWindow struct{}

// OneTimeWindow proves a periodic claim about a finite code with the one-time pass.
type OneTimeWindow struct{}

// Corollary1 is Horrocks and Nowakowski's. It needs no h, and checks one that is given.
type Corollary1 struct{ H *int64 }

// Theorem1 is Horrocks and Nowakowski's.
type Theorem1 struct{ H int64 }

// Lifting proves a relation from its lift, whose e is E and whose p and s are M times the claim's.
type Lifting struct {
	E, M int64
	Lift Plan
}

// Automaton decides a relation by the carry automaton, on its lift to this E and P.
type Automaton struct {
	E, P       int64
	Underlying *Lemma // of G; needed exactly when there is a pass
}

// Lemma is a relation that a rule relies on, and the way to prove it.
type Lemma struct {
	Relation certificate.Relation
	Plan     Plan
}

// Compare tests printed values, as far as heap Last.
type Compare struct{ Last int64 }

// Genus computes a position's genus from its options.
type Genus struct{}

func (Scan) isPlan()          {}
func (GuySmith) isPlan()      {}
func (ShorterWindow) isPlan() {}
func (AllButWindow) isPlan()  {}
func (OneTimeWindow) isPlan() {}
func (Corollary1) isPlan()    {}
func (Theorem1) isPlan()      {}
func (Lifting) isPlan()       {}
func (Automaton) isPlan()     {}
func (Compare) isPlan()       {}
func (Genus) isPlan()         {}
