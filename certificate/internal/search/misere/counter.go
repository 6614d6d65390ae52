package misere

import (
	"slices"

	"github.com/mexcheck/mexcheck/certificate/internal/kernel/monoid"
)

// counter counts the heaps of one size in a sum: exactly below its threshold, and by parity from there on.
type counter struct {
	heap      int64
	threshold int

	// inWords has each heap count as the least sum of its element, so that heaps that act alike stay alike.
	inWords bool
}

func (c counter) states() int { return c.threshold + 2 }

func (c counter) state(count int) int {
	if count < c.threshold {
		return count
	}
	return c.threshold + (count-c.threshold)%2
}

// counters keep their states as the digits of one number.
type counters []counter

func (cs counters) add(a, b int) (sum int) {
	unit := 1
	for i := 0; i < len(cs) && b > 0; i++ {
		n := cs[i].states()
		sum += unit * cs[i].state(a%n+b%n)
		a, b, unit = a/n, b/n, unit*n
	}
	return sum + unit*a
}

func (s *search) countsOf(cs counters, heap int64) (counts int) {
	for _, c := range slices.Backward(cs) {
		counts = counts*c.states() + c.state(s.tally(c, monoid.Sum{heap}))
	}
	return counts
}

func (s *search) tally(c counter, sum monoid.Sum) (count int) {
	for _, heap := range sum {
		parts := monoid.Sum{heap}
		if c.inWords {
			parts = s.test.Least(s.phi[heap])
		}
		for _, part := range parts {
			if part == c.heap {
				count++
			}
		}
	}
	return count
}

// separate adds a counter, or raises one's threshold, to tell a sum from a lower one that the counters cannot.
func (s *search) separate(cs counters, lower, sum monoid.Sum) counters {
	at := 0
	for at < len(lower) && lower[at] == sum[at] {
		at++
	}
	c := counter{heap: sum[at], inWords: true}
	if s.tally(c, lower) == s.tally(c, sum) {
		c.inWords = false
	}
	c.threshold = min(s.tally(c, lower), s.tally(c, sum)) + 1
	return append(slices.DeleteFunc(cs, func(old counter) bool { return old.heap == c.heap && old.inWords == c.inWords }), c)
}
