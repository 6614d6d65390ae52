package misere

import (
	"slices"

	"github.com/mexcheck/mexcheck/certificate/internal/kernel/monoid"
	"github.com/mexcheck/mexcheck/certificate/internal/presentation"
)

// solution writes a guess as papers do. Each element is spelled as its least
// word, where a later generator outweighs any word in earlier ones. The
// relations rewrite each word that is not least, though its factors are.
func (g candidate) solution() presentation.Solution {
	var s presentation.Solution
	words, order := map[element]presentation.Word{0: nil}, []element{0}
	_, generators := closure(g.Monoid, g.phi)
	for i := len(generators) - 1; i >= 0; i-- {
		others := slices.Delete(slices.Clone(generators), i, i+1)
		if reached, _ := closure(g.Monoid, others); len(reached) == g.Order() {
			generators = others
		}
	}
	for latest, x := range generators {
		s.Generators = append(s.Generators, presentation.Name(latest))
		for i := 0; i < len(order); i++ {
			word, product := times(words[order[i]], latest), g.Times[x][order[i]]
			if least, known := words[product]; !known {
				words[product], order = word, append(order, product)
			} else if !slices.ContainsFunc(s.Relations, func(r presentation.Relation) bool { return divides(r.Left, word) }) {
				s.Relations = append(s.Relations, presentation.Relation{Left: word, Right: least})
			}
		}
	}
	for _, x := range order {
		if g.InP[x] {
			s.PSet = append(s.PSet, words[x])
		}
	}
	for _, x := range g.phi[1:] {
		s.Pretending = append(s.Pretending, words[x])
	}
	return s
}

// closure returns the products of some elements, and those of them that are no product of earlier ones.
func closure(m monoid.Monoid, elements []element) (reached, generators []element) {
	reached, seen := []element{0}, make([]bool, m.Order())
	seen[0] = true
	for _, x := range elements {
		if seen[x] {
			continue
		}
		generators = append(generators, x)
		for i := 0; i < len(reached); i++ {
			if y := m.Times[x][reached[i]]; !seen[y] {
				seen[y], reached = true, append(reached, y)
			}
		}
	}
	return reached, generators
}

// times multiplies a word by a generator that is no earlier than any in it.
func times(w presentation.Word, generator int) presentation.Word {
	if w = slices.Clone(w); len(w) == 0 || w[len(w)-1].Generator != generator {
		w = append(w, presentation.Power{Generator: generator})
	}
	w[len(w)-1].Exponent++
	return w
}

func divides(factor, w presentation.Word) bool {
	for _, f := range factor {
		if !slices.ContainsFunc(w, func(p presentation.Power) bool { return p.Generator == f.Generator && p.Exponent >= f.Exponent }) {
			return false
		}
	}
	return true
}

// Reduce returns the quotient behind a claim whose outcomes are right: it drops
// the elements that no sum has, and merges those that act alike.
func Reduce(claim presentation.Solution, f monoid.Decision) presentation.Solution {
	m := f.Monoid
	reached, _ := closure(m, f.Phi)
	var members []element
	block, byBehaviour := map[element]element{}, map[string]element{}
	for _, x := range reached {
		behaviour := make([]byte, len(reached))
		for i, z := range reached {
			if m.InP[m.Times[x][z]] {
				behaviour[i] = 1
			}
		}
		if _, known := byBehaviour[string(behaviour)]; !known {
			byBehaviour[string(behaviour)], members = element(len(members)), append(members, x)
		}
		block[x] = byBehaviour[string(behaviour)]
	}
	var g candidate
	for _, x := range members {
		row := make([]element, len(members))
		for i, y := range members {
			row[i] = block[m.Times[x][y]]
		}
		g.Times, g.InP = append(g.Times, row), append(g.InP, m.InP[x])
	}
	for _, x := range f.Phi {
		g.phi = append(g.phi, block[x])
	}
	reduced := g.solution()
	reduced.E, reduced.P = claim.E, claim.P
	return reduced
}
