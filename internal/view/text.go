package view

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
)

// Text makes users' text one visible line, cut with an ellipsis after limit
// characters. Each document still escapes its own markup.
func Text(text string, limit int) string {
	text = Plain(text)
	for offset := range text {
		if limit--; limit < 0 {
			return text[:offset] + "…"
		}
	}
	return text
}

// Finding is what became of a record, in a phrase. It may hold users' text.
func Finding(r proof.Result) string {
	if r.Status == proof.Proved {
		return "by " + Rule(r)
	}
	// The message is about the least wrong heap, which may be a mere misprint.
	finding := r.Message
	for _, check := range OtherBreaks(r) {
		finding += "; also " + check.Detail
	}
	return finding
}

// OtherBreaks are the parts of a refuted claim that are false at another heap than its counterexample.
func OtherBreaks(r proof.Result) (checks []proof.Check) {
	if r.Counterexample() == nil {
		return nil
	}
	for _, check := range r.Checks {
		isPart := slices.Contains([]string{"relation", "values", "exceptions", "formula"}, check.Name)
		if isPart && !check.OK && check.Heap != nil && big.NewInt(*check.Heap).Cmp(r.Counterexample().Heap) != 0 {
			checks = append(checks, check)
		}
	}
	return checks
}

// Repair is the claim that passes in place of a failing one, or empty. It names
// the method and the values where they change, since the numbers alone may not.
func Repair(r proof.Result) string {
	if r.Repaired == nil {
		return ""
	}
	text := Numbers(r.Repaired.Claim)
	if repaired, ok := r.Repaired.Claim.(certificate.Regularity); ok {
		claimed, _ := r.Certificate.Claim.(certificate.Regularity)
		if repaired.Method != claimed.Method {
			text += ", method " + string(repaired.Method)
		}
		text += correctedValues(claimed.Values, repaired.Values, repaired.ValuesFrom)
	}
	if repaired, ok := r.Repaired.Claim.(certificate.Formula); ok {
		claimed, _ := r.Certificate.Claim.(certificate.Formula)
		text += correctedValues(claimed.Values, repaired.Values, repaired.ValuesFrom)
	}
	return text
}

func correctedValues(given, right []uint64, from int64) string {
	switch {
	case slices.Equal(given, right):
		return ""
	case from != 1:
		return fmt.Sprint(", values ", right, " from heap ", from)
	}
	return fmt.Sprint(", values ", right)
}
