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

// Census counts the proved results in one way.
type Census struct {
	Name     string  `json:"name"`
	Classes  []Class `json:"counts"`
	Sentence string  `json:"-"` // all of it, for a format without links
}

// Class is one of a census's counts.
type Class struct {
	Label  string `json:"label"`
	Count  string `json:"count"`
	Filter string `json:"filter"` // finds on a page just the rows counted
}

// Filters find the results of each kind.
var Filters = map[job.Kind]string{
	job.Periodic: "periodic", job.ArithmeticPeriodic: "arithmetic periodic", job.Sapp: "sapp regular",
	job.Ruler: "formula:lowbit", job.PowersOfTwo: "formula:ispow2", job.OtherFormula: "formula:other",
}

// CensusOf counts the proved regularities by the kind and the saltus of their least form, and the formulas by kind.
func CensusOf(s job.Summary) []Census {
	return slices.DeleteFunc([]Census{
		byKind(s, "Proved, by least form", job.Periodic, job.ArithmeticPeriodic, job.Sapp),
		byKind(s, "Proved, as formulas", job.Ruler, job.PowersOfTwo, job.OtherFormula),
		bySaltus(s),
	}, func(c Census) bool { return c.Classes == nil })
}

func byKind(s job.Summary, name string, kinds ...job.Kind) Census {
	var classes []Class
	var words []string
	for _, kind := range kinds {
		if n := s.Kinds[kind]; n > 0 {
			classes, words = append(classes, Class{string(kind), Count(n), Filters[kind]}), append(words, Count(n)+" "+string(kind))
		}
	}
	return Census{name, classes, name + ": " + strings.Join(words, ", ") + "."}
}

func bySaltus(s job.Summary) Census {
	var classes []Class
	var words []string
	var notPowers int64
	for _, saltus := range slices.Sorted(maps.Keys(s.Saltuses)) {
		n := s.Saltuses[saltus]
		classes, words = append(classes, Class{fmt.Sprint(saltus), Count(n), fmt.Sprint("saltus ", saltus)}), append(words, fmt.Sprintf("%d (%s)", saltus, Count(n)))
		if bits.OnesCount64(uint64(saltus)) > 1 {
			notPowers += n
		}
	}
	return Census{"By saltus", classes, fmt.Sprintf("Saltus (games): %s; %s not a power of two.", strings.Join(words, ", "), Count(notPowers))}
}

// Counts is a tally in words, such as "145 proved, 4 refuted".
func Counts(t proof.Tally) string {
	counts := map[proof.Status]int64{proof.Refuted: t.Refuted, proof.Rejected: t.Rejected, proof.Undecided: t.Undecided, proof.Invalid: t.Invalid, proof.Unclaimed: t.Unclaimed}
	return Join(", ", Count(t.Proved)+" proved", CountsOf(counts, proof.Refuted, proof.Rejected, proof.Undecided, proof.Invalid, proof.Unclaimed))
}

// CountsOf words the counts of some statuses, but for those that are 0.
func CountsOf(counts map[proof.Status]int64, statuses ...proof.Status) (text string) {
	for _, status := range statuses {
		if counts[status] > 0 {
			text = Join(", ", text, Count(counts[status])+" "+string(status))
		}
	}
	return text
}

// Records is a tally as a sentence, such as "149 records: 145 proved, 4 refuted."
func Records(t proof.Tally) string { return Plural(t.Total(), "record") + ": " + Counts(t) + "." }

// Resumed says how many results were not wholly computed by this run, without a full stop.
func Resumed(count int64) string {
	verb := map[bool]string{true: "rests", false: "rest"}[count == 1]
	return Plural(count, "result") + " " + verb + " on work that was read back from the --resume folder, and trusted"
}
