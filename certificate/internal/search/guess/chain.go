package guess

import "github.com/mexcheck/mexcheck/certificate/internal/kernel"

// chain is the heaps n = a·2^j + b, with the values rise·(n-b)/run + offset. Its a is odd.
type chain struct {
	a, b              int
	rise, run, offset int64
}

func (c chain) has(n int) bool { return (n-c.b)%c.a == 0 && isPow2((n-c.b)/c.a) }

func (c chain) at(n int) int64 { return c.rise*int64(n-c.b)/c.run + c.offset }

// longestChain is the chain that ends at top and runs furthest down through the strays.
func longestChain(v []int64, top int, strays []int) (best chain, found bool) {
	isStray := map[int]bool{}
	for _, n := range strays {
		isStray[n] = true
	}
	longest := 2 // any two heaps are a chain
	for _, below := range strays {
		gap, rise := top-below, v[top]-v[below]
		if gap <= 0 || rise < 0 || top+2*gap < len(v) {
			continue
		}
		common := kernel.GCD(rise, int64(gap))
		c := chain{a: gap / lowbit(gap), b: below - gap, rise: rise / common, run: int64(gap) / common, offset: v[below] - rise}
		length := 2
		for ; gap%2 == 0 && isStray[c.b+gap/2] && c.at(c.b+gap/2) == v[c.b+gap/2]; gap /= 2 {
			length++
		}
		if length > longest {
			best, longest, found = c, length, true
		}
	}
	return best, found
}
