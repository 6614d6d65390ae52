package coq

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Each export makes Coq report the axioms of its own theorems, and mustProve reads that.
func TestNoTheoremRestsOnAnAxiom(t *testing.T) {
	output := mustAccept(t, `
From Mexcheck Require Import GuySmith Corollary1 Theorem1 Lifting AllBut ShorterWindow Table Automaton Example.
Definition results := (guy_smith, corollary_1, theorem_1, lifting, sequence_exists, sequences_unique, printed_values,
  all_but_window, shorter_window, automaton_sound).
Print Assumptions results.`)
	if output != closed {
		t.Errorf("Print Assumptions says:\n%s", output)
	}
}

func TestTheWholeLibraryCompiles(t *testing.T) {
	needLong(t)
	mustAccept(t, importsText(allModules()))
}

func TestTheDocsListTheTrustedFilesWithTheirLengths(t *testing.T) {
	var want []string
	for _, module := range trusted {
		want = append(want, fmt.Sprintf("library/%s.v) | %d |", module, strings.Count(moduleText(module), "\n")))
		if other := slices.DeleteFunc(withRequirements([]string{module}), func(m string) bool { return slices.Contains(trusted, m) }); len(other) > 0 {
			t.Errorf("%s.v is trusted, and requires %v", module, other)
		}
	}
	if got := regexp.MustCompile(`library/\w+\.v\) \| \d+ \|`).FindAllString(contents(t, "../../docs/coq.md"), -1); !slices.Equal(got, want) {
		t.Errorf("docs/coq.md lists %q, not %q", got, want)
	}
}

func TestEveryLibraryFileIsFinished(t *testing.T) {
	mustNotHold(t, `\b(Admitted|admit|Axioms?|Parameters?|Conjecture|Unset|bypass_check)\b`)
}

// Only Coq 8.16 is at hand. These are what later versions have deprecated or changed, by their changelogs and sources.
func TestTheLibraryAvoidsWhatRocqDeprecates(t *testing.T) {
	mustNotHold(t, `\b(N|Nat)\.(div_0_l|mod_0_l|mod_same|mod_mul|mod_mul_r|mod_le|mod_add|mod_mod|mod_eq|mod_divides?|div_le_mono|mul_div_le|div_exact|div_div|div_mul_le|`+
		`div_l[et]_upper_bound|div_mul_cancel_[lr]|mul_mod(_distr_[lr]|_idemp_[lr])?|add_mod(_idemp_[lr])?)\b|`+
		`\b(app|map|rev|seq|firstn|skipn|combine)_length\b|\bintuition\s*[.;|\])]|\bauto with \*|Notation \w+ :=`)
}

func mustNotHold(t *testing.T, pattern string) {
	banned := regexp.MustCompile(pattern)
	modules := allModules()
	if !slices.Contains(modules, "Game") {
		t.Fatalf("the library is %v", modules)
	}
	for _, module := range modules {
		if word := banned.FindString(moduleText(module)); word != "" {
			t.Errorf("%s.v holds %s", module, word)
		}
	}
}

func TestCheckerRefusesWhatNoRuleCovers(t *testing.T) {
	// 0.1 has the values 0 1 0 0 …, and 0 2 1 1 … with a pass.
	mustAccept(t, `
From Mexcheck Require Import Game Plans.
From Mexcheck Require Checker GuySmith Corollary1.
Definition claim c pass p s S how := Checker.check how (Code c) (rule_for pass) 1 p s S.
Goal map (fun '(C, how) => C how) [
  (claim [0; 1] false 1 0 [], GuySmith.window);
  (claim [0; 1] false 1 5 [0], GuySmith.window);
  (claim [0; 1] true 1 0 [], lifted 1 1 (Corollary1.window None))] = [true; true; true].
Proof. vm_compute. reflexivity. Qed.
Goal existsb (fun '(C, how) => C how) [
  (claim [0; 17] false 1 0 [], GuySmith.window);
  (claim [1; 1] false 1 0 [], GuySmith.window);
  (claim [2; 1] false 1 0 [], GuySmith.window);
  (claim [0; 1] false 0 0 [], GuySmith.window);
  (claim [0; 1] false 1 5 [], GuySmith.window);
  (claim [0; 1] true 1 5 [], Corollary1.window None);
  (claim [0; 1] true 1 0 [], GuySmith.window);
  (claim [0; 1] false 1 0 [], Corollary1.window None);
  (claim [0; 1] true 1 0 [], lifted 1 0 (Corollary1.window None));
  (claim [0; 1] true 1 0 [], lifted 0 1 (Corollary1.window None))] = false.
Proof. vm_compute. reflexivity. Qed.`)
}
