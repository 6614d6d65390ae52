package monoid

import (
	"encoding/binary"
	"slices"

	"github.com/mexcheck/mexcheck/certificate/internal/presentation"
)

// Element numbers a member of a [Monoid]. The identity is 0.
type Element = uint16

// HighestOrder is the most elements that a [Monoid] can have.
const HighestOrder = 1<<16 - 1

// Monoid is a finite commutative monoid with a subset P.
type Monoid struct {
	Times [][]Element // Times[x][y] is xy
	InP   []bool
}

// Order is the number of elements.
func (m Monoid) Order() int { return len(m.Times) }

// Tabulate returns the table of a monoid in which action[x][g] is x times
// generator g. Each element but 0 must be a generator times a lower element.
func Tabulate(action [][]Element) [][]Element {
	times := make([][]Element, len(action))
	times[0] = make([]Element, len(action))
	for y := range times[0] {
		times[0][y] = Element(y)
	}
	for x := range action {
		for g, xg := range action[x] {
			if times[xg] == nil {
				times[xg] = make([]Element, len(action))
				for y, xy := range times[x] {
					times[xg][y] = action[xy][g]
				}
			}
		}
	}
	return times
}

// Behaviour is the set of z with xz in P, as a key.
func (m Monoid) Behaviour(x Element) string {
	row := newSet(m.Order())
	for z, xz := range m.Times[x] {
		if m.InP[xz] {
			row.add(Element(z))
		}
	}
	return key(row)
}

// alike returns two elements that act alike in every product, if there are any.
func (m Monoid) alike() (x, y Element, found bool) {
	first := map[string]Element{}
	for y := range Element(m.Order()) {
		behaviour := m.Behaviour(y)
		if x, seen := first[behaviour]; seen {
			return x, y, true
		}
		first[behaviour] = y
	}
	return 0, 0, false
}

func key[N int64 | uint64](numbers []N) string {
	var text []byte
	for _, n := range numbers {
		text = binary.AppendUvarint(text, uint64(n))
	}
	return string(text)
}

// elements are the normal forms of a complete system.
type elements struct {
	*system
	forms  []vector
	number map[string]Element
	action [][]Element
}

func (s *system) enumerate(maxOrder int) (*elements, error) {
	one := s.vector(nil)
	e := &elements{system: s, forms: []vector{one}, number: map[string]Element{key(one): 0}}
	for x := 0; x < len(e.forms) && s.err == nil; x++ {
		row := make([]Element, s.generators)
		for g := range row {
			product := slices.Clone(e.forms[x])
			product[g]++
			name := key(s.reduce(product))
			if _, seen := e.number[name]; !seen {
				if len(e.forms) >= min(maxOrder, HighestOrder) {
					return nil, ErrOrder
				}
				e.number[name], e.forms = Element(len(e.forms)), append(e.forms, product)
				s.bytes += int64(12 * s.generators)
			}
			row[g] = e.number[name]
		}
		e.action = append(e.action, row)
	}
	return e, s.err
}

// evaluate returns the element of each word.
func (e *elements) evaluate(m Monoid, words []presentation.Word) []Element {
	values := make([]Element, len(words))
	for i, w := range words {
		for _, power := range w {
			square := e.action[0][power.Generator]
			for n := power.Exponent; n > 0; n, square = n/2, m.Times[square][square] {
				if n%2 == 1 {
					values[i] = m.Times[values[i]][square]
				}
			}
		}
	}
	return values
}

func (e *elements) word(x Element) (w presentation.Word) {
	for g, exponent := range e.forms[x] {
		if exponent > 0 {
			w = append(w, presentation.Power{Generator: g, Exponent: exponent})
		}
	}
	return w
}

// set is a set of elements.
type set []uint64

func newSet(order int) set       { return make(set, (order+63)/64) }
func (s set) add(x Element)      { s[x/64] |= 1 << (x % 64) }
func (s set) has(x Element) bool { return s[x/64]>>(x%64)&1 == 1 }

func (s set) within(t set) bool {
	for i, bits := range s {
		if bits&^t[i] != 0 {
			return false
		}
	}
	return true
}
