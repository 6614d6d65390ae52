package view

import (
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/job"
)

// The phrases here may hold users' text as it came. Each output escapes them in its own way.

// Origin is the input and line of a result.
func Origin(r proof.Result) string {
	if r.Line == 0 {
		return r.Input
	}
	return fmt.Sprintf("%s:%d", r.Input, r.Line)
}

// Labels is the origin of a result, and its id if it has one.
func Labels(r proof.Result) string {
	if r.ID == "" {
		return Origin(r)
	}
	return Origin(r) + ", " + r.ID
}

// Rule names what settled a result. A lemma is named in place of the rule that it shortens, since it is more to trust.
func Rule(r proof.Result) string {
	if r.Lemma != "" {
		return "the " + r.Lemma + " lemma"
	}
	return r.Method.Title()
}

// Counts is a tally in words, such as "145 proved, 4 refuted".
func Counts(t proof.Tally) string {
	parts := []string{Count(t.Proved) + " proved"}
	for _, other := range []struct {
		status proof.Status
		count  int64
	}{{proof.Refuted, t.Refuted}, {proof.Rejected, t.Rejected}, {proof.Undecided, t.Undecided}, {proof.Invalid, t.Invalid}, {proof.Unclaimed, t.Unclaimed}} {
		if other.count > 0 {
			parts = append(parts, Count(other.count)+" "+string(other.status))
		}
	}
	return strings.Join(parts, ", ")
}

// Records is a tally as a sentence, such as "149 records: 145 proved, 4 refuted."
func Records(t proof.Tally) string { return Plural(t.Total(), "record") + ": " + Counts(t) + "." }

// Census describes the proved games by kind and by saltus, a sentence each.
func Census(s job.Summary) []string {
	var sentences, saltuses []string
	countKinds := func(opening string, kinds ...job.Kind) {
		var counts []string
		for _, kind := range kinds {
			if count := s.Kinds[kind]; count > 0 {
				counts = append(counts, Count(count)+" "+string(kind))
			}
		}
		if counts != nil {
			sentences = append(sentences, opening+strings.Join(counts, ", ")+".")
		}
	}
	countKinds("Proved, by least form: ", job.Periodic, job.ArithmeticPeriodic, job.Sapp)
	countKinds("Proved, as formulas: ", job.Ruler, job.PowersOfTwo, job.OtherFormula)
	var notPowers int64
	for _, saltus := range slices.Sorted(maps.Keys(s.Saltuses)) {
		saltuses = append(saltuses, fmt.Sprintf("%d (%s)", saltus, Count(s.Saltuses[saltus])))
		if bits.OnesCount64(uint64(saltus)) > 1 {
			notPowers += s.Saltuses[saltus]
		}
	}
	if saltuses != nil {
		sentences = append(sentences, fmt.Sprintf("Saltus (games): %s; %s not a power of two.", strings.Join(saltuses, ", "), Count(notPowers)))
	}
	return sentences
}

// Resumed says how many results were not wholly computed by this run, without a full stop.
func Resumed(count int64) string {
	verb := map[bool]string{true: "rests", false: "rest"}[count == 1]
	return Plural(count, "result") + " " + verb + " on work that was read back from the --resume folder, and trusted"
}
