package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/monoid"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/internal/search"
)

func quotient(c certificate.Quotient, found search.Inquiry, isShifted bool) []Check {
	f := found.Quotient
	return worded(found.Conditions, func(condition kernel.Condition) string {
		switch {
		case f.Misjudged != nil:
			return misjudged(c, f) + offPeriod(c, f) + choose(isShifted, "; the words fit the game shifted by one heap: "+
				"if the first is that of heap 0, as MisereSolver prints them, give values_from 0", "")
		case condition.Name == "outcomes":
			return fmt.Sprintf("the transition test passes for every sum of heaps up to %d", f.LastHeap) +
				choose(c.P > 0, ", and so for all heaps by the periodicity theorem", "; nothing is claimed of larger heaps")
		case f.Stray != nil:
			return fmt.Sprintf("no sum of heaps has the element %s", c.Words.Spell(*f.Stray))
		case f.Alike != nil:
			return fmt.Sprintf("no sum tells the elements %s and %s apart", c.Words.Spell(f.Alike[0]), c.Words.Spell(f.Alike[1]))
		}
		rule, _ := found.Fact.Plan().(plan.Quotient)
		return fmt.Sprintf("the heaps generate the monoid, of order %d, and some sum tells any two elements apart", rule.Order)
	})
}

// misjudged says how to win the sum. The claim is right about its options, so it can be followed from there.
func misjudged(c certificate.Quotient, f *monoid.Decision) string {
	sum := f.Misjudged.Sum
	if !f.Misjudged.ClaimedP {
		return fmt.Sprintf("the claim puts %s outside P, but the second player wins it: it has moves, and each leaves a sum outside P", sumText(sum))
	}
	way := "it has no move"
	for option := range sum.Options(c.Game) {
		if f.InP(option) {
			way = "move to " + sumText(option)
			break
		}
	}
	return fmt.Sprintf("the claim puts %s in P, but the first player wins it: %s", sumText(sum), way)
}

// offPeriod names the first word that breaks the claim's period. A sum may be
// misjudged by the word that the period gives a heap, and right by the one listed.
func offPeriod(c certificate.Quotient, f *monoid.Decision) string {
	for heap := c.E + c.P + 1; c.P > 0 && heap < int64(len(f.Phi)); heap++ {
		if f.Phi[heap] != f.Phi[heap-c.P] {
			return fmt.Sprintf("; the words break the period, which gives heap %d the word %.40s, and not %.40s as listed",
				heap, c.Words.Pretending()[heap-c.P-1], c.Words.Pretending()[heap-1])
		}
	}
	return ""
}

func sumText(sum monoid.Sum) string {
	var heaps []string
	for _, heap := range slices.Backward(sum) {
		heaps = append(heaps, fmt.Sprint(heap))
	}
	switch len(heaps) {
	case 0:
		return "the empty sum"
	case 1:
		return "a heap of " + heaps[0]
	}
	return "the sum " + strings.Join(heaps, " + ")
}
