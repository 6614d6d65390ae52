// Package guess fits a relation or a formula to a game's first values, and says
// how best to split a formula's heaps into families. Nothing here is trusted.
package guess

import (
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
)

// Guess is a formula that fits the values of every heap past E.
type Guess struct {
	E    int64
	Text string
}

const (
	leastTerms = 16  // on each residue
	maxPeriod  = 256 // the automaton pairs up the families
	maxStrays  = 8   // the exceptions on one residue, in the part of the values that must fit
)

// Claim is the guess as a claim about a sequence.
func (g Guess) Claim(s engine.Sequence) (certificate.Formula, error) {
	expression, err := certificate.ParseExpression(g.Text)
	return certificate.Formula{Sequence: s, E: g.E, Expression: expression}, err
}

// Formula returns the guess with the least period that fits the last two thirds of
// v(0..N). It makes none where a plain relation would fit as well.
//
// On each residue of a period the guess is a line in k = n//p, perhaps with a
// ruler, c·lowbit(k-d), added. What is left must lie on chains of heaps a·2^j + b.
func Formula(v engine.Values) (Guess, bool) {
	values := make([]int64, v.Last()+1)
	for n := range values {
		values[n] = int64(v.At(int64(n)))
	}
	for p := 1; p <= min(maxPeriod, len(values)/leastTerms); p++ {
		if m, fits := fitModel(values, p); fits {
			return Guess{E: int64(m.lastException(values)), Text: m.text()}, !m.isRelation()
		}
	}
	return Guess{}, false
}

// model is a formula in the shape that Formula looks for.
type model struct {
	residues []trend
	chains   []chain // the first that has a heap gives its value
}

func fitModel(v []int64, p int) (m model, fits bool) {
	for r := range p {
		t, fits := fitTrend(residue{v, r, p})
		if !fits {
			return m, false
		}
		m.residues = append(m.residues, t)
	}
	var strays []int // falling
	for n := len(v) - 1; n > 0 && len(strays) < 4*maxStrays*p; n-- {
		if m.at(n) != v[n] {
			strays = append(strays, n)
		}
	}
	for _, n := range strays {
		if n <= len(v)/3 {
			break
		}
		if m.at(n) != v[n] {
			c, found := longestChain(v, n, strays)
			if !found {
				return m, false
			}
			m.chains = append(m.chains, c)
		}
	}
	return m, m.lastException(v) <= len(v)/3
}

func (m model) at(n int) int64 {
	for _, c := range m.chains {
		if c.has(n) {
			return c.at(n)
		}
	}
	return m.residues[n%len(m.residues)].at(n / len(m.residues))
}

func (m model) lastException(v []int64) int {
	n := len(v) - 1
	for n > 0 && m.at(n) == v[n] {
		n--
	}
	return n
}

// slopes lists the slopes but 0, once each, of the residues that have no ruler.
func (m model) slopes() (slopes []int64) {
	for _, t := range m.residues {
		if t.ruler == 0 && t.slope != 0 && !slices.Contains(slopes, t.slope) {
			slopes = append(slopes, t.slope)
		}
	}
	return slopes
}

func (m model) isRelation() bool {
	return len(m.chains) == 0 && len(m.slopes()) <= 1 && !slices.ContainsFunc(m.residues, func(t trend) bool { return t.ruler != 0 })
}
