package coq

import (
	"fmt"
	"iter"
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
	return fmt.Sprintf("\nTheorem %s : %s.\nProof. %s. Qed.\n", theoremName(n.record), n.statement, tactic)
}

// claimsFiles yields the theorems. [ClaimsFile] states them all. In a large
// export their proofs are in other files, which make checks side by side.
func claimsFiles(records int64, theorems []numbered) iter.Seq2[string, string] {
	return func(yield func(name, text string) bool) {
		heading := fmt.Sprintf("(* Records read: %d. Theorems: %d. Theorem claim_N is the N-th record; Game.v defines its terms. *)\n", records, len(theorems))
		if slices.Contains(modulesOf(theorems), formulaModule) {
			heading += "(* Formula.v defines those of a formula. *)\n"
		}
		parts := split(theorems)
		if len(parts) == 1 {
			yield(ClaimsFile, heading+proofsText(theorems)+assumptionsText(theorems))
			return
		}
		var modules []string
		var body strings.Builder
		for i, part := range parts {
			module := partModule(i + 1)
			if !yield(module+".v", proofsText(part)) {
				return
			}
			modules = append(modules, module)
			for _, n := range part {
				body.WriteString(n.text(fmt.Sprintf("exact %s.%s", module, theoremName(n.record))))
			}
		}
		yield(ClaimsFile, heading+importsText(slices.Concat(modulesOf(theorems), modules))+body.String()+assumptionsText(theorems))
	}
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
	if slices.Contains(modules, formulaModule) {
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

func modulesOf(theorems []numbered) []string {
	modules := []string{"Checker"}
	for _, n := range theorems {
		for _, module := range n.modules {
			if !slices.Contains(modules, module) {
				modules = append(modules, module)
			}
		}
	}
	return modules
}
