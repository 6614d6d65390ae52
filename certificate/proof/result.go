package proof

import (
	"math/big"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/proof/internal/window"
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

// Methods that a result may name, and a certificate may not.
const (
	Scan        certificate.Method = "scan"  // values were compared, and no rule was applied
	GenusSearch certificate.Method = "genus" // the genus was computed from the position's options

	AllButWindow  certificate.Method = "all-but-window"
	OneTimeWindow certificate.Method = "one-time-window"
)

// Check is one condition: its Name, whether it is OK, the Detail in words, the
// largest n of its window (Through), and the Heap where it fails.
type Check = window.Check

// Result is the judgement of one record. SPEC.md describes each field.
type Result struct {
	Status  Status  `json:"status"`
	Verdict Verdict `json:"verdict"`
	ID      string  `json:"id,omitzero"`
	Source  string  `json:"source,omitzero"`
	Input   string  `json:"input,omitzero"`
	Line    int     `json:"line,omitzero"`
	Message string  `json:"message,omitzero"`

	Certificate *certificate.Certificate `json:"certificate,omitzero"`
	PassRule    engine.PassRule          `json:"pass_rule,omitzero"` // which pass is meant, if there is one
	Method      certificate.Method       `json:"method,omitzero"`
	Lemma       string                   `json:"lemma,omitzero"` // a shorter window that the proof used
	Engine      Engine                   `json:"engine,omitzero"`
	Checks      []Check                  `json:"checks"`

	Least           *certificate.Relation    `json:"least,omitzero"`
	LeastPreperiod  *int64                   `json:"least_preperiod,omitzero"`  // the first regular heap
	LeastExceptions []int64                  `json:"least_exceptions,omitzero"` // nil if they are not listed
	Counterexample  *Counterexample          `json:"counterexample,omitzero"`
	Lifted          *certificate.Certificate `json:"lifted,omitzero"`
	Repaired        *certificate.Certificate `json:"repaired,omitzero"`
	Search          *Search                  `json:"search,omitzero"`
	Shift           int64                    `json:"shift,omitzero"` // wrong values given for each heap n are those of n + Shift

	Searched int64    `json:"searched,omitzero"` // the heaps that were computed, of a game that was not solved
	Largest  *Largest `json:"largest,omitzero"`

	Genus      string      `json:"genus,omitzero"`
	Tame       *bool       `json:"tame,omitzero"`
	Difference *Difference `json:"difference,omitzero"`

	Quotient  *QuotientSize `json:"quotient,omitzero"`
	Misjudged *Misjudged    `json:"misjudged,omitzero"`

	Segments *Segments `json:"segments,omitzero"` // that were checked between waypoints
	Resumed  bool      `json:"resumed,omitzero"`  // it rests on work that was read back from a folder, and trusted

	UnknownColumns []string `json:"unknown_columns,omitempty"` // of its table: they were not checked, and the run does not pass
}

// Counterexample is the least heap at which a claim is wrong.
type Counterexample struct {
	Heap      *big.Int `json:"heap"`
	Expected  *big.Int `json:"expected"` // the claim's value
	Actual    *big.Int `json:"actual"`
	Confirmed bool     `json:"confirmed"` // an engine computed this heap

	// MaybeNotLeast says that a limit kept some part of the claim from being tested at every lower heap.
	MaybeNotLeast bool `json:"maybe_not_least,omitzero"`
}

// Same reports whether two counterexamples, either of which may be nil, state the same fact.
func (c *Counterexample) Same(other *Counterexample) bool {
	if c == nil || other == nil {
		return c == other
	}
	return c.fact() == other.fact()
}

func (c *Counterexample) fact() [3]string {
	return [3]string{c.Heap.String(), c.Expected.String(), c.Actual.String()}
}

func counterexample(at *kernel.Counterexample) *Counterexample {
	if at == nil {
		return nil
	}
	return &Counterexample{Heap: at.Heap, Expected: at.Expected, Actual: at.Actual, Confirmed: at.Computed}
}

// Largest is the largest value that a search met.
type Largest struct {
	Sequence string `json:"sequence"` // G or H; a search with a pass goes no further than G if that does not settle
	Value    uint64 `json:"value"`
	Heap     int64  `json:"heap"` // the first that has it
}

// Search describes a run of the carry automaton.
type Search struct {
	Nodes      int64                 `json:"nodes"`
	Heaps      int64                 `json:"heaps"`               // it started from the values up to this heap
	Underlying *certificate.Relation `json:"underlying,omitzero"` // G's, proved first, for a game with a pass
}

// Difference is the first place where a claimed genus is not the true one.
type Difference struct {
	Term     *int   `json:"term,omitzero"` // of the superscript, from 0; nil for the base
	Expected uint64 `json:"expected"`
	Actual   uint64 `json:"actual"`
}

// InvalidResult is the result of a record that is not a certificate.
func InvalidResult(cause error) Result {
	return Result{Status: Invalid, Verdict: Fail, Message: cause.Error(), Checks: []Check{}}
}
