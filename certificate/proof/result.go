package proof

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/explain"
	"github.com/mexcheck/mexcheck/engine"
)

// Status is what became of a record.
type Status string

// The statuses. Only Proved passes.
const (
	Proved    Status = "proved"    // true for every heap
	Refuted   Status = "refuted"   // false
	Rejected  Status = "rejected"  // a condition fails, and no counterexample was found
	Undecided Status = "undecided" // no condition fails, but a limit was reached or no rule applies
	Invalid   Status = "invalid"   // not a certificate
	Unclaimed Status = "unclaimed" // a table's row that claims nothing
)

// Verdict is a status as a gate sees it.
type Verdict string

// The verdicts.
const (
	Pass Verdict = "pass"
	Fail Verdict = "fail"
	None Verdict = "none"
)

// Verdict is Pass for Proved, None for Unclaimed, and Fail for anything else.
func (s Status) Verdict() Verdict {
	switch s {
	case Proved:
		return Pass
	case Unclaimed:
		return None
	}
	return Fail
}

// Check is one condition: its Name, whether it is OK, the Detail in words, the
// largest n of its window (Through), and the Heap where it fails.
type Check = explain.Check

// Result is the judgement of one record. SPEC.md describes its JSON.
type Result struct {
	Status  Status
	Verdict Verdict
	Message string

	// The record's labels, and where it was read.
	ID, Source, Input string
	Line              int
	Record            string   // the start of its text, if it is invalid; JSON leaves it out
	LacksPass         bool     // it is invalid for not saying whether there is a pass; JSON leaves that out
	UnknownColumns    []string // of its table: they were not checked, and the run does not pass

	Certificate *certificate.Certificate // nil if the record is invalid
	Derivation
	Checks   []Check
	Finding  Finding                  // may be nil
	Family   *Family                  // nil unless the claim is one
	Repaired *certificate.Certificate // a certificate that passes, near to one that does not
	Proof    *Proof                   // of a Proved or Refuted result, unless it was read back
}

// Derivation says how a result was reached.
type Derivation struct {
	PassRule engine.Pass // which pass is meant, if there is one
	Method   certificate.Method
	Lemma    string // a shorter window that the proof used
	Engine   Engine
	Lifted   *certificate.Certificate // to which the rule was applied, if that is not the claim
	Search   *Search
	Segments *Segments // that were checked between waypoints
	Resumed  bool      // it rests on work that was read back from a folder, and trusted
}

// Search describes a run of the carry automaton.
type Search struct {
	Nodes      int64                 `json:"nodes"`
	Heaps      int64                 `json:"heaps"`               // it started from the values up to this heap
	Underlying *certificate.Relation `json:"underlying,omitzero"` // G's, proved first, for a game with a pass
}

// InvalidResult is the result of a record that is not a certificate.
func InvalidResult(cause error) Result {
	return Result{Status: Invalid, Verdict: Fail, Message: cause.Error(), LacksPass: certificate.LacksPass(cause), Checks: []Check{}}
}
