package kernel

import (
	"math/bits"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/engine"
)

// IsCoveredByPaper reports whether Theorem 1 and Corollary 1 are about such a sequence.
func IsCoveredByPaper(s engine.Sequence) bool {
	return s.Pass == engine.HeapPass && s.Game.IsFinite() && s.Game.IsOctal()
}

// theorem1Window is the paper's 2e + 6p.
func theorem1Window(r certificate.Relation) int64 { return Sum(Times(2, max(0, r.E)), Times(6, r.P)) }

// Theorem1Heaps is the last heap that Theorem 1 reads. Condition 1 reads
// further than the others only when p < k.
func Theorem1Heaps(code engine.Code, r certificate.Relation) int64 {
	return max(Sum(theorem1Window(r), r.P), GuySmithHeaps(code, r))
}

// theorem1 evaluates every condition, even of a claim that it refutes. If its
// window is out of reach, the conditions that need no value can still fail.
func (k checker) theorem1(c certificate.Regularity, p plan.Theorem1) (Outcome, error) {
	if !IsCoveredByPaper(c.Sequence) || p.H < 0 {
		return Outcome{}, needs("a finite octal code with Horrocks and Nowakowski's pass, and h ≥ 0")
	}
	r := c.Relation.FromZero()
	G, H, scanned, err := k.both(c, Theorem1Heaps(c.Game, r))
	if err != nil {
		return Outcome{Conditions: []Condition{periodCoversCode(c.Game, r), condition3(r, p.H)}}, err
	}
	return scanned.provedIf(c, p, theorem1Conditions(c.Game, r, p.H, G, H)...), nil
}

func theorem1Conditions(code engine.Code, r certificate.Relation, h int64, G, H []uint64) []Condition {
	return []Condition{
		periodCoversCode(code, r),
		periodicG(code, r, G),
		condition2(r, h, G, H),
		condition3(r, h),
		follows("condition 4", r, H, theorem1Window(r), r.InS),
		follows("condition 5", r, H, theorem1Window(r), func(n int64) bool { return !r.InS(n) }),
		condition6(r, H),
	}
}

func periodCoversCode(code engine.Code, r certificate.Relation) Condition {
	return Condition{Name: "p>=k", OK: r.P >= int64(code.K())}
}

func condition2(r certificate.Relation, h int64, G, H []uint64) Condition {
	w := theorem1Window(r)
	mostG, _ := largest(G, r.E+r.P, everyHeap)
	mostEarly, _ := largest(H, r.E, everyHeap)
	mostInS, _ := largest(H, w, r.InS)
	return leastPower("condition 2", h, w, mostG, mostEarly, mostInS)
}

func condition3(r certificate.Relation, h int64) Condition {
	return Condition{Name: "condition 3", OK: r.Saltus > 0 && int64(bits.TrailingZeros64(uint64(r.Saltus))) >= h}
}

func condition6(r certificate.Relation, H []uint64) Condition {
	through := r.E + r.P
	most, heap := largest(H, through, everyHeap)
	c := Condition{Name: "condition 6", OK: most < uint64(Times(5, r.Saltus)), Through: &through, Found: []uint64{most, uint64(heap)}}
	if !c.OK {
		c.Heap = &heap
	}
	return c
}

// leastPower is the condition that h is the least number with 2^h above the maxima.
func leastPower(name string, h, through int64, maxima ...uint64) Condition {
	return Condition{Name: name, OK: h == int64(bits.Len64(slices.Max(maxima))), Through: &through, Found: maxima}
}

// largest returns the largest v(n) over the chosen n ≤ through, and the first heap that has it.
func largest(v []uint64, through int64, among func(int64) bool) (value uint64, heap int64) {
	for n := range through + 1 {
		if v[n] > value && among(n) {
			value, heap = v[n], n
		}
	}
	return value, heap
}
