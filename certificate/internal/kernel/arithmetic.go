package kernel

import "math"

// Sum adds numbers ≥ 0, and stops at 2^63 - 1, which no run can reach.
func Sum(terms ...int64) int64 {
	var total int64
	for _, term := range terms {
		total += min(term, math.MaxInt64-total)
	}
	return total
}

// Times multiplies numbers ≥ 0, and stops where [Sum] does.
func Times(a, b int64) int64 {
	if b != 0 && a > math.MaxInt64/b {
		return math.MaxInt64
	}
	return a * b
}
