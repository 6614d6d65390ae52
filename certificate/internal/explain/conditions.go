package explain

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/search"
)

// conditions words those of a window rule for a pass, as it was applied.
func conditions(c certificate.Regularity, ev *search.Evidence) []Check {
	if len(ev.ByMethod.Conditions) == 0 {
		return nil
	}
	applied, _ := ev.Applied(c)
	r := applied.Relation.FromZero()
	return worded(ev.ByMethod.Conditions, func(c kernel.Condition) string {
		if c.Name == "condition 1" {
			return follows(c, "G", r, "", "") + choose(c.OK, fmt.Sprintf(", and so for all n > %d by Guy–Smith", r.E), "")
		}
		if applied.Method == certificate.Theorem1 {
			return theorem1(c, r, *applied.H, applied.Game.K())
		}
		if c.Name == "h" {
			return leastPower(c, *applied.H, fmt.Sprintf("max G(n) = %d and max H(n) = %d for n ≤ %d", c.Found[0], c.Found[1], *c.Through))
		}
		return follows(c, "H", r, "", "")
	})
}

func theorem1(c kernel.Condition, r certificate.Relation, h int64, k int) string {
	switch c.Name {
	case "p>=k":
		return fmt.Sprintf("p = %d is %s k = %d, the most beans that a move takes", r.P, choose(c.OK, "at least", "less than"), k)
	case "condition 2":
		maxima := fmt.Sprintf("max G(n) = %d; max H(j) = %d for j ≤ %d", c.Found[0], c.Found[1], r.E)
		if len(r.Residues) > 0 {
			maxima += fmt.Sprintf(", and %d for j ≤ %d with j mod %d in S", c.Found[2], *c.Through, r.P)
		}
		return leastPower(c, h, maxima)
	case "condition 3":
		if c.OK {
			return fmt.Sprintf("s = %d = t·2^%d with t = %d", r.Saltus, h, r.Saltus>>h)
		}
		return fmt.Sprintf("s = %d is not a positive multiple of 2^%d", r.Saltus, h)
	case "condition 4":
		return follows(c, "H", r, "", fmt.Sprintf(" with n mod %d in S", r.P))
	case "condition 5":
		return follows(c, "H", r, fmt.Sprintf(" + %d", r.Saltus), fmt.Sprintf(" with n mod %d not in S", r.P))
	}
	detail := fmt.Sprintf("max H(n) for n ≤ %d is H(%d) = %d, which is %s 5s", *c.Through, c.Found[1], c.Found[0], choose(c.OK, "less than", "not less than"))
	if bound := kernel.Times(5, r.Saltus); bound/5 == r.Saltus {
		detail += fmt.Sprintf(" = %d", bound)
	}
	return detail
}

// follows words a condition that the sequence v follows a relation at some n of a window.
func follows(c kernel.Condition, v string, r certificate.Relation, step, among string) string {
	statement := fmt.Sprintf("%s(n+%d) = %s(n)%s for %d < n ≤ %d%s", v, r.P, v, step, r.E, *c.Through, among)
	if c.OK {
		return statement
	}
	return fmt.Sprintf("needs %s, but %s(%d) = %d and %s(%d) = %d", statement, v, *c.Heap-r.P, c.Found[0], v, *c.Heap, c.Found[1])
}

func leastPower(c kernel.Condition, h int64, maxima string) string {
	return fmt.Sprintf("%s; the least h with 2^h above these is %d", maxima, bits.Len64(slices.Max(c.Found))) + choose(c.OK, "", fmt.Sprintf(", not %d", h))
}
