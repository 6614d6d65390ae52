package monoid

import (
	"math/rand/v2"
	"testing"

	"github.com/mexcheck/mexcheck/certificate/internal/presentation"
)

// Each generator's powers cycle, so the monoid is an image of a finite box of
// words. Merging the words that a relation joins gives it without any rewriting.
func TestCompletionAgreesWithMergingWords(t *testing.T) {
	const generators, side, box = 3, 6, 6 * 6 * 6
	random := rand.New(rand.NewPCG(16, 2))
	exponents := func(n int) vector { return vector{int64(n % side), int64(n / side % side), int64(n / side / side)} }
	word := func(n int) presentation.Word { return (&elements{forms: []vector{exponents(n)}}).word(0) }
	orders := map[int]bool{}
	for range 300 {
		p := presentation.Presentation{Generators: []string{"a", "b", "c"}}
		var periods [generators]int64
		for g := range periods {
			periods[g] = 1 + random.Int64N(side-1)
			p.Relations = append(p.Relations, presentation.Relation{
				Left: presentation.Word{{Generator: g, Exponent: side}}, Right: presentation.Word{{Generator: g, Exponent: side - periods[g]}},
			})
		}
		times := func(x, y int) (product int) {
			for g := generators - 1; g >= 0; g-- {
				sum := exponents(x)[g] + exponents(y)[g]
				for sum >= side {
					sum -= periods[g]
				}
				product = product*side + int(sum)
			}
			return product
		}
		parent := map[int]int{}
		root := func(x int) int {
			for up, merged := parent[x]; merged; up, merged = parent[x] {
				x = up
			}
			return x
		}
		for range random.IntN(5) {
			left, right := random.IntN(box), random.IntN(box)
			p.Relations = append(p.Relations, presentation.Relation{Left: word(left), Right: word(right)})
			for z := range box {
				if x, y := root(times(left, z)), root(times(right, z)); x != y {
					parent[x] = y
				}
			}
		}

		s, err := complete(p, 1<<30, func(int64) error { return nil })
		if err != nil {
			t.Fatal(err)
		}
		e, err := s.enumerate(box)
		if _, infinite := s.unbounded(); infinite || err != nil || len(e.forms) != box-len(parent) {
			t.Fatalf("%v should have order %d: %v", p, box-len(parent), err)
		}
		m := Monoid{Times: Tabulate(e.action)}
		for range 50 {
			x, y := random.IntN(box), random.IntN(box)
			if got := e.evaluate(m, []presentation.Word{word(x), word(y), word(root(times(x, y)))}); m.Times[got[0]][got[1]] != got[2] {
				t.Fatalf("%v multiplies %v by %v wrongly", p, word(x), word(y))
			}
		}
		orders[m.Order()] = true
	}
	if len(orders) < 50 {
		t.Errorf("only %d different orders", len(orders))
	}
}
