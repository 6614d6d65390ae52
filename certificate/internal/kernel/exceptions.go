package kernel

import (
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
)

// exceptionsOf is the part of a regularity that lists its exceptions. All true
// relations of a sequence continue backwards alike, so it names none of them.
type exceptionsOf struct {
	sequence engine.Sequence
	heaps    []int64
}

// Exceptions lists the heaps n ≥ 1 where a sequence differs from a true relation
// continued backwards. If there are more than most, it lists the first most + 1.
func Exceptions(source Source, regular Fact, most int) ([]int64, error) {
	c, ok := regular.regularity()
	if !ok {
		return nil, needs("a true relation")
	}
	r, heaps := c.Relation, []int64{}
	if r.E < 1 {
		return heaps, nil
	}
	// Each n from 1 to e is continued from the n + jp that lies in first..e+p.
	first := max(r.E, r.P) + 1
	early, err := source.Span(c.Sequence(), 1, r.E)
	if err != nil {
		return nil, err
	}
	late, err := source.Span(c.Sequence(), first, Sum(r.E, r.P))
	if err != nil {
		return nil, err
	}
	for n := int64(1); n <= r.E && len(heaps) <= most; n++ {
		j := (r.E-n)/r.P + 1
		if early[n-1]+uint64(Times(j, int64(r.Step(n)))) != late[n+j*r.P-first] {
			heaps = append(heaps, n)
		}
	}
	return heaps, nil
}

// CheckExceptions decides a list of exceptions, given a true relation of its
// sequence. The condition fails at the least heap that is left out or wrongly listed.
func CheckExceptions(source Source, regular Fact, listed []int64) (Outcome, error) {
	actual, err := Exceptions(source, regular, len(listed))
	if err != nil {
		return Outcome{}, err
	}
	c, _ := regular.regularity()
	claim := exceptionsOf{c.Sequence(), listed}
	if slices.Equal(listed, actual) {
		return Outcome{Fact: proved(claim, nil), Conditions: []Condition{{Name: "exceptions", OK: true}}}, nil
	}
	i := 0
	for i < min(len(listed), len(actual)) && listed[i] == actual[i] {
		i++
	}
	heap := slices.Min(slices.Concat(listed[i:], actual[i:]))
	return Outcome{Fact: refuted(claim, nil, nil), Conditions: []Condition{{Name: "exceptions", Heap: &heap}}}, nil
}
