package proof

import (
	"cmp"
	"errors"
	"math/big"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/budget"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/monoid"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/internal/search"
	"github.com/mexcheck/mexcheck/certificate/internal/word"
	"github.com/mexcheck/mexcheck/engine/genus"
)

// Finding is what was learnt beside a status. It is a *[LeastForm], *[Counterexample],
// *[TrueGenus], *[Monoid], *[Misjudged] or *[Unsolved].
type Finding interface{ store(*stored) }

// LeastForm is that of a relation or a formula that is true.
type LeastForm struct {
	Relation   *certificate.Relation // with e ≥ 0; nil for a formula
	Preperiod  *int64                // the first regular heap
	Exceptions []int64               // nil if they are not listed
	Word       string                // the whole sequence, such as 0(0011); empty if it climbs or is long
}

// Counterexample is the least heap at which a claim is wrong.
type Counterexample struct {
	Member    Member   `json:"member,omitempty"` // of a family
	Heap      *big.Int `json:"heap"`
	Expected  *big.Int `json:"expected"` // the claim's value
	Actual    *big.Int `json:"actual"`
	Confirmed bool     `json:"confirmed"` // an engine computed this heap
	// MaybeNotLeast says that a limit kept some part of the claim from being tested at every lower heap.
	MaybeNotLeast bool  `json:"maybe_not_least,omitzero"`
	Shift         int64 `json:"-"` // if not 0, the wrong values given for each heap n are those of n + Shift
}

// TrueGenus is that of a position whose genus was claimed.
type TrueGenus struct {
	Symbol     genus.Symbol
	Difference *Difference // nil if the symbol claimed is right
}

// Difference is the first place where a claimed genus is not the true one.
type Difference struct {
	Term     *int   `json:"term,omitzero"` // of the superscript, from 0; nil for the base
	Expected uint64 `json:"expected"`
	Actual   uint64 `json:"actual"`
}

// Monoid describes a misère quotient that was proved.
type Monoid struct {
	Order     int   `json:"order"`
	PSize     int   `json:"p_size"`
	StoppedAt int64 `json:"-"` // if not 0, a search for the whole quotient got only to this heap
}

// Misjudged is a sum whose misère outcome is not the one that a quotient claims.
// The claim is right about each of its options.
type Misjudged struct {
	Heaps     []int64 `json:"heaps"`   // rising
	Claimed   string  `json:"claimed"` // P if the second player wins, and N if the first
	Actual    string  `json:"actual"`
	Confirmed bool    `json:"confirmed"` // the genus solver played it out
	// MaybeNotLeast says that the monoid had no table, so that only small sums were tried.
	MaybeNotLeast bool  `json:"maybe_not_least,omitzero"`
	Shift         int64 `json:"-"` // -1 if the words are right from heap 0, and not from heap 1
}

// Unsolved says how far a search went, and the largest value that it met.
type Unsolved struct {
	Searched int64  `json:"-"`        // the heaps that were computed
	Sequence string `json:"sequence"` // G, H or W; a search with a pass goes no further than G if that does not settle
	Largest  uint64 `json:"value"`
	Heap     int64  `json:"heap"` // the first that has it
	Fits     bool   `json:"-"`    // a relation or a formula fits that sequence, but did not settle the game
}

// Found returns a result's finding if it is of this type, or else nil.
func Found[F any](r Result) *F {
	finding, _ := any(r.Finding).(*F)
	return finding
}

// Counterexample is the result's, or nil.
func (r Result) Counterexample() *Counterexample { return Found[Counterexample](r) }

// Least is the least relation that the result found, or nil.
func (r Result) Least() *certificate.Relation {
	return cmp.Or(Found[LeastForm](r), &LeastForm{}).Relation
}

// Searched is the heap at which a search stopped without solving its game, or 0.
func (r Result) Searched() int64 {
	return max(cmp.Or(Found[Unsolved](r), &Unsolved{}).Searched, cmp.Or(Found[Monoid](r), &Monoid{}).StoppedAt)
}

// Proof is how the kernel came to prove or refute a claim, as data that package coq prints.
type Proof struct {
	// Plan decided the claim's core, or found its counterexample. For a relation
	// without an e, it proved the sequence's own, which is Own.
	Plan plan.Plan
	Own  certificate.Relation
	// Quotients were proved on the way, and may have given misère outcomes.
	Quotients []plan.Premise
	// IsLeast is set if the claim had to be in its least form, and is.
	IsLeast bool
	// Of a false claim: the part that is false, and the heap where it fails, if that is known.
	FalsePart    kernel.Part
	Heap         *big.Int
	IsMiscounted bool // of its exceptions, only the count is wrong
	// Members is for package coq to fill, with the results on which that of a family rests.
	Members []Result

	verdict kernel.Verdict
}

// describe gives a result that has its status the finding and the proof. All that they say of the game is from the verdict's facts.
func (r *Result) describe(l *lab, verdict kernel.Verdict, ev *search.Evidence, maybeNotLeast bool) (err error) {
	claim, core := certificate.Meaning(r.Certificate.Claim), verdict.Core()
	part, falsehood := verdict.Falsehood()
	actual, listed, _ := verdict.Exceptions()
	if r.Status == Proved || r.Status == Refuted {
		r.Proof = &Proof{Plan: core.Plan(), Quotients: ev.Quotients(), IsLeast: verdict.PassesAsLeast(), FalsePart: part, verdict: verdict}
		if c, ok := claim.(certificate.Regularity); ok && c.AnyPreperiod {
			r.Proof.Plan, r.Proof.Own = ev.Core.Fact.Plan(), ev.Core.Fact.Relation()
		} else if core.IsFalse() {
			r.Proof.Plan = refutingPlan(core.Plan(), ev.Core)
		}
	}
	if r.Status == Refuted {
		if at := falsehood.Counterexample(); at != nil {
			r.Proof.Heap, r.Finding = at.Heap, &Counterexample{nil, at.Heap, at.Expected, at.Actual, at.Computed, maybeNotLeast, ev.Shift}
		} else if at := ev.Break.Counterexample(); at != nil {
			r.Proof.Heap = at.Heap
		} else if part == kernel.Exceptions {
			r.Proof.Heap, r.Proof.IsMiscounted = big.NewInt(listed.WrongAt), !listed.IsFalse()
		}
	}

	form, _ := verdict.Least()
	isShown := form.IsTrue() && (r.Status == Proved || r.Status == Rejected)
	switch c := claim.(type) {
	case certificate.Regularity:
		if isShown {
			relation := form.Relation()
			least := &LeastForm{Relation: new(relation.FromZero()), Preperiod: new(relation.E + 1)}
			if heaps := actual.Exceptions(); relation.E <= budget.LongWork && len(heaps) <= search.MaxListedExceptions {
				least.Exceptions = heaps
			}
			if prefix, block := form.Word(); block != nil {
				least.Word = word.Spell(prefix, block)
			}
			r.Finding = least
		}
	case certificate.Formula:
		if isShown {
			r.Finding = &LeastForm{Preperiod: new(form.Claim().(certificate.Formula).E + 1)}
		}
	case certificate.Genus:
		if actual, ok := core.Genus(); ok {
			r.Finding = &TrueGenus{actual, firstDifference(c.Symbol, actual)}
		}
	case certificate.Quotient:
		if table, ok := core.MisereTable(); ok && r.Status == Proved {
			order, inP := table.Size()
			r.Finding = &Monoid{Order: order, PSize: inP}
		} else if wrong, ok := core.Misjudged(); ok {
			r.Finding, err = confirm(l, c, wrong, &Misjudged{MaybeNotLeast: core.Plan().(plan.Quotient).Order == 0, Shift: ev.Shift})
		}
	}
	return err
}

// refutingPlan prefers the automaton or the law that found a counterexample to the scan that confirmed it, which may be far longer.
func refutingPlan(confirmed plan.Plan, found search.Inquiry) plan.Plan {
	if _, isAutomaton := found.Rule.(plan.Automaton); isAutomaton && found.Run != nil {
		return found.Run.Plan
	} else if _, isZeros := found.Rule.(plan.Zeros); isZeros {
		return found.Rule
	} else if transfer, ok := confirmed.(plan.Transfer); ok && found.Obeyed != nil {
		transfer.Moved = refutingPlan(transfer.Moved, *found.Obeyed)
		return transfer
	}
	return confirmed
}

func firstDifference(claimed, actual genus.Symbol) *Difference {
	if claimed.Base() != actual.Base() {
		return &Difference{Expected: claimed.Base(), Actual: actual.Base()}
	} else if claimed == actual {
		return nil
	}
	term, _ := claimed.FirstDifference(actual)
	return &Difference{Term: &term, Expected: claimed.Term(term), Actual: actual.Term(term)}
}

// confirmingPositions keeps a second opinion from costing much more than the refutation.
const confirmingPositions = 200_000

// confirm has the genus solver, which shares no code with the transition test, play out a misjudged sum.
func confirm(l *lab, c certificate.Quotient, wrong monoid.Misjudged, m *Misjudged) (*Misjudged, error) {
	m.Heaps, m.Claimed, m.Actual = append([]int64{}, wrong.Sum...), "N", "P"
	if slices.Reverse(m.Heaps); wrong.ClaimedP {
		m.Claimed, m.Actual = "P", "N"
	}
	var heaps []genus.Heap
	for _, heap := range m.Heaps {
		heaps = append(heaps, genus.Heap{Game: c.Game, Size: uint64(heap)})
	}
	solver := genus.NewSolver(min(l.session.Limits().MaxPositions, confirmingPositions))
	symbol, err := solver.Genus(l.session.Context(), genus.Sum(heaps...))
	if m.Confirmed = err == nil; m.Confirmed && (symbol.Term(0) == 0) == wrong.ClaimedP {
		return nil, errors.New("the genus solver and the transition test disagree about " + genus.Sum(heaps...).String())
	}
	return m, nil
}
