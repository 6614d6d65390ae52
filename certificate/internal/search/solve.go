package search

import (
	"fmt"
	"math"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/search/guess"
	"github.com/mexcheck/mexcheck/certificate/internal/values"
)

// Solution is a sequence's least relation with its proof, or how far it was sought.
type Solution struct {
	Claim    certificate.Regularity
	Findings *Findings        // of the claim, as verifying it would give them; nil if none was proved
	Formula  *FormulaSolution // in place of those two
	Survey   Survey
}

// Survey describes the values that a search computed.
type Survey struct {
	Of        engine.Sequence // G, if a search for H got no further
	Heaps     int64
	Largest   uint64
	LargestAt int64 // the first heap with that value
}

func (s *Survey) note(heap int64, value uint64) {
	if value > s.Largest {
		s.Largest, s.LargestAt = value, heap
	}
}

// Solve searches deeper until a relation or a formula is proved, or a limit gives a shortfall.
func Solve(session *values.Session, s engine.Sequence) (Solution, error) {
	if s.WithPass { // nothing can be proved of H unless G settles, which is cheaper to learn
		underlying, err := Solve(session.Aside(), kernel.Plain(s))
		if reason, stoppedShort := session.AsShortfall(underlying.needRelation(err)); stoppedShort {
			err = "every rule for a pass needs the game without it to be regular, and there " + reason
		}
		if err != nil {
			return Solution{Survey: underlying.Survey}, err
		}
	}
	v := solver{session: session, searching: session.AsideFast(), Solution: Solution{Survey: Survey{Of: s}}}
	err := v.deepen()
	if reason, stoppedShort := session.AsShortfall(err); stoppedShort {
		found := fmt.Sprintf("no regularity was found up to heap %d", v.Survey.Heaps)
		if v.unproved != nil {
			found = fmt.Sprintf("%s fits up to heap %d but is not proved", describe(*v.unproved), v.Survey.Heaps)
		}
		err = values.Shortfall(fmt.Sprintf("%s (the largest value is %d, first at heap %d): %s", found, v.Survey.Largest, v.Survey.LargestAt, reason) + v.formulaOpen)
	}
	return v.Solution, err
}

func describe(r certificate.Relation) string {
	if len(r.Residues) == 0 {
		return r.String()
	}
	return fmt.Sprintf("a sapp relation with e = %d, p = %d, s = %d", r.E, r.P, r.Saltus)
}

type solver struct {
	Solution
	session   *values.Session // on which the verdict rests
	searching *values.Session

	refutedAt int64                 // what fits fewer heaps than this is known to be false
	unproved  *certificate.Relation // a limit stopped its proof

	lastGuess        formulas.Guess
	formulaRefutedAt int64
	formulaOpen      string // what to add to a shortfall, if a limit stopped the proof of a formula
}

// storedSearch is the depth past which a sequence that has a stream is searched in it.
const storedSearch = 1 << 12

var errDeepEnough = values.Shortfall("the limit on heaps was reached; raise --max-heaps")

// deepen fits a relation to twice as many values each time.
func (v *solver) deepen() error {
	s, limit := v.Survey.Of, v.session.MaxHeaps
	for heaps := min(64, limit); ; heaps = min(kernel.Times(2, heaps), limit) {
		if heaps > storedSearch && v.searching.IsLong(s, limit) {
			return v.deepenInStream()
		}
		all, err := v.searching.Values(s, heaps)
		if err != nil {
			return err
		}
		for heap := v.Survey.Heaps; heap <= heaps; heap++ {
			v.Survey.note(heap, all[heap])
		}
		v.Survey.Heaps = heaps
		candidate, fits, err := fitValues(v.session.Context(), all, s.Game.K(), math.MaxInt64)
		if err == nil && fits && heaps >= v.refutedAt {
			err = v.outrunOrProve(candidate, 2*heaps)
		}
		if err == nil && v.Findings == nil {
			err = v.tryFormula(all)
		}
		switch {
		case err != nil || v.Findings != nil || v.Formula != nil:
			return err
		case heaps == limit:
			return errDeepEnough
		}
	}
}

// outrunOrProve scans on first: patterns that end late are common, and cheaper to outrun than to search.
func (v *solver) outrunOrProve(candidate certificate.Relation, further int64) error {
	if s := v.Survey.Of; further <= v.searching.QuickHeaps(s) {
		q := inquire(v.searching, s, candidate)
		if _, err := q.try(plan.Scan{Last: further}); err != nil || q.isSettled() {
			return err
		}
	}
	return v.prove(candidate)
}

// prove makes the candidate's least form the solution if it is true. If it is false, the search goes on.
func (v *solver) prove(candidate certificate.Relation) error {
	session := v.session.Aside()
	claim := kernel.Bare(v.Survey.Of, candidate.Normal())
	f := Investigate(session, claim)
	switch found := f.Relation; {
	case f.Fault != nil:
		return f.Fault
	case found.Fact.IsFalse():
		if v.refutedAt = math.MaxInt64; found.Fact.Counterexample().Heap.IsInt64() {
			v.refutedAt = found.Fact.Counterexample().Heap.Int64()
		}
		return nil
	case f.Open != "":
		v.unproved = &candidate
		return f.Open
	case !found.Least.IsTrue():
		return fmt.Errorf("%s was neither settled nor stopped", candidate)
	}
	if least := kernel.FromZero(f.Relation.Least.Relation()); !least.Equal(claim.Relation) {
		return v.prove(least)
	}
	v.Claim, v.Findings = claim, f
	v.session.RelyOn(session.UsedFast())
	return nil
}
