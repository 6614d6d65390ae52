package coq

import (
	"fmt"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
)

func valuesTheorem(printed certificate.Values, r proof.Result) theorem {
	statement := satisfiesTerm(printed.Sequence, valuesTerm(printed))
	if r.Status == proof.Refuted {
		return misprint(statement, printed, r.Proof)
	}
	return theorem{statement, proveValues(printed)}
}

func valuesTerm(printed certificate.Values) string {
	if printed.ValuesAt == nil {
		return fmt.Sprintf("has_values v %d %s", printed.ValuesFrom, argument(numbersTerm(printed.Values)))
	}
	pairs := make([]string, len(printed.Values))
	for i, value := range printed.Values {
		pairs[i] = fmt.Sprintf("(%d, %d)", printed.ValuesAt[i], value)
	}
	return "has_values_at v " + argument(listTerm(pairs, 8))
}

func proveValues(printed certificate.Values) script {
	var last int64
	if count := len(printed.Values); count > 0 {
		last = printed.Heap(count - 1)
	}
	if printed.ValuesAt != nil {
		return printedReader(printed, last).by("Values.listed_at")
	}
	return printedReader(printed, last).by("Values.listed")
}

// misprint refutes a statement by a wrong value in its claim.
func misprint(statement string, printed certificate.Values, p *proof.Proof) theorem {
	rule := "Values.wrong_value"
	if printed.ValuesAt != nil {
		rule += "_at"
	}
	return refutation(statement, printedReader(printed, p.Heap.Int64()).by(rule, p.Heap))
}

const secondsAnItem = 100e-6 // for Coq to read a list

func printedReader(printed certificate.Values, last int64) reader {
	largest := slices.Max(append([]uint64{0}, printed.Values...))
	r := readerOf(printed.Sequence, float64(last), min(float64(largest), 4*float64(last)))
	r.cost.seconds += float64(len(printed.Values)) * secondsAnItem
	return r
}

func losingTheorem(claim certificate.Losing, r proof.Result) theorem {
	statement := satisfiesTerm(claim.Sequence, fmt.Sprintf("has_losing v %d %d %s", claim.From, claim.Through, argument(numbersTerm(claim.Heaps))))
	upTo := func(last int64) reader {
		r := readerOf(claim.Sequence, float64(last), 0)
		r.cost.seconds += float64(len(claim.Heaps)) * secondsAnItem
		return r
	}
	if heap := r.Proof.Heap; r.Status == proof.Refuted {
		return refutation(statement, upTo(heap.Int64()).by("Values.wrong_losing", heap))
	}
	return theorem{statement, upTo(claim.Through).by("Values.losing")}
}
