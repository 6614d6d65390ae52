package window

import (
	"fmt"
	"math/bits"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
)

// theorem1Window is the paper's 2e + 6p.
func theorem1Window(r certificate.Relation) int64 { return Sum(Times(2, r.E), Times(6, r.P)) }

// Theorem1Heaps is the last heap that [Theorem1] reads. Condition 1 reads
// further than the others only when p < k.
func Theorem1Heaps(code engine.Code, r certificate.Relation) int64 {
	return max(Sum(theorem1Window(r), r.P), GuySmithHeaps(code, r))
}

// Theorem1 returns conditions which, if all hold, prove that H satisfies the relation for all n > e.
func Theorem1(code engine.Code, r certificate.Relation, h int64, G, H []uint64) []Check {
	if !code.IsOctal() || r.E < 0 {
		panic("Theorem 1 needs an octal game and e ≥ 0")
	}
	w := theorem1Window(r)
	notInS := func(n int64) bool { return !r.InS(n) }
	repeats := fmt.Sprintf("H(n+%d) = H(n) for %d < n ≤ %d with n mod %d in S", r.P, r.E, w, r.P)
	climbs := fmt.Sprintf("H(n+%d) = H(n) + %d for %d < n ≤ %d with n mod %d not in S", r.P, r.Saltus, r.E, w, r.P)
	return []Check{
		periodCoversCode(code, r),
		GuySmith(code, r, G),
		condition2(r, h, G, H),
		condition3(r, h),
		relationCheck("condition 4", repeats, "H", r, H, w, r.InS),
		relationCheck("condition 5", climbs, "H", r, H, w, notInS),
		condition6(r, H),
	}
}

// Theorem1WithoutValues returns the conditions that need no value. They can
// reject a certificate whose window is out of reach, and can never prove one.
func Theorem1WithoutValues(code engine.Code, r certificate.Relation, h int64) []Check {
	return []Check{periodCoversCode(code, r), condition3(r, h)}
}

func periodCoversCode(code engine.Code, r certificate.Relation) Check {
	ok := r.P >= int64(code.K())
	return Check{Name: "p>=k", OK: ok, Detail: fmt.Sprintf("p = %d is %s k = %d, the most beans that a move takes",
		r.P, choose(ok, "at least", "less than"), code.K())}
}

func condition2(r certificate.Relation, h int64, G, H []uint64) Check {
	w := theorem1Window(r)
	mostG, _ := largest(G, r.E+r.P, everyHeap)
	mostEarly, _ := largest(H, r.E, everyHeap)
	mostInS, _ := largest(H, w, r.InS)
	maxima := fmt.Sprintf("max G(n) = %d; max H(j) = %d for j ≤ %d", mostG, mostEarly, r.E)
	if len(r.Residues) > 0 {
		maxima += fmt.Sprintf(", and %d for j ≤ %d with j mod %d in S", mostInS, w, r.P)
	}
	return leastPowerCheck("condition 2", maxima, h, max(mostG, mostEarly, mostInS), w)
}

// leastPowerCheck is the condition that h is the least number with 2^h > most.
func leastPowerCheck(name, maxima string, h int64, most uint64, through int64) Check {
	least := int64(bits.Len64(most))
	detail := fmt.Sprintf("%s; the least h with 2^h above these is %d", maxima, least)
	if h != least {
		detail += fmt.Sprintf(", not %d", h)
	}
	return Check{Name: name, OK: h == least, Detail: detail, Through: &through}
}

func condition3(r certificate.Relation, h int64) Check {
	if r.Saltus > 0 && int64(bits.TrailingZeros64(uint64(r.Saltus))) >= h {
		return Check{Name: "condition 3", OK: true, Detail: fmt.Sprintf("s = %d = t·2^%d with t = %d", r.Saltus, h, r.Saltus>>h)}
	}
	return Check{Name: "condition 3", Detail: fmt.Sprintf("s = %d is not a positive multiple of 2^%d", r.Saltus, h)}
}

func condition6(r certificate.Relation, H []uint64) Check {
	through := r.E + r.P
	most, heap := largest(H, through, everyHeap)
	bound := Times(5, r.Saltus)
	ok := most < uint64(bound)
	check := Check{Name: "condition 6", OK: ok, Through: &through}
	check.Detail = fmt.Sprintf("max H(n) for n ≤ %d is H(%d) = %d, which is %s 5s", through, heap, most, choose(ok, "less than", "not less than"))
	if bound/5 == r.Saltus {
		check.Detail += fmt.Sprintf(" = %d", bound)
	}
	if !ok {
		check.Heap = &heap
	}
	return check
}

func choose(ok bool, yes, no string) string {
	if ok {
		return yes
	}
	return no
}
