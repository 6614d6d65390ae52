package page

import (
	"math/big"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/plot"
	"github.com/mexcheck/mexcheck/internal/view"
)

const (
	fewestHeaps    = 40
	openingHeaps   = 120 // when no claim within reach says how many to draw
	unsettledHeaps = 400
	formulaHeaps   = 300 // enough to show exceptions that double
)

// sequenceOf is the sequence that a result's plot shows.
func sequenceOf(r proof.Result) (_ engine.Sequence, ok bool) {
	if r.Certificate == nil {
		return engine.Sequence{}, false
	}
	if _, withPass, _ := GameOf(r.Certificate.Claim); withPass == nil {
		return engine.Sequence{}, false
	}
	return certificate.SequenceOf(r.Certificate.Claim)
}

// relationOf is the relation that a result's plot marks, or nil.
func relationOf(r proof.Result) *certificate.Relation {
	claim, ok := r.Certificate.Claim.(certificate.Regularity)
	switch {
	case !ok:
		return nil
	case claim.AnyPreperiod && r.Least() == nil:
		return nil
	case r.Status == proof.Proved && holdsFromZero(r):
		claim.Relation.E = -1
	case claim.AnyPreperiod:
		claim.Relation.E = r.Least().E
	}
	return &claim.Relation
}

// lastHeap shows four periods and each break, as far as they are within the limit.
func lastHeap(r proof.Result, limit int64) int64 {
	last := int64(openingHeaps)
	if relation := relationOf(r); relation != nil && relation.E < limit {
		last = max(fewestHeaps, relation.E+max(4*min(relation.P, limit), relation.E/2))
	}
	if claim, ok := r.Certificate.Claim.(certificate.Formula); ok && claim.E < limit {
		last = max(formulaHeaps, 2*claim.E)
	}
	if wasSearched(r) {
		last = unsettledHeaps
	}
	if claim, ok := r.Certificate.Claim.(certificate.Values); ok && claim.ValuesFrom < limit {
		last = max(fewestHeaps, claim.ValuesFrom+int64(len(claim.Values))-1)
	}
	show := func(heap *big.Int) {
		if heap.IsInt64() && heap.Int64() <= limit {
			last = max(last, heap.Int64()*9/8+2)
		}
	}
	if r.Counterexample() != nil {
		show(r.Counterexample().Heap)
	}
	for _, check := range view.OtherBreaks(r) {
		show(big.NewInt(*check.Heap))
	}
	return min(last, limit)
}

func figureOf(r proof.Result, s engine.Sequence, values []uint64) plot.Figure {
	f := plot.Figure{Sequence: s, Values: values, Claim: relationOf(r), Counterexample: r.Counterexample()}
	if _, unclaimed := r.Certificate.Claim.(certificate.Mention); !unclaimed {
		f.Caption = "Claim: " + view.Numbers(r.Certificate.Claim)
	}
	if claim, ok := r.Certificate.Claim.(certificate.Formula); ok {
		f.After = &claim.E
	}
	if r.Status == proof.Proved {
		f.Exceptions = r.LeastForm().Exceptions
	}
	for _, check := range view.OtherBreaks(r) {
		if c := breakAt(check, r.Certificate.Claim, f); c != nil {
			f.OtherBreaks = append(f.OtherBreaks, c)
		}
	}
	return f
}

// breakAt works out the claimed and true values where a check fails. It is nil if they are not drawn.
func breakAt(check proof.Check, claim certificate.Claim, f plot.Figure) *proof.Counterexample {
	regularity, _ := claim.(certificate.Regularity)
	printed, first := regularity.Values, regularity.ValuesFrom
	formula, isFormula := claim.(certificate.Formula)
	if isFormula {
		printed, first = formula.Values, formula.ValuesFrom
	}
	heap := *check.Heap
	switch {
	case heap >= int64(len(f.Values)):
		return nil
	case check.Name == "relation" && f.Claim != nil:
		return plot.FirstBreak(f.Values, *f.Claim)
	case check.Name == "formula" && isFormula:
		return plot.FirstWrong(f.Values, formula)
	case check.Name == "values" && len(printed) > 0:
		given := printed[heap-first]
		return &proof.Counterexample{Heap: big.NewInt(heap), Expected: new(big.Int).SetUint64(given), Actual: new(big.Int).SetUint64(f.Values[heap])}
	}
	return nil
}
