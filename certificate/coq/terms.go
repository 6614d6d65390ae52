package coq

// Coq text is made here alone, and only from numbers and Booleans. No function
// in this file is given a label, a file name or any other text of the user's.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
)

// Checker is not imported, so that no name or notation from it can enter a statement.
const claimsImports = "From Mexcheck Require Checker.\nFrom Mexcheck Require Import Game.\n"

func theoremName(record int64) string { return fmt.Sprintf("claim_%d", record) }

func theoremText(record int64, claim certificate.Regularity, how plan) string {
	return fmt.Sprintf("\nTheorem %s : holds\n  %s.\nProof. Checker.by_plan %s. Qed.\n",
		theoremName(record), claimTerm(claim), planTerm(how))
}

// assumptionsText makes Coq report the axioms of all the theorems at once, as
// each report costs half a second.
func assumptionsText(records []int64) string {
	var proofs []string
	for _, record := range records {
		proofs = append(proofs, "exist holds _ "+theoremName(record))
	}
	return "\n(* Coq answers \"Closed under the global context\": no theorem rests on an axiom. *)\n" +
		"Definition exported :=\n    " + listTerm(proofs, 3) + ".\nPrint Assumptions exported.\n"
}

func claimTerm(claim certificate.Regularity) string {
	r := claim.Relation
	return fmt.Sprintf(`{| game := %s; with_pass := %t;
     last_exception := %d; period := %d; saltus := %d;
     residues := %s;
     values_from := %d; values := %s |}`,
		codeTerm(claim.Game), claim.WithPass, r.E, r.P, r.Saltus, numbersTerm(r.Residues), claim.ValuesFrom, numbersTerm(claim.Values))
}

func codeTerm(code engine.Code) string {
	digits := make([]int64, code.K()+1)
	for u := range digits {
		for j := range code.MaxParts() + 1 {
			if code.Allows(u, j) {
				digits[u] |= 1 << j
			}
		}
	}
	return numbersTerm(digits)
}

func planTerm(how plan) string {
	if how.lift == nil {
		return fmt.Sprintf("(Checker.Directly %s)", ruleTerm(how))
	}
	return fmt.Sprintf("(Checker.Lifted %d %d %s)", how.lift.e, how.lift.m, ruleTerm(how))
}

func ruleTerm(how plan) string {
	switch {
	case how.rule == certificate.GuySmith:
		return "Checker.Guy_Smith"
	case how.rule == certificate.Theorem1:
		return fmt.Sprintf("(Checker.Theorem_1 %d)", *how.h)
	case how.h == nil:
		return "(Checker.Corollary_1 None)"
	}
	return fmt.Sprintf("(Checker.Corollary_1 (Some %d))", *how.h)
}

func numbersTerm[N int64 | uint64](numbers []N) string {
	items := make([]string, len(numbers))
	for i, number := range numbers {
		items[i] = fmt.Sprint(number)
	}
	return listTerm(items, 18)
}

// listTerm writes a long list in parts, since one of 60,000 items overflows Coq's stack.
func listTerm(items []string, itemsALine int) string {
	const itemsAPart, newLine = 1000, "\n       "
	if len(items) == 0 {
		return "[]"
	}
	var parts []string
	for part := range slices.Chunk(items, itemsAPart) {
		var lines []string
		for line := range slices.Chunk(part, itemsALine) {
			lines = append(lines, strings.Join(line, "; "))
		}
		parts = append(parts, "["+strings.Join(lines, ";"+newLine)+"]")
	}
	return strings.Join(parts, " ++"+newLine)
}
