package monoid

import (
	"cmp"
	"slices"

	"github.com/mexcheck/mexcheck/certificate/internal/presentation"
)

// vector is a word, as the exponent of each generator.
type vector []int64

// Rewriting stops past this exponent, and applies a rule at most so many times at once, so nothing overflows.
const maxExponent, maxRepeats = 1 << 40, 1 << 20

// compare is a well-order that multiplying by a word preserves. A later generator
// outweighs any word in earlier ones, so most printed presentations are complete already.
func (v vector) compare(w vector) int {
	for g := len(v) - 1; g >= 0; g-- {
		if v[g] != w[g] {
			return cmp.Compare(v[g], w[g])
		}
	}
	return 0
}

func (v vector) divides(w vector) bool {
	for g, exponent := range v {
		if exponent > w[g] {
			return false
		}
	}
	return true
}

// letters has bit g mod 64 for each generator g in v. It only saves time.
func (v vector) letters() (bits uint64) {
	for g, exponent := range v {
		if exponent > 0 {
			bits |= 1 << (g % 64)
		}
	}
	return bits
}

// rule replaces a factor by a lower word that is equal to it in the monoid.
type rule struct {
	from, to vector
	letters  uint64 // of from
	retired  bool
}

// apply rewrites w, which from divides, so many times.
func (r *rule) apply(w vector, times int64) vector {
	for g := range w {
		w[g] += times * (r.to[g] - r.from[g])
	}
	return w
}

// repeats is a number of times in a row that the rule applies to w, which from divides.
func (r *rule) repeats(w vector) int64 {
	times := int64(maxRepeats)
	for g := range w {
		if loss := r.from[g] - r.to[g]; loss > 0 {
			times = min(times, (w[g]-r.from[g])/loss+1)
		}
	}
	return times
}

// system rewrites words. Once complete, it gives two words the same normal
// form exactly when the relations make them equal.
type system struct {
	mayGoOn    func(bytes int64) error
	generators int
	rules      []*rule
	steps      int64 // that are left
	bytes      int64 // of all rules and normal forms ever made
	err        error // once set, no result means anything
}

// spend reports whether the work may go on.
func (s *system) spend(steps int) bool {
	const stepsBetweenLooks = 1 << 20
	before := s.steps
	if s.steps -= int64(steps); s.err == nil && s.steps < 0 {
		s.err = ErrCompletion
	} else if s.err == nil && before/stepsBetweenLooks != s.steps/stepsBetweenLooks {
		s.err = s.mayGoOn(s.bytes)
	}
	return s.err == nil
}

func (s *system) vector(w presentation.Word) vector {
	v := make(vector, s.generators)
	for _, power := range w {
		v[power.Generator] += power.Exponent
	}
	return v
}

// reduce rewrites w in place until no rule applies.
func (s *system) reduce(w vector) vector {
	for s.spend(len(s.rules) + 4*s.generators + 1) {
		if slices.ContainsFunc(w, func(exponent int64) bool { return exponent > maxExponent }) {
			s.err = ErrCompletion
			break
		}
		absent := ^w.letters()
		i := slices.IndexFunc(s.rules, func(r *rule) bool { return r.letters&absent == 0 && !r.retired && r.from.divides(w) })
		if i < 0 {
			break
		}
		s.rules[i].apply(w, s.rules[i].repeats(w))
	}
	return w
}

// join gives two equal words one normal form, and reports whether that took a new rule.
func (s *system) join(u, v vector) (added bool) {
	for pending := [][2]vector{{u, v}}; len(pending) > 0 && s.err == nil; pending = pending[1:] {
		from, to := s.reduce(pending[0][0]), s.reduce(pending[0][1])
		if from.compare(to) < 0 {
			from, to = to, from
		}
		if slices.Equal(from, to) || s.err != nil {
			continue
		}
		for _, old := range s.rules {
			if !old.retired && from.divides(old.from) {
				old.retired, pending = true, append(pending, [2]vector{slices.Clone(old.from), slices.Clone(old.to)})
			}
		}
		s.rules, added = append(s.rules, &rule{from: from, to: to, letters: from.letters()}), true
		s.bytes += int64(16 * s.generators)
	}
	return added
}

// complete is Knuth and Bendix's procedure. Every rule follows from the
// relations, and the last round changes nothing: it finds that the rules join
// the sides of each relation, and both rewritings of each overlap.
func complete(p presentation.Presentation, steps int64, mayGoOn func(bytes int64) error) (*system, error) {
	s := &system{mayGoOn: mayGoOn, generators: len(p.Generators), steps: steps}
	for changed := true; changed && s.err == nil; {
		changed = false
		s.rules = slices.DeleteFunc(s.rules, func(r *rule) bool { return r.retired })
		for _, relation := range p.Relations {
			changed = s.err == nil && s.join(s.vector(relation.Left), s.vector(relation.Right)) || changed
		}
		for i := 0; i < len(s.rules) && s.spend(i); i++ {
			for _, b := range s.rules[:i] {
				if a := s.rules[i]; a.letters&b.letters != 0 && !a.retired && !b.retired && s.err == nil {
					overlap := make(vector, s.generators)
					for g := range overlap {
						overlap[g] = max(a.from[g], b.from[g])
					}
					changed = s.join(a.apply(slices.Clone(overlap), 1), b.apply(overlap, 1)) || changed
				}
			}
		}
	}
	return s, s.err
}

// unbounded returns a generator whose powers are all different, if the complete system has one.
func (s *system) unbounded() (generator int, found bool) {
	for g := range s.generators {
		power := s.vector(presentation.Word{{Generator: g, Exponent: maxExponent}})
		if !slices.ContainsFunc(s.rules, func(r *rule) bool { return r.from.divides(power) }) {
			return g, true
		}
	}
	return 0, false
}
