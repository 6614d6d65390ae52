package search

import (
	"fmt"
	"math"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/budget"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/search/guess"
	"github.com/mexcheck/mexcheck/engine"
)

// Solution is a claim that a search found, or how far one was sought.
type Solution struct {
	Claim    certificate.Claim // nil if none was found
	Evidence *Evidence         // of the claim, as investigating it gives them
	Survey   Survey
}

// Survey describes the values that a search computed.
type Survey struct {
	Of        engine.Sequence // G, if a search for H got no further
	Heaps     int64
	Largest   uint64
	LargestAt int64 // the first heap with that value
	Fits      bool  // some relation or formula fits them, and was not refuted
}

func (s *Survey) note(heap int64, value uint64) {
	if value > s.Largest {
		s.Largest, s.LargestAt = value, heap
	}
}

func (s Survey) nothing() string { return fmt.Sprint("no regularity was found up to heap ", s.Heaps) }

func (s Survey) largest() string {
	return fmt.Sprintf(" (the largest value is %d, first at heap %d): ", s.Largest, s.LargestAt)
}

// Fruitless is what a shortfall says of a search in which no relation fitted.
func (s Survey) Fruitless() string { return s.nothing() + s.largest() }

// Solve searches deeper until a sequence's least relation or a formula is proved, or a limit gives a shortfall.
func Solve(lab Lab, of engine.Sequence) (Solution, error) {
	s := searcherOf(lab, of)
	solution, err := s.solve(of)
	if err == nil {
		s.describe(kernel.Goal{Claim: solution.Claim, Least: true}, solution.Evidence)
	}
	return solution, err
}

func (s searcher) solve(of engine.Sequence) (Solution, error) {
	if of.Game.IsGrundys() {
		return Solution{Survey: Survey{Of: of}}, errGrundys
	}
	if of.WithPass() && !of.IsOutcomes() { // nothing can be proved of H unless G settles, which is cheaper to learn
		underlying, err := s.solve(of.Plain())
		if reason, stoppedShort := s.Budget().AsShortfall(underlying.needRelation(err)); stoppedShort {
			err = "every rule for a pass needs the game without it to be regular, and there " + reason
			underlying.Survey.Fits = underlying.Survey.Fits || underlying.Claim != nil
		}
		if err != nil {
			return Solution{Survey: underlying.Survey}, err
		}
	}
	v := solver{searcher: s, Solution: Solution{Survey: Survey{Of: of}}, most: s.limits().MaxHeaps}
	if of.IsOutcomes() && !of.IsSelfContained() {
		if err := v.fromLaw(); err != nil || v.Claim != nil {
			return v.Solution, err
		}
	}
	err := v.deepen()
	if reason, stoppedShort := s.Budget().AsShortfall(err); stoppedShort {
		found := v.Survey.nothing()
		v.Survey.Fits = v.unproved != nil || v.formulaOpen != ""
		if r := v.unproved; r != nil && len(r.Residues) == 0 {
			found = fmt.Sprintf("%s fits up to heap %d but is not proved", r, v.Survey.Heaps)
		} else if r != nil {
			found = fmt.Sprintf("a sapp relation with e = %d, p = %d, s = %d fits up to heap %d but is not proved", r.E, r.P, r.Saltus, v.Survey.Heaps)
		}
		err = budget.Shortfall(found+v.Survey.largest()) + reason + budget.Shortfall(v.formulaOpen)
	}
	return v.Solution, err
}

// needRelation turns a search that ended in a formula into a shortfall.
func (s Solution) needRelation(err error) error {
	if c, isFormula := s.Claim.(certificate.Formula); isFormula && err == nil {
		return budget.Shortfall(fmt.Sprintf("no relation was found, but the formula %.300s was proved for n > %d", c.Expression, c.E))
	}
	return err
}

type solver struct {
	Solution
	searcher
	most int64 // heaps

	refutedAt int64                 // what fits fewer heaps than this is known to be false
	unproved  *certificate.Relation // a limit stopped its proof

	lastGuess        guess.Guess
	formulaRefutedAt int64
	formulaOpen      string // what to add to a shortfall, if a limit stopped the proof of a formula
}

// storedSearch is the depth past which a sequence that has a trail is searched in it.
const storedSearch = 1 << 12

const errDeepEnough = budget.Shortfall("the limit on heaps was reached; raise --max-heaps")

// deepen fits a relation to twice as many values each time.
func (v *solver) deepen() error {
	defer v.Budget().Aim(v.most)()
	s := v.Survey.Of
	for heaps := min(64, v.most); ; heaps = min(kernel.Times(2, heaps), v.most) {
		if heaps > storedSearch && !v.isBrief && v.Cost(s).ForSearch().IsLong(v.most) {
			return v.deepenInStream()
		}
		all, err := v.Peek(s, 0, heaps)
		if err != nil {
			return err
		}
		for heap := v.Survey.Heaps; heap <= heaps; heap++ {
			v.Survey.note(heap, all.At(heap))
		}
		v.Survey.Heaps = heaps

		candidate, fits, err := Fit(v.Budget().Context(), s, all, math.MaxInt64)
		if err == nil && fits && heaps >= v.refutedAt {
			err = v.outrunOrProve(candidate, 2*heaps)
		}
		if err == nil && v.Claim == nil && !v.isBrief && !s.IsOutcomes() {
			err = v.tryFormula(all)
		}
		switch {
		case err != nil || v.Claim != nil:
			return err
		case heaps == v.most:
			return errDeepEnough
		}
	}
}

// outrunOrProve looks further first: patterns that end late are common, and cheaper to outrun than to search.
func (v *solver) outrunOrProve(r certificate.Relation, further int64) error {
	if s := v.Survey.Of; further <= v.Cost(s).ForSearch().Quick() {
		all, err := v.Peek(s, 0, further)
		if err != nil {
			return err
		}
		for n := v.Survey.Heaps - r.P + 1; n+r.P <= further; n++ {
			if all.At(n+r.P) != all.At(n)+r.Step(n) {
				return nil
			}
		}
	}
	return v.prove(r)
}

// prove makes the candidate's least form the solution if it is true. If it is false, the search goes on.
func (v *solver) prove(candidate certificate.Relation) error {
	claim := certificate.Bare(v.Survey.Of, candidate.Normal())
	ev := v.investigate(claim)
	switch at := ev.Core.Fact.Counterexample(); {
	case ev.Fault != nil:
		return ev.Fault
	case at != nil:
		if v.refutedAt = math.MaxInt64; at.Heap.IsInt64() {
			v.refutedAt = at.Heap.Int64()
		}
		return nil
	case ev.Open != "":
		v.unproved = &candidate
		return ev.Open
	case !ev.Core.Least.IsTrue():
		return fmt.Errorf("%s was neither settled nor stopped", candidate)
	}
	if least := ev.Core.Least.Relation().FromZero(); !least.Equal(claim.Relation) {
		return v.prove(least)
	}
	v.Claim, v.Evidence = claim, ev
	return nil
}

// deepestFormula is the most values from which a formula is guessed. The automaton could not pair a third of many more.
const deepestFormula = 1 << 16

// tryFormula makes the formula that the values suggest the solution, if it is true.
func (v *solver) tryFormula(all engine.Values) error {
	if all.Last() > deepestFormula || v.Survey.Heaps < v.formulaRefutedAt {
		return nil
	}
	guessed, fits := guess.Formula(all)
	if !fits || guessed == v.lastGuess {
		return nil
	}
	v.lastGuess = guessed
	claim, err := guessed.Claim(v.Survey.Of)
	if err != nil {
		return err
	}
	ev := v.investigate(claim)
	switch at := ev.Core.Fact.Counterexample(); {
	case ev.Fault != nil:
		return ev.Fault
	case at != nil:
		if at.Heap.IsInt64() {
			v.formulaRefutedAt = at.Heap.Int64()
		}
	case ev.Open != "": // a relation may yet turn up
		v.formulaOpen = fmt.Sprintf("; the formula %.300s fits from heap %d, but %s", guessed.Text, guessed.E+1, ev.Open)
	default:
		v.Claim, v.Evidence = claim, ev
	}
	return nil
}
