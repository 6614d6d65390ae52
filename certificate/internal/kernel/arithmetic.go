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

// GCD is the greatest common divisor of numbers ≥ 0.
func GCD(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// Multiplier is the least m for which d divides mp.
func Multiplier(p, d int64) int64 { return d / GCD(p, d) }
