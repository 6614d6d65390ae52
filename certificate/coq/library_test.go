package coq

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestNoTheoremRestsOnAnAxiom(t *testing.T) {
	output := mustAccept(t, `
From Mexcheck Require Import GuySmith Corollary1 Theorem1 Lifting AllBut ShorterWindow Table Automaton Checker Refuter Example.
Definition results := (guy_smith, corollary_1, theorem_1, lifting, sequence_exists, sequences_unique, check_sound, printed_values,
  all_but_window, shorter_window, automaton_sound, exceptions_sound, wrong_value, wrong_relation, wrong_exception, wrong_far_heap).
Print Assumptions results.`)
	if output != closed {
		t.Errorf("Print Assumptions says:\n%s", output)
	}
}

func TestEveryLibraryFileIsExportedAndFinished(t *testing.T) {
	entries, err := fs.ReadDir(library, "library")
	must(t, err)
	unfinished := regexp.MustCompile(`\b(Admitted|admit|Axioms?|Parameters?|Conjecture|Unset|bypass_check)\b`)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
		if word := unfinished.FindString(contents(t, "library", entry.Name())); word != "" {
			t.Errorf("%s holds %s", entry.Name(), word)
		}
	}
	if diff := cmp.Diff(names, slices.Sorted(slices.Values(libraryFiles))); diff != "" {
		t.Errorf("libraryFiles (-embedded +listed):\n%s", diff)
	}
}

func TestSpecShowsTheTrustedDefinition(t *testing.T) {
	unix := strings.NewReplacer("\r\n", "\n").Replace
	block := "```coq\n" + unix(contents(t, "library", "Game.v")) + "```\n"
	if !strings.Contains(unix(contents(t, "../../SPEC.md")), block) {
		t.Error("SPEC.md has no coq block that equals library/Game.v")
	}
}

func TestCheckerRefusesWhatNoRuleCovers(t *testing.T) {
	// 0.1 has the values 0 1 0 0 …, and 0 2 1 1 … with a pass.
	mustAccept(t, `
From Mexcheck Require Import Game Checker.
Definition claim c pass p s S := Build_claim c pass 1 p s S 1 [].
Goal map (fun '(C, how) => check C how) [
  (claim [0; 1] false 1 0 [], Directly Guy_Smith);
  (claim [0; 1] false 1 5 [0], Directly Guy_Smith);
  (claim [0; 1] true 1 0 [], Lifted 1 1 (Corollary_1 None))] = [true; true; true].
Proof. vm_compute. reflexivity. Qed.
Goal existsb (fun '(C, how) => check C how) [
  (claim [0; 17] false 1 0 [], Directly Guy_Smith);
  (claim [1; 1] false 1 0 [], Directly Guy_Smith);
  (claim [2; 1] false 1 0 [], Directly Guy_Smith);
  (claim [0; 1] false 0 0 [], Directly Guy_Smith);
  (claim [0; 1] false 1 5 [], Directly Guy_Smith);
  (claim [0; 1] true 1 5 [], Directly (Corollary_1 None));
  (claim [0; 1] true 1 0 [], Directly Guy_Smith);
  (claim [0; 1] false 1 0 [], Directly (Corollary_1 None));
  (claim [0; 1] true 1 0 [], Lifted 1 0 (Corollary_1 None));
  (claim [0; 1] true 1 0 [], Lifted 0 1 (Corollary_1 None))] = false.
Proof. vm_compute. reflexivity. Qed.`)
}
