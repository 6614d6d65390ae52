package presentation

import "slices"

// Solution is what a quotient claim says of a game.
type Solution struct {
	Presentation
	PSet       []Word
	Pretending []Word // from heap 1

	// The words repeat with period P past heap E. If P is 0, only the heaps listed are covered.
	E, P int64
}

// Words is a [Solution] without its period. Only [ParseAll] makes one, and nothing
// changes it, so it means just what its spelling does.
type Words struct{ parsed Solution }

// ParseAll reads the texts of a claim. With an error, it names the field that cannot be read.
func ParseAll(monoid string, pSet, pretending []string) (_ Words, field string, err error) {
	var s Solution
	if s.Presentation, err = Parse(monoid); err != nil {
		return Words{}, "quotient", err
	}
	if s.PSet, err = s.ParseWords(pSet); err != nil {
		return Words{}, "p_set", err
	}
	if s.Pretending, err = s.ParseWords(pretending); err != nil {
		return Words{}, "pretending", err
	}
	return Words{s}, "", nil
}

// Monoid spells the presentation, as in <a,b | a2=1, b3=b>.
func (w Words) Monoid() string { return w.parsed.Presentation.String() }

// PSet spells the words of P.
func (w Words) PSet() []string { return w.parsed.SpellAll(w.parsed.PSet) }

// Pretending spells the word of each heap from 1 on.
func (w Words) Pretending() []string { return w.parsed.SpellAll(w.parsed.Pretending) }

// Spell writes a word in the monoid's generators.
func (w Words) Spell(word Word) string { return w.parsed.Spell(word) }

// Heaps is the last heap that has a word.
func (w Words) Heaps() int64 { return int64(len(w.parsed.Pretending)) }

// Solution returns a copy of the words, with a period.
func (w Words) Solution(e, p int64) Solution {
	s := Solution{PSet: cloneAll(w.parsed.PSet), Pretending: cloneAll(w.parsed.Pretending), E: e, P: p}
	s.Generators = slices.Clone(w.parsed.Generators)
	for _, r := range w.parsed.Relations {
		s.Relations = append(s.Relations, Relation{slices.Clone(r.Left), slices.Clone(r.Right)})
	}
	return s
}

func cloneAll(words []Word) []Word {
	words = slices.Clone(words)
	for i, word := range words {
		words[i] = slices.Clone(word)
	}
	return words
}
