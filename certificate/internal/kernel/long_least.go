package kernel

// breakAfter decides whether G(n+p) = G(n) for all n > e, given that it is so
// if it is for e < n ≤ enough, and that the heaps up to enough + p are known.
// If not, it returns a break. A window that ends sooner spares it the rest.
func (t *longRules) breakAfter(e, p, enough int64) (*stretchBreak, error) {
	_, w := t.Known()
	end, _ := windowEnd(t.code, e, p, w, true)
	return t.compare(e, min(enough, end-p), p)
}

// leastE is the last n with G(n+p) ≠ G(n), or -1, given that there is none after e.
func (t *longRules) leastE(e, p int64) (int64, error) {
	// Most claims are least or nearly so, so the guesses gallop back before they bisect.
	for least, stride := int64(-1), int64(1); least < e; stride = Times(stride, 64) {
		guess := max(e-stride, least+(e-least)/2)
		switch broken, err := t.breakAfter(guess, p, e); {
		case err != nil:
			return 0, err
		case broken != nil:
			least = broken.last
		default:
			e = guess
		}
	}
	return e, nil
}

// leastPeriod is that of a sequence with period p after e. The periods that
// divide p are the multiples of the least, so primes can go one at a time.
func (t *longRules) leastPeriod(e, p int64) (int64, error) {
	for rest, prime := p, int64(2); rest > 1; prime++ {
		if prime > rest/prime {
			prime = rest
		}
		for divides := true; rest%prime == 0; rest /= prime {
			if !divides {
				continue
			}
			broken, err := t.breakAfter(e, p/prime, e+p-p/prime)
			if err != nil {
				return 0, err
			}
			if divides = broken == nil; divides {
				p /= prime
			}
		}
	}
	return p, nil
}
