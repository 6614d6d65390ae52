package coq

import (
	"fmt"
	"slices"
	"strings"
)

// partSeconds is the work, by estimate, at which a file of proofs is full. Starting Coq takes a fiftieth of it.
const partSeconds = 15

func partModule(number int) string { return fmt.Sprintf("Claims_%d", number) }

// numbered is a theorem with the place of its record, from 1.
type numbered struct {
	record int64
	*theorem
}

func theoremName(record int64) string { return fmt.Sprintf("claim_%d", record) }

func (n numbered) text(tactic string) string {
	return fmt.Sprintf("\nTheorem %s : %s.\nProof.\n  %s.\nQed.\n", theoremName(n.record), n.statement, tactic)
}

// claimsFiles holds the theorems. [ClaimsFile] states them all. In a large
// export their proofs are in other files, which make checks side by side.
func claimsFiles(records int64, theorems []numbered) (files []file) {
	modules, parts := modulesOf(theorems), split(theorems)
	heading := fmt.Sprintf("(* Records read: %d. Theorems: %d. Theorem claim_N is the N-th record.\n   To trust them, read only these definitions: %s. *)\n",
		records, len(theorems), trustedText(theorems))
	if len(parts) == 1 {
		return []file{{ClaimsFile, heading + proofsText(theorems) + assumptionsText(theorems)}}
	}
	var body strings.Builder
	for i, part := range parts {
		module := partModule(i + 1)
		files = append(files, file{module + ".v", proofsText(part)})
		modules = append(modules, module)
		for _, n := range part {
			body.WriteString(n.text(fmt.Sprintf("exact %s.%s", module, theoremName(n.record))))
		}
	}
	return append(files, file{ClaimsFile, heading + importsText(modules) + body.String() + assumptionsText(theorems)})
}

func split(theorems []numbered) (parts [][]numbered) {
	first, seconds := 0, 0.0
	for i, n := range theorems {
		if seconds += n.cost.seconds; seconds > partSeconds && i > first {
			parts = append(parts, theorems[first:i])
			first, seconds = i, n.cost.seconds
		}
	}
	return append(parts, theorems[first:])
}

func proofsText(theorems []numbered) string {
	var text strings.Builder
	text.WriteString(importsText(modulesOf(theorems)))
	for _, n := range theorems {
		text.WriteString(n.text(n.tactic))
	}
	return text.String()
}

func importsText(modules []string) string {
	trusted := "Game"
	if slices.Contains(modules, "Formula") {
		trusted += " Formula"
	}
	return fmt.Sprintf("From Mexcheck Require %s.\nFrom Mexcheck Require Import %s.\n", strings.Join(modules, " "), trusted)
}

// assumptionsText makes Coq report the axioms of all the theorems at once, as
// each report costs half a second.
func assumptionsText(theorems []numbered) string {
	var proofs []string
	for _, n := range theorems {
		proofs = append(proofs, "proved _ "+theoremName(n.record))
	}
	return "\n(* Coq answers \"Closed under the global context\": no theorem rests on an axiom. *)\n" +
		"Definition exported := let proved := exist (fun P : Prop => P) in\n    " + listTerm(proofs, 4) + ".\nPrint Assumptions exported.\n"
}

// modulesOf lists the library's files that the theorems name.
func modulesOf(theorems []numbered) (modules []string) {
	for _, n := range theorems {
		modules = withNamed(modules, n.statement+" "+n.tactic)
	}
	return modules
}
